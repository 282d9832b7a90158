"""Generated definitions in all their usual forms."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from scripts.bundle import coinage
from scripts.bundle.coinage import Pair
from scripts.bundle.draft import Draft
from scripts.bundle.phrases import Phrases, Slot
from scripts.bundle.wording import words
from spacy_irf.core.letters import WORD, letter_match

QUOTES = ('""', '""', "“”", "“”", "‘’", "''", "„“", "«»", "»«", ("« ", " »"))
_BRACKETS = ("()",) * 22 + ("[]", "[]", "{}", "（）")
# S is the acronym, L its long form, Q the acronym in quotes, O either of those two, < and > are
# brackets, C a cue, M a meaning, T a tail, X other matter, A an article, W a web address, N
# a numbered citation, P a pronunciation and K the long form in quotes.
_BRACKETED = {
    "L <S>": 100,
    "S <L>": 16,
    "L <S; X>": 7,
    "L <S, X>": 6,
    "L <X; O>": 2,
    "L <X, O>": 3,
    "L <Q>": 5,
    "L <A Q>": 3,
    "L <C O>": 12,
    "L <ST>": 3,
    "L <C QT>": 1,
    "L <S or X>": 1,
    "K <S>": 2.5,
    "K <Q>": 0.5,
    "S <K>": 1,
    "Q <L>": 0.5,
    "S <M K>": 1,
    "S <M L>": 3,
    "S <L; X>": 1,
    "S <L, X>": 1,
    "S <X; L>": 0.5,
    "S <P; L>": 0.4,
    "L <P; S>": 0.4,
    "L <S P>": 0.4,
    "L <[S](W)>": 0.7,
    "L <**S**>": 0.3,
    "L's <S>": 0.6,
    "L’s <S>": 0.4,
    "L’s <S’s>": 0.3,
    "L's <S's>": 0.3,
    "L N <S>": 1,
    "L <S> N": 1,
    "<L, S>": 2,
    "<L; S>": 1,
    "<S, L>": 1,
    "<S: L>": 0.7,
    "<S = L>": 0.7,
}
_BARE = {
    "L, C O,": 7,
    "L C O": 2,
    "L, S,": 2,
    "L – S –": 0.7,
    "L - S": 0.7,
    "L: S": 0.4,
    "L S": 3,
    "O M L": 5,
    "O M A L": 1.5,
    "O M K": 1.5,
    "K, C O,": 0.7,
    "S, M L,": 2,
    "S, A L,": 1,
    "S: L": 0.7,
    "S – L –": 0.5,
}
# The first and last letter, and what parts words: Hebrew, Arabic, Thai.
_UNCASED_SCRIPTS = (
    (0x05D0, 0x05EA, " "),
    (0x0641, 0x064A, " "),
    (0x0E01, 0x0E2E, " "),
)
_LAST_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+ $")
_LIST_GAPS = (
    ", ",
    ", ",
    ": ",
    ": ",
    " = ",
    "=",
    " - ",
    " – ",
    " — ",
    "\t",
    "\t",
    "   ",
    " ",
    " | ",
)


def _pronunciation(short: str, random: Random) -> str:
    sounds = "".join(
        letter + random.choice(("", "ə", "iː", "eɪ", "oʊ")) for letter in short.lower()
    )
    stressed = short[0] + random.choice(("AY", "EE", "OH", "AH", "ESS"))
    respelling = f" {stressed}-{short[-1].lower()}{random.choice(('oh', 'ee', 'ə'))}"
    return f"/ˈ{sounds}/" + respelling * (random.random() < 0.5)


class Definitions:
    """Writes into drafts, in one language. `attested` are real pairs to use in new settings."""

    def __init__(self, phrases: Phrases, attested: Sequence[Pair], random: Random) -> None:
        self.phrases, self.language = phrases, phrases.language
        self.attested, self.random = attested, random

    def _pair(self, phrase: str = "") -> Pair:
        random, language = self.random, self.language
        phrase, chance = phrase or self.phrases.slot(random).phrase, random.random()
        if chance < 0.09 and self.attested:
            return random.choice(self.attested)
        if chance < 0.16 and len(language.pairs) > random.randrange(100):
            return random.choice(language.pairs)
        if chance < 0.21 and language.code == "en":
            return coinage.chemical(random)
        if chance < 0.26 and language.code == "en":
            short, long = coinage.compound(random)
            word = phrase.split()[-1]
            return random.choice([(short, long), (short + word[0].upper(), f"{long} {word}")])
        short = coinage.coin(phrase, language, random)
        if short.lower() == phrase.lower() or len(short) > 14:
            return self._pair()
        if random.random() < 0.3:
            phrase = self.phrases.titled(phrase)
            if language.code == "en" and len(short) > 2 and random.random() < 0.03:
                phrase = f"{random.choice(words('name_heads'))} {phrase}"
        if short.isalpha() and short.isupper() and len(short) > 1 and random.random() < 0.14:
            return coinage.qualified((short, phrase), random)
        return short, phrase

    def _clear_pair(self, phrase: str = "") -> Pair:
        """One that needs no brackets to be recognised."""
        short, long = self._pair(phrase)
        initials = {word[0].upper() for word in WORD.findall(long)}
        on_initials = sum(letter.upper() in initials for letter in short)
        clear = on_initials > 1 and on_initials * 3 >= sum(map(str.isalpha, short)) * 2
        return (short, long) if clear and not short.istitle() else self._clear_pair()

    def _other_matter(self) -> str:
        random = self.random
        name, other = random.sample(words("surnames"), 2)
        year, number = random.randint(1960, 2030), random.randint(2, 99)
        phrase = self.phrases.slot(random).phrase
        return random.choice(
            [
                f"{name} et al., {year}",
                f"{name} {self.language.conjunctions[0]} {other} {year}",
                f"{name}, {other}, {random.choice(words('places'))}",
                f"n = {number}",
                f"{number} {random.choice(words('units'))}",
                f"{number}.{year % 10}%",
                f"{phrase.split()[0].capitalize()} {year}/{number}",
                f"{random.choice(('Fig.', 'Table', 'No.', 'version'))} {number}",
                f"{name}: {self.phrases.titled(phrase)}",
                f"/{phrase[:8].lower()}ə/",
                phrase,
                phrase,
            ]
        )

    def _fill(
        self,
        draft: Draft,
        form: str,
        pair: Pair,
        linked: bool = True,
        fields: Mapping[str, str] | None = None,
    ) -> None:
        random, language = self.random, self.language
        brackets, quotes = random.choice(_BRACKETS), random.choice(QUOTES)
        choices = {
            "C": language.cues,
            "M": language.meanings,
            "T": language.tails,
            "A": sorted(language.articles - {"l"}),
            "N": [f"[{random.randint(1, 60)}]", f"[{random.randint(1, 9)}, 12]"],
            "P": [_pronunciation(pair[0], random)] if "P" in form else [],
            "<": brackets[0],
            ">": brackets[1],
            "W": [f"https://example.com/{pair[0].lower().split()[0]}"],
        }
        acronym = long_form = (0, 0)
        for symbol in re.findall(r"[A-Z<>]|[^A-Z<>]+", form):
            if symbol in "SQO":
                quoted = symbol == "Q" or (symbol == "O" and random.random() < 0.4)
                draft.plain(quotes[0] * quoted)
                acronym = draft.acronym(pair[0])
                draft.plain(quotes[1] * quoted)
            elif symbol in "LK":
                draft.plain(quotes[0] * (symbol == "K"))
                long_form = draft.prose(pair[1])
                draft.plain(quotes[1] * (symbol == "K"))
            elif fields and symbol in fields:
                draft.plain(fields[symbol])
            elif symbol == "X":
                draft.prose(self._other_matter())
            else:
                draft.plain(random.choice(choices.get(symbol, [symbol]) or [""]))
        if linked:
            draft.link(acronym, long_form)

    def _form(self, forms: Mapping[str, float]) -> str:
        return self.random.choices(list(forms), list(forms.values()))[0]

    def _open(self, draft: Draft) -> Slot:
        """Begin a sentence, sometimes right at the phrase."""
        slot = self.phrases.slot(self.random)
        random, chance = self.random, self.random.random()
        if chance < 0.8:
            # A capitalised word just before a name is mostly part of it.
            lowered = _LAST_NAME.sub(lambda name: name[0].lower(), slot.before)
            draft.prose(lowered if self.language.code == "en" and chance < 0.6 else slot.before)
            return slot
        if chance < 0.89:
            ending = random.choice((" ", " ", "\n", "\n\n"))
            draft.prose(" ".join(self.phrases.sentence(random)[-6:]) + ending)
        elif chance < 0.94:
            # A heading, which often begins like the phrase or repeats it.
            word = self.phrases.ordinary_word(slot.phrase[0], random)
            heading = random.choice((word, slot.phrase, self.phrases.slot(random).phrase))
            draft.prose(heading[0].upper() + heading[1:] + random.choice(("\n", "\n\n", ".\n")))
        if self.language.code == "en" and chance > 0.86 and random.random() < 0.5:
            draft.plain(random.choice(words("openers")) + " ")
            return slot
        return slot._replace(phrase=slot.phrase[0].upper() + slot.phrase[1:])

    def _close(self, draft: Draft, slot: Slot, short: str) -> None:
        random, language = self.random, self.language
        draft.prose(slot.after.lstrip(".,:") if draft.text.endswith(",") else slot.after)
        if random.random() < 0.25:
            again = self.phrases.slot(random)
            draft.prose(" " + again.before)
            affixed = random.random()
            draft.plain(random.choice(language.before or [""]) * (affixed < 0.2))
            draft.mention(short)
            draft.plain(random.choice(language.after or [""]) * (affixed > 0.6))
            draft.prose(again.after)

    def bracketed(self, draft: Draft) -> None:
        slot = self._open(draft)
        form = self._form(_BRACKETED)
        pair = self._pair(slot.phrase)
        if len(pair[0]) == 1 and form not in ("L <S>", "L <S, X>", "L <S; X>"):
            form = "L <S>"
        self._fill(draft, form, pair)
        self._close(draft, slot, pair[0])

    def bare(self, draft: Draft) -> None:
        slot = self._open(draft)
        form, pair = self._form(_BARE), self._clear_pair(slot.phrase)
        if form == "L S":
            long = self.phrases.slot(self.random, self.random.randint(3, 4)).phrase
            content = [word for word in WORD.findall(long) if word not in self.language.connectors]
            pair = "".join(word[0] for word in content).upper(), long
            form = "L S" if len(content) > 2 else "L <S>"
        elif not {"C", "M"} & set(form):
            # With no cue, only the letters say that this is a definition.
            while letter_match(*pair) < 1:
                pair = self._clear_pair()
        elif form.startswith("O M") and len(pair[0]) > 3 and self.random.random() < 0.25:
            # Some acronyms have become words: radar, Unesco.
            pair = self.random.choice((str.lower, str.capitalize))(pair[0]), pair[1]
        self._fill(draft, form if len(pair[0]) > 1 else "L <S>", pair)
        self._close(draft, slot, pair[0])

    def translated(self, draft: Draft) -> None:
        """The acronym comes from the name in another language, so its letters are out of order."""
        random = self.random
        slot = self.phrases.slot(random, random.randint(3, 7))
        content = [word for word in slot.phrase.split() if word not in self.language.connectors]
        letters = [word[0].upper() for word in random.sample(content, len(content))]
        named = random.random() < (0.85 if self.language.code == "en" else 0.6)
        if named and random.random() < 0.6:
            letters.insert(random.randrange(len(letters)), random.choice("AEIOUNCFDS"))
            if self.language.code != "en" or len(letters) > 4:
                letters[random.randrange(len(letters))] = random.choice("AEIOUWHBKG")
        if len(content) < 3:
            return self.bracketed(draft)
        draft.prose(slot.before.lower())
        long = self.phrases.titled(slot.phrase) if named else slot.phrase
        if named and self.language.code == "en" and random.random() < 0.4:
            draft.plain("the ")
            long = f"{random.choice(words('name_starts'))} {long}"
        self._fill(draft, random.choice(("L <S>",) * 3 + ("L <ST>",)), ("".join(letters), long))
        draft.prose(slot.after)

    def listed(self, draft: Draft) -> None:
        random = self.random
        gap = random.choice(_LIST_GAPS)
        inline = gap in (", ", ": ", " = ", "=", " - ") and random.random() < 0.7
        between = random.choice(("; ", "; ", "; ", ", ", ". ")) if inline else "\n"
        between = "; " if between == gap else between
        if not inline and random.random() < 0.3:
            between = random.choice(("\n\n", "\n- ", "\n• ", ";\n"))
        form = "L%sS" if random.random() < 0.12 and gap != " " else "S%sL"
        heading = random.choice(self.language.lists) + (": " if inline else "\n")
        lead = " ".join(self.phrases.sentence(random)[-7:]) + (" " if inline else "\n")
        draft.prose(random.choice((heading, heading, lead, lead + heading, "")))
        for number in range(random.randint(1, 6)):
            draft.plain(between * bool(number))
            self._fill(draft, form % gap, self._clear_pair() if gap == " " else self._pair())
        draft.plain(random.choice((".", "", "\n")))

    def coordinated(self, draft: Draft) -> None:
        """Two or three long forms, then their acronyms in one bracket."""
        random = self.random
        slot = self._open(draft)
        pairs = [self._clear_pair() for _ in range(random.choice((2, 2, 3)))]
        if random.random() < 0.5:
            pairs[0] = self._pair()
        if self.attested and random.random() < 0.3:
            # Related terms often begin alike, so only the order tells whose is whose.
            initial = random.choice(self.attested)[0][0]
            sample = random.choices(self.attested, k=150)
            alike = [pair for pair in sample if pair[0][0] == initial and len(pair[1]) < 35]
            pairs[: len(alike[:2])] = alike[:2]
        if len(draft.text) < 2:
            pairs[0] = pairs[0][0], pairs[0][1][0].upper() + pairs[0][1][1:]
        gaps = [", "] * (len(pairs) - 2) + [f" {random.choice(self.language.conjunctions)} ", ""]
        long_forms = []
        for (_, long), gap in zip(pairs, gaps, strict=True):
            long_forms.append(draft.prose(long))
            draft.plain(gap)
        draft.plain(" (")
        for (short, _), long_form, gap in zip(pairs, long_forms, gaps, strict=True):
            draft.link(draft.acronym(short), long_form)
            draft.plain(gap)
        draft.plain(random.choice(self.language.respectively) + ")")
        draft.prose(slot.after)

    def series(self, draft: Draft) -> None:
        """Definitions one after another, sometimes all inside a bracket."""
        random = self.random
        slot = self._open(draft)
        enclosed = random.random() < 0.3
        draft.prose(f"{slot.phrase} (" * enclosed)
        form = random.choice(("L (S)", "L (S)", "L (S)", "L [S]", "S (L)"))
        for number in range(random.randint(2, 3)):
            gaps = (", ", ", ", f" {self.language.conjunctions[0]} ", " ", "/")
            draft.plain(random.choice(gaps) * bool(number))
            self._fill(draft, form, self._pair())
        draft.prose(")" * enclosed + slot.after)

    def lettered(self, draft: Draft) -> None:
        """Groups or quantities, each named by one letter."""
        random = self.random
        slot = self._open(draft)
        gaps = ["", *[", "] * random.randrange(2), f" {self.language.conjunctions[0]} "]
        for gap in gaps[: random.randint(1, 3)]:
            long = self.phrases.slot(random, random.choice((1,) * 7 + (2,))).phrase.lower()
            if random.random() < 0.25:
                long = self.phrases.ordinary_word(long[0], random)
            draft.plain(gap)
            form = random.choice(("L (S)",) * 8 + ("L (S, X)", "L (S; X)"))
            self._fill(draft, form, (long[0].upper(), long))
        draft.prose(slot.after)

    def nested(self, draft: Draft) -> None:
        """A long form that holds another acronym, or another whole definition."""
        random = self.random
        slot = self._open(draft)
        inner = self._clear_pair(slot.phrase)
        word = self.phrases.slot(random, 1).phrase
        letter, start = word[0].upper(), len(draft.text)
        if random.random() < 0.2:
            outer = inner[0][: random.randint(1, len(inner[0]))].rstrip(" -/&") + letter
            self._fill(draft, "S <L>", (outer, f"{inner[0]} {word}"))
            draft.prose(slot.after)
            return
        chance = random.random()
        if chance < 0.35:
            self._fill(draft, "L (S)", inner)
        else:
            draft.prose(f"{word} " * (chance > 0.7))
            draft.mention(inner[0])
        if chance > 0.7:
            short = random.choice((letter, letter.lower())) + inner[0]
        else:
            number = str(random.randint(1, 12))
            word, letter = random.choice([(word, letter)] * 2 + [(f"{word} {number}", number)])
            draft.prose(f" {word}")
            short = inner[0] + random.choice(("", "-")) + letter
        long_form = start, len(draft.text)
        draft.plain(" (")
        draft.link(draft.acronym(short), long_form)
        draft.prose(")" + slot.after)

    def in_another_script(self, draft: Draft) -> None:
        """Latin acronyms amid random letters of a script without capitals, which are never one."""
        random = self.random
        first, last, space = random.choice(_UNCASED_SCRIPTS)

        def add_words() -> None:
            for _ in range(random.randint(2, 8)):
                letters = (chr(random.randint(first, last)) for _ in range(random.randint(2, 6)))
                mark = random.choice(("",) * 8 + (".", ","))
                draft.plain("".join(letters) + mark + space)

        add_words()
        form = random.choice(("<L, S>", "<S, L>", "L <S>", "S <L>", "<S>", "<S>", "S", "S"))
        self._fill(draft, form, self._clear_pair(), linked="L" in form)
        draft.plain(space)
        add_words()
