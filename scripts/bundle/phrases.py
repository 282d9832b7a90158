"""Real sentences, cut around a phrase that could be a long form."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from scripts.bundle.wording import Language, words

_SENTENCE_END = re.compile(r"(?<=[a-zа-яé)][.!?])\s+(?=[A-ZÀ-ÝА-Я])|\n")
_BRACKETS = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_TERM = re.compile(r"[^\W\d_][^\W_]*(?:[-'’/][^\W_]+)*")
_ELIDED = re.compile(r"^[ld]['’]", re.IGNORECASE)
_LENGTHS = (1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9)
_COMMONEST = 70


class Slot(NamedTuple):
    before: str
    phrase: str
    after: str


class Phrases:
    """One language's sentences, without their brackets, so that they define nothing."""

    def __init__(self, language: Language, texts: Iterable[str]) -> None:
        self.language = language
        sentences = (part for text in texts for part in _SENTENCE_END.split(text))
        plain = (_BRACKETS.sub("", sentence).strip() for sentence in sentences)
        self._own = [sentence.split() for sentence in language.prose]
        self._borrowed = [
            sentence.split()
            for sentence in plain
            if 40 < len(sentence) < 400 and not re.search(r"[()\[\];=]|[A-Z]\w?[A-Z]\w*,", sentence)
        ]
        counts = Counter(word.lower() for sentence in self._borrowed for word in sentence)
        common = {word for word, _ in counts.most_common(_COMMONEST) if len(word) < 6}
        self._function_words = common | language.articles | language.connectors
        lower = Counter(word for sentence in self._borrowed + self._own for word in sentence)
        self._ordinary = defaultdict(list)
        for word, count in lower.items():
            if (
                word.isalpha()
                and word.islower()
                and 3 < len(word) < 9
                and count > bool(self._borrowed)
            ):
                self._ordinary[word[0]].append(word)
        self._common = {
            word for word, count in lower.items() if word.isalpha() and word.islower() and count > 2
        }
        self._common_words = sorted(word for word in self._common if 2 < len(word) < 11)

    def is_common(self, word: str) -> bool:
        return len(word) > 1 and word in self._common

    def common_word(self, random: Random) -> str:
        """A word in lower case, drawn more often the more often it is used."""
        word = random.choice(self.sentence(random))
        if len(word) > 2 and word in self._common and word not in self._function_words:
            return word
        return random.choice(self._common_words or words("verbs"))

    def ordinary_word(self, initial: str, random: Random) -> str:
        """A short word of the language, with this initial if there is one."""
        return random.choice(self._ordinary.get(initial.lower()) or words("defined_terms")).lower()

    def sentence(self, random: Random) -> list[str]:
        borrow = self._borrowed and random.random() < 0.92
        return random.choice(self._borrowed if borrow else self._own)

    def _is_content(self, word: str) -> bool:
        return len(word) > 2 and word.lower() not in self._function_words

    def slot(self, random: Random, length: int = 0) -> Slot:
        length = length or random.choice(_LENGTHS)
        while True:
            sentence = self.sentence(random)
            for _ in range(8):
                first = int(random.random() * (len(sentence) - length + 1))
                if len(sentence) < length or not self._is_content(sentence[first]):
                    continue
                if found := self._cut(sentence, first, first + length, random):
                    return found
            length = max(length - (random.random() < 0.1), 1)

    def _cut(self, sentence: list[str], first: int, stop: int, random: Random) -> Slot | None:
        chosen = sentence[first:stop]
        elided = _ELIDED.match(chosen[0])
        chosen[0] = chosen[0][elided.end() :] if elided else chosen[0]
        chosen[-1] = chosen[-1].rstrip(".,:")
        if not (self._is_content(chosen[0]) and self._is_content(chosen[-1])):
            return None
        for word in chosen:
            fits = self._is_content(word) or word in self.language.connectors
            if not fits or not _TERM.fullmatch(word):
                return None
        if len(chosen) == 1 and (len(chosen[0]) < 6 or not chosen[0][1:].islower()):
            return None
        # Terms mostly end where a noun phrase does.
        closing = sentence[stop - 1][len(sentence[stop - 1].rstrip(".,:")) :]
        goes_on = not closing and stop < len(sentence) and self._is_content(sentence[stop])
        if goes_on and random.random() < 0.7:
            return None
        lead = sentence[max(first - random.randint(3, 14), 0) : first]
        before = "".join(f"{word} " for word in lead) + (elided[0] if elided else "")
        after = closing + "".join(
            f" {word}" for word in sentence[stop : stop + random.randint(2, 9)]
        )
        return Slot(before, " ".join(chosen), after)

    def before_article(self, slot: Slot) -> str:
        """What leads up to the phrase, less its article."""
        earlier, _, last = slot.before.rstrip().rpartition(" ")
        if last.lower().rstrip("'’") in self.language.articles:
            return earlier + " " * bool(earlier)
        return slot.before

    def titled(self, phrase: str) -> str:
        return " ".join(
            word if word in self.language.connectors else word[0].upper() + word[1:]
            for word in phrase.split()
        )
