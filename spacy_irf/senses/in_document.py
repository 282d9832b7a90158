"""Long forms that stand somewhere in a text, away from their acronym."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from spacy_irf.core.letters import acronym_letters, fold
from spacy_irf.records import Extent

_LINKING = (
    "a an and at by for from in of on or s the to with d de del des di do dos da du e el en et l "
    "la las le les los para pour y der die das fur für und von zur af og om til van voor à"
)
# Phrases made of these are chance matches: "at this meeting" is not an ATM.
_CHANCE = (
    "also any are as be been but can could each had has have he her his how if into is it its may "
    "more must no not our shall she should such than that their them then there these they this "
    "those was we were what when where which who will would you your"
)
LINKING_WORDS, _NEVER = frozenset(_LINKING.split()), frozenset(_CHANCE.split())
_WORDS = re.compile(r"([^\W_]+)")
_JOINS = re.compile(r"[-‐–/'’]|,? (?:& )?|\xa0|[ -]?\r?\n *")
_SPACES = str.maketrans("-‐–\n\xa0", "     ")
_MAX_PLACES = 40


@lru_cache(2**14)
def _as_searched(long: str) -> tuple[str, list[str]]:
    searched = fold(long).translate(_SPACES)
    return searched, _WORDS.findall(searched)


def _places(text: str, part: str) -> Iterator[int]:
    place = text.find(part)
    for _ in range(_MAX_PLACES):
        if place < 0:
            return
        yield place
        place = text.find(part, place + 1)


class PhraseIndex:
    def __init__(self, text: str) -> None:
        self._text, self._folded = text, fold(text)
        parts = _WORDS.split(self._folded)
        self._words, self._gaps = parts[1::2], parts[2::2]
        self._edges = list(accumulate(map(len, parts)))
        self._vocabulary = set(self._words)
        self._content = [n for n, word in enumerate(self._words) if word not in LINKING_WORDS]
        self._initials = "".join([word[0] for word in self._words])
        self._content_initials = "".join([self._initials[n] for n in self._content])

    @cached_property
    def _searched(self) -> str:
        return self._folded.translate(_SPACES)

    def spelling_out(self, short: str) -> Iterator[Extent]:
        """Phrases whose initials spell the acronym, with or without their linking words."""
        letters = acronym_letters(short)
        if len(letters) < 2:
            return
        runs = {
            (self._content[place], self._content[place + len(letters) - 1])
            for place in _places(self._content_initials, letters)
        }
        runs.update((place, place + len(letters) - 1) for place in _places(self._initials, letters))
        for first, last in sorted(runs):
            words = self._words[first : last + 1]
            if (
                len(words) <= 2 * len(letters)
                and not {words[0], words[-1]} & LINKING_WORDS
                and _NEVER.isdisjoint(words)
                and letters not in words
                and not self._is_stray_letter(last)
                and all(map(_JOINS.fullmatch, self._gaps[first:last]))
                and sum(map(len, words)) > 3 * len(letters)
            ):
                yield self._edges[2 * first], self._edges[2 * last + 1]

    def _is_stray_letter(self, word: int) -> bool:
        """The f of a split "f ile", or a variable. A capital may end a name: "vitamin D"."""
        written = self._text[self._edges[2 * word] : self._edges[2 * word + 1]]
        return len(written) == 1 and written.islower()

    def occurrences(self, long: str) -> list[Extent]:
        """Where a known long form stands, whatever its case and hyphens, also in the plural."""
        searched, words = _as_searched(long)
        if not words or not self._vocabulary.issuperset(words[:-1]):
            return []
        if words[-1] not in self._vocabulary and f"{words[-1]}s" not in self._vocabulary:
            return []
        text, found = self._searched, []
        for start in _places(text, searched):
            end = start + len(searched) + text.startswith("s", start + len(searched))
            if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                found.append((start, end))
        return found
