"""Capitals inside ordinary prose that are no acronyms, beside real ones in the same frames."""

import re
from collections.abc import Callable

from scripts.bundle.definitions import QUOTES, Definitions
from scripts.bundle.draft import Draft
from scripts.bundle.wording import words

_CAPITALS = "ABCDEFGHIJKLMNOPRSTVW"
_FIELD = re.compile(r"<(\w+)>")
_SYLLABLE = re.compile(r"[^aeiouy]*[aeiouy]+(?:[^aeiouy]+$)?")
_KEYWORDS = ("<keywords>", "<keywords>", "<keywords>", "<W>", "<W>", "<K><W>", "<K><K>", "<C><W>")
_WRAPPINGS = (*[("", "")] * 14, "()", "()", "``", '""', "“”")


class Notation(Definitions):
    def _short(self) -> str:
        """A plain acronym, more often real than coined."""
        while True:
            real = self.attested and self.random.random() < 0.6
            short = (self.random.choice(self.attested) if real else self._clear_pair())[0]
            if short.isalpha() and short.isupper() and 1 < len(short) < 7:
                return short

    def _word(self) -> str:
        return self.phrases.common_word(self.random)

    def _expand(self, template: str) -> str:
        """Fill in the fields that words.toml describes."""
        random = self.random
        fields: dict[str, Callable[[], object]] = {
            "w": self._word,
            "W": lambda: self._word().upper(),
            "K": lambda: self._word()[: random.randint(3, 4)].upper(),
            "T": lambda: self._word().capitalize(),
            "A": self._short,
            "a": lambda: self._short().lower(),
            "U": lambda: random.choice((self._short(), self._word().upper())),
            "C": lambda: random.choice(_CAPITALS),
            "c": lambda: random.choice("abcfgijknpstxy"),
            "d": lambda: random.randint(1, 9),
            "n": lambda: random.choice((random.randint(1, 99), 2 ** random.randint(1, 10))),
            "N": lambda: random.randint(100, 10 ** random.randint(3, 5)),
            "y": lambda: random.randint(1960, 2030),
            "x": lambda: f"{random.randrange(160, 256):X}",
        }

        def fill(field: re.Match[str]) -> str:
            name = field[1]
            return str(fields[name]()) if name in fields else random.choice(words(name))

        return _FIELD.sub(fill, template)

    def _frame(self, draft: Draft, insert: str, acronyms: float) -> None:
        """Put the insert in a sentence, or with the given chance an acronym in its place."""
        random = self.random
        slot = self.phrases.slot(random)
        opening, closing = random.choice(_WRAPPINGS)
        draft.prose(slot.before + f"{slot.phrase} " * (opening == "(" or random.random() < 0.4))
        if opening != "(" and random.random() < acronyms:
            draft.plain(opening)
            draft.prose(self._short())
            draft.prose(closing + slot.after)
        else:
            draft.plain(opening + insert + closing)
            draft.prose(slot.after)

    def emphasis(self, draft: Draft) -> None:
        """A sentence's own word in capitals, sometimes with an acronym nearby."""
        random = self.random
        sentence = self.phrases.sentence(random)
        places = [n for n, word in enumerate(sentence) if self.phrases.is_common(word.rstrip(".,"))]
        if not places:
            return self.keyword(draft)
        stressed = [n for n in places if sentence[n] in words("stressed")]
        place = random.choice(stressed if stressed and random.random() < 0.6 else places)
        stop = place + 1 + (place + 1 in places and random.random() < 0.2)
        shouted = " ".join(sentence[place:stop])
        draft.prose("".join(f"{word} " for word in sentence[max(place - 9, 0) : place]))
        if random.random() < 0.15:
            draft.prose(self._short())
            draft.plain(" ")
        draft.plain(shouted.upper())
        draft.prose("".join(f" {word}" for word in sentence[stop : stop + 8]))

    def requirement(self, draft: Draft) -> None:
        random = self.random
        slot = self.phrases.slot(random)
        draft.prose(slot.before + random.choice((slot.phrase, slot.phrase, self._short())))
        draft.plain(f" {random.choice(words('requirements'))} {random.choice(words('verbs'))} ")
        slot = self.phrases.slot(random)
        draft.prose(random.choice(("the ", "a ", "")) + slot.phrase + slot.after)

    def keyword(self, draft: Draft) -> None:
        random = self.random
        slot, other = self.phrases.slot(random), random.random() < 0.3
        frame = random.choice(words("keyword_frames"))
        draft.prose(self.phrases.before_article(slot) if frame[0] in "ta" else slot.before)
        for number, part in enumerate(frame.split("@")):
            if number and other:
                draft.prose(self._short())
            elif number:
                draft.plain(self._expand(random.choice(_KEYWORDS)))
            draft.plain(part)
        draft.prose(slot.after)

    def identifier(self, draft: Draft) -> None:
        self._frame(draft, self._expand(self.random.choice(words("identifiers"))), 0.2)

    def code(self, draft: Draft) -> None:
        random = self.random
        gap = random.choice((" ", "\n", "\n    ", "\n\n"))
        draft.prose(" ".join(self.phrases.sentence(random)[-7:]) + gap)
        for template in random.sample(words("code_lines"), random.randint(1, 3)):
            draft.plain(self._expand(template) + gap)
        draft.prose(" ".join(self.phrases.sentence(random)[:6]))

    def reference(self, draft: Draft) -> None:
        """Quantities, citation keys, tickets and people."""
        random = self.random
        slot = self.phrases.slot(random)
        kind = random.choice(("quantities", "citations", "tickets", "people", "people"))
        draft.prose(slot.before + random.choice((f"{slot.phrase} ", f"{self._short()} ", "")))
        draft.plain(self._expand(random.choice(words(kind))))
        draft.prose(slot.after)

    def label(self, draft: Draft) -> None:
        """Conditions, hypotheses and items, even after a word that begins with their letter."""
        random = self.random
        slot = self.phrases.slot(random)
        noun = random.choice(words("labelled"))
        draft.prose(slot.before)
        if random.random() < 0.2:
            draft.plain(self._expand(random.choice(words("copyrights"))))
        else:
            numbered = random.random() < 0.7
            noun = slot.phrase if numbered and random.random() < 0.4 else noun
            letter = noun[0].upper() if random.random() < 0.6 else random.choice("ABCDEHPR")
            first, dot = random.randint(0, 6), random.choice(("", "", "", "."))
            draft.prose(random.choice((noun, noun, noun.capitalize())))
            form = random.choice(("({})", "({})", "({})", "{}"))
            gaps = (" ", random.choice((", ", "–", f" {self.language.conjunctions[0]} ")))
            for step, gap in enumerate(gaps[: random.randint(1, 2)]):
                name = f"{letter}{dot}{first + step}" if numbered else chr(ord(letter) + step)
                draft.plain(gap + form.format(name))
        draft.prose(slot.after)

    def _name(self) -> str:
        """A company, product or place: a real name, or the halves of two words."""
        random = self.random
        if random.random() < 0.3:
            return random.choice(words("surnames") + words("places")).split()[0]
        while True:
            head, tail = (_SYLLABLE.findall(self._word()) for _ in range(2))
            name = "".join(head[: random.randint(1, 2)] + tail[-random.randint(1, 2) :])
            if 4 < len(name) < 12:
                return name.capitalize()

    def party(self, draft: Draft) -> None:
        """Contracts write names in capitals, which can be pronounced as few acronyms can."""
        random = self.random
        slot, name = self.phrases.slot(random), self._name()
        draft.prose(self.phrases.before_article(slot))
        if random.random() < 0.2:
            quotes = random.choice(QUOTES[:4])
            company = name + random.choice(words("company_suffixes"))
            draft.prose(company)
            draft.plain(f" ({quotes[0]}{name.upper()}{quotes[1]})")
        else:
            before, after = random.choice(words("party_frames")).split("@")
            draft.plain(before)
            if len(name) < 5 or random.random() < 0.25:
                draft.prose(self._short())
            else:
                draft.plain(name.upper())
            draft.prose(after)
        draft.prose(slot.after)

    def authors(self, draft: Draft) -> None:
        """Institutions, each with the initials of the authors who work there."""
        random = self.random
        draft.prose(self.phrases.before_article(self.phrases.slot(random)))
        for gap in ["the ", ", the ", "; and the "][: random.randint(1, 3)]:
            name = self.phrases.titled(self.phrases.slot(random, random.randint(2, 5)).phrase)
            letters = [each for each in _CAPITALS if each != name[0]]
            people = (
                "".join(f"{each}." for each in random.sample(letters, random.randint(2, 3)))
                for _ in range(random.choice((1, 1, 2, 3)))
            )
            draft.prose(gap + name)
            draft.plain(f" ({', '.join(people)})")
        draft.plain(random.choice(".,;"))

    def table(self, draft: Draft) -> None:
        """A short word beside a cell that holds its letters."""
        random = self.random
        gap = random.choice(("\t", "\t", " | ", "    ", "\n", ": "))
        draft.prose(" ".join(self.phrases.sentence(random)[-5:]) + "\n")
        for _ in range(random.randint(1, 3)):
            word = random.choice((self._word(), random.choice(words("table_headers")))).lower()
            cell = " ".join(self.phrases.ordinary_word(each, random) for each in word[:4])
            cell = " ".join(cell.split()[:: random.choice((1, 1, 2))])
            cells = [word.capitalize(), cell.capitalize()][:: random.choice((1, 1, -1))]
            draft.plain(gap.join(cells) + random.choice(("", self._expand(gap + "<n>"))) + "\n")

    def example(self, draft: Draft) -> None:
        """An example or an argument, after words whose initials happen to fit."""
        random = self.random
        slot = self._open(draft)
        short, long = self._clear_pair(slot.phrase)
        if sum(map(str.isupper, short)) < 2 or " " in short:
            short = self._short()
        draft.prose(long)
        if random.random() < 0.3:
            draft.plain(
                random.choice(("", "", f" {random.choice(sorted(self.language.connectors))}"))
            )
            draft.plain(self._expand(random.choice((" <c>(", " <C>(", *[" <functions>("] * 3))))
            draft.acronym(short)
        else:
            quotes = random.choice((*[("", "")] * 9, random.choice(QUOTES)))
            draft.plain(f" ({random.choice(self.language.asides)} {quotes[0]}")
            draft.acronym(short)
            draft.plain(quotes[1])
            if random.random() < 0.3:
                draft.plain(random.choice((", ", f" {self.language.conjunctions[0]} ")))
                draft.prose(self._short())
        draft.prose(")" + slot.after)
