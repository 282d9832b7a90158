"""Generated text that has the shape of a definition, and defines nothing."""

import re

from scripts.bundle.definition_rules import could_define, explains
from scripts.bundle.definitions import QUOTES, Definitions
from scripts.bundle.draft import Draft
from scripts.bundle.wording import words
from spacy_irf.core.letters import WORD, letter_match

_BARE = ("S, L", "S, L,", "L, S,", "S L", "L S", "S: L", "L: S", "S – L", "L. S", "S\nL", "L\nS")
# W is a word, P a phrase, and braces are quotes.
_GLOSSES = (
    "P (W)",
    "P ({W})",
    "W (P)",
    "{W} (P)",
    "{W} or {P}",
    "{P} or {W}",
    "{W}, {P}",
    "{W} P",
    "P {W}",
    "P, C {W},",
    "{W} M P",
    "W, P",
    "W: P",
)


class Decoys(Definitions):
    def coincidental(self, draft: Draft) -> None:
        """The letters can be found in the words nearby, but nobody would abbreviate them so."""
        random = self.random
        slot = self.phrases.slot(random, random.randint(3, 7))
        phrase = slot.phrase.lower()
        inner = [place.start() for place in re.finditer(r"(?<=\w\w)[a-z]", phrase)]
        chosen = sorted(random.sample(inner, min(len(inner), random.randint(1, 3))))
        short = (phrase[0] + "".join(phrase[place] for place in chosen)).upper()
        content = [word for word in WORD.findall(phrase) if len(word) > 3]
        draft.prose(slot.before)
        if (
            len(content) < 3
            or len(short) < 2
            or {word[0] for word in content[1:]} & {*short.lower()}
        ):
            # Or the acronym is merely repeated.
            short = self._clear_pair()[0].upper().replace(".", "")
            phrase = random.choice((f"{short} {phrase.split()[-1]}",) * 2 + (short,))
            self._fill(draft, random.choice(("L <S>", "S <L>")), (short, phrase), linked=False)
        else:
            form = random.choice(("L <S>", "L <S>", "L S", "L, S,", "S, L", "S L", "S <L>"))
            self._fill(draft, form, (short, phrase), linked=False)
        draft.prose(slot.after)

    def unrelated(self, draft: Draft) -> None:
        """An acronym in a defining position, beside words that it does not stand for."""
        random = self.random
        slot = self._open(draft)
        short, _ = self._clear_pair()
        if random.random() < 0.3:
            # A shared first letter makes the negative harder.
            short = slot.phrase[0].upper() + short[1:]
        phrase = slot.phrase[0].lower() + slot.phrase[1:]
        named = sum(word[0].isupper() for word in phrase.split()) > 1
        if named or sum(map(str.isupper, short)) < 2 or could_define(short, draft.text + phrase):
            draft.prose(phrase + slot.after)
            return
        aside = random.choice(self.language.asides)
        forms = ["L <S>", "L <S>", "S <L>", "L <S, X>", "L <X, S>", "L <S X>", f"L <{aside} S>"]
        forms += ["L, S,", "S, L", "S: L", "L S", "S L", "L or S", "<S> L", "S\tL", "L Q"]
        forms.append(f"L <S {random.randint(1, 40)}{random.choice(('', '.5'))}>")
        self._fill(draft, random.choice(forms), (short, phrase), linked=False)
        self._close(draft, slot, short)

    def _near_miss(self, phrase: str) -> str:
        """The phrase's initials, with some of them wrong."""
        random = self.random
        letters = [w[0].upper() for w in WORD.findall(phrase) if w not in self.language.connectors]
        while len(letters) < 2 or letter_match("".join(letters), phrase) > 0.75:
            place = random.randint(1, len(letters))
            letters[place : place + random.randint(0, 1)] = random.choice("BCDFGHJKLMPSUVWXZ")
        return "".join(letters)

    def near_miss(self, draft: Draft) -> None:
        """Without brackets or a cue, a partial match is chance."""
        random = self.random
        slot = self._open(draft)
        phrase = self.phrases.titled(slot.phrase) if random.random() < 0.5 else slot.phrase
        self._fill(draft, random.choice(_BARE), (self._near_miss(phrase), phrase), linked=False)
        draft.prose(slot.after)

    def catalogue(self, draft: Draft) -> None:
        """A list of names and acronyms, in which neighbours often begin alike."""
        random = self.random
        draft.prose(self.phrases.slot(random).before)
        gap = random.choice((", ", ", ", ", ", "; ", "\n", "\n- "))
        for _ in range(random.randint(2, 4)):
            name = self.phrases.titled(self.phrases.slot(random).phrase)
            items = [name, self._near_miss(name), self._clear_pair()[0].upper().replace(" ", "")]
            for item in random.sample(items, random.randint(2, 3)):
                (draft.prose if item is name else draft.mention)(item)
                draft.plain(gap)

    def _stranger(self, phrase: str) -> str:
        """An acronym that has little in common with the phrase."""
        for _ in range(20):
            short = self._clear_pair()[0].upper()[: self.random.randint(2, 6)]
            if short.isalpha() and not explains(short, phrase, 0.55):
                return short
        return "QZX"

    def affiliation(self, draft: Draft) -> None:
        """A person, product or place, with its employer, standard or country in brackets."""
        random = self.random
        slot = self._open(draft)
        for gap in ["", ", ", f" {self.language.conjunctions[0]} "][: random.randint(1, 3)]:
            # In other languages a longer name may have a translated acronym.
            length = random.choice((1, 2, 2, 2, 3, 4) if self.language.code == "en" else (1, 2))
            name = self.phrases.titled(self.phrases.slot(random, length).phrase)
            if random.random() < 0.3:
                name = " ".join(random.sample(words("surnames"), 2))
            form = random.choice(("L <S>",) * 5 + ("S <L>", "S <L>", "L <S, X>", "L <X, S>"))
            draft.plain(gap)
            self._fill(draft, form, (self._stranger(name), name), linked=False)
        draft.prose(slot.after)

    def described(self, draft: Draft) -> None:
        """A list that says what each acronym does, not what it stands for."""
        random = self.random
        gap = random.choice((" – ", " - ", ": ", ": ", " — ", " ", "\t", " = "))
        between = random.choice(("\n", "\n", "\n\n", "\n- ", "; ", ". "))
        draft.prose(" ".join(self.phrases.sentence(random)[-6:]) + "\n")
        for _ in range(random.randint(2, 5)):
            slot = self.phrases.slot(random)
            phrase = slot.phrase + slot.after.rstrip(".,:")
            if self.language.code == "en" and random.random() < 0.3:
                phrase = self.phrases.titled(slot.phrase)
            pair = self._stranger(" ".join(phrase.split()[:4])), phrase
            if len(phrase.split()) > 5 and phrase.islower() and random.random() < 0.5:
                pair = phrase[0].upper() + pair[0][1:], phrase
            if letter_match(*pair) < 1:
                self._fill(draft, f"S{gap}L", pair, linked=False)
                draft.plain(between)

    def scattered(self, draft: Draft) -> None:
        """The initials stand in order, but strewn over a clause."""
        random = self.random
        sentence = [word for word in self.phrases.sentence(random) if word[0].isalpha()]
        first = random.randrange(max(len(sentence) - 9, 1))
        clause = sentence[first : first + random.randint(7, 14)]
        content = [word for word in clause[1:] if len(word) > 3]
        if len(content) < 6:
            return self.near_miss(draft)
        chosen = sorted(random.sample(range(len(content)), random.randint(1, 2)))
        short = (clause[0][0] + "".join(content[place][0] for place in chosen)).upper()
        draft.prose("".join(f"{word} " for word in sentence[max(first - 6, 0) : first]))
        form = random.choice((*_BARE, "L <S>", "L <Q>", "S <L>", "Q L"))
        self._fill(draft, form, (short, " ".join(clause).rstrip(".,:")), linked=False)
        draft.prose(self.phrases.slot(random).after)

    def gloss(self, draft: Draft) -> None:
        """An ordinary word in quotes or brackets, beside a phrase that holds its letters."""
        random, language = self.random, self.language
        slot = self._open(draft)
        similar = [self.phrases.ordinary_word(slot.phrase[0], random) for _ in range(8)]
        word = max(similar, key=lambda each: letter_match(each, slot.phrase))
        phrase = slot.phrase
        if random.random() < 0.3:
            word, phrase = word.capitalize(), self.phrases.titled(phrase)
        quotes = random.choice(QUOTES)
        parts = {"W": word, "{": quotes[0], "}": quotes[1]}
        parts |= {"C": random.choice(language.cues), "M": random.choice(language.meanings)}
        for symbol in random.choice(_GLOSSES):
            if symbol == "P":
                draft.prose(phrase)
            else:
                draft.plain(parts.get(symbol, symbol))
        draft.prose(slot.after)
