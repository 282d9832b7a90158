"""Finding a glossary's entries wherever they stand, whether or not the model marks them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from spacy_irf.core.decoding import Coverage
from spacy_irf.core.letters import mention_key
from spacy_irf.core.linking import NUMBERED, SEARCHED_WORD, is_word_edge, spellings_of
from spacy_irf.records import Detection, Extent

_OPENING = re.compile(rf"{SEARCHED_WORD.pattern}|\S")
_CONTRACTION = re.compile(r"(?<=[^\W\d_]['’])[a-z]{1,2}")
# Bounds the lengths that are tried at one place.
_LONGEST = 100


def _lower(text: str) -> str:
    """Keeps every offset."""
    return text.replace("İ", "i").lower().replace("ς", "σ")


class EntryMatcher:
    def __init__(self, shorts: Collection[str], ignore_case: bool) -> None:
        self._ignore_case = ignore_case
        # The `mention_key` of each spelling's entry.
        self._exact: dict[str, str] = {}
        self._lowered: dict[str, str] = {}
        for short in shorts:
            self._add(short, short, ignore_case)
        for short in shorts:
            for spelling in spellings_of(short) if len(short) > 1 else ():
                # In lower case, the plurals of IT and HA are words.
                self._add(spelling, short, ignore_case and len(short) > 2)
        lengths = defaultdict(set)
        for spelling in self._exact:
            if opening := _OPENING.match(_lower(spelling) if ignore_case else spelling):
                lengths[opening[0]].add(len(spelling))
        self._lengths = {word: sorted(each, reverse=True) for word, each in lengths.items()}

    def _add(self, spelling: str, short: str, in_any_case: bool) -> None:
        if len(spelling) <= _LONGEST:
            self._exact.setdefault(spelling, mention_key(short))
            if in_any_case:
                self._lowered.setdefault(_lower(spelling), mention_key(short))

    def key_of(self, spelling: str) -> str | None:
        """The entry that this spells. One with the very same capitals comes first."""
        return self._exact.get(spelling) or self._lowered.get(_lower(spelling))

    def _occurrences(self, text: str) -> Iterator[Extent]:
        """In order and apart, the longest at each place."""
        done = 0
        for opening in _OPENING.finditer(_lower(text) if self._ignore_case else text):
            start = opening.start()
            for length in self._lengths.get(opening[0], ()) if start >= done else ():
                end = start + length
                if (
                    end <= len(text)
                    and self.key_of(text[start:end])
                    and _is_whole(text, start, end)
                ):
                    yield start, end
                    done = end
                    break

    def add_to(self, text: str, detections: list[Detection]) -> list[Detection]:
        """An entry replaces the marks that it overlaps, but for definitions and longer acronyms."""
        matches = list(self._occurrences(text))
        if not matches:
            return detections
        unmatched = list(text)
        for start, end in matches:
            unmatched[start:end] = " " * (end - start)

        def stands(found: Detection) -> bool:
            # "FedRAMP-ready" gives way to FedRAMP, but AT&T does not to AT.
            rest = unmatched[slice(*found.extent)]
            return bool(found.long_form) or any(each.isupper() or each.isdigit() for each in rest)

        kept = list(filter(stands, detections))
        coverage = Coverage(len(text), (found.extent for found in kept))
        marked = {found.extent: found for found in detections}
        others = [*(marked.get(each) or Detection(each, 1.0) for each in matches), *detections]
        return sorted(kept + [found for found in others if coverage.claim(found.extent)])


def _is_whole(text: str, start: int, end: int) -> bool:
    """Not a part of a word, the IL of IL-6, or the s of "it's"."""
    is_part = NUMBERED.match(text, end) or _CONTRACTION.fullmatch(text, start, end)
    return is_word_edge(text, end) and not is_part
