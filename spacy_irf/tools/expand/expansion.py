"""An expanded text, and the map between its offsets and the original's."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_irf.records import Acronym


class Insertion(NamedTuple):
    """`start:end` of the expanded text was inserted at `original_offset` of the original."""

    original_offset: int
    start: int
    end: int


class Edit(NamedTuple):
    """`text` takes the place of `start:end` of the original, which may be empty."""

    start: int
    end: int
    text: str
    acronym: Acronym


@dataclass(frozen=True)
class Expansion:
    """The expanded text, and the map between its offsets and the original's."""

    text: str
    insertions: tuple[Insertion, ...]
    # For each insertion: its mention, and the length of what it replaced.
    acronyms: tuple[Acronym, ...] = field(default=(), compare=False, repr=False)
    _replaced: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def to_original(self, offset: int) -> int:
        """An offset inside an insertion leads to the point where that was inserted."""
        last = bisect_right(self.insertions, offset, key=lambda each: each.start) - 1
        if last < 0:
            return offset
        if offset < self.insertions[last].end:
            return self.insertions[last].original_offset
        return self._original_end(last) + offset - self.insertions[last].end

    def to_expanded(self, offset: int, *, end: bool = False) -> int:
        """Pass `end` for the end of a span, to leave out what was inserted right after it."""
        search = bisect_left if end else bisect_right
        last = search(self.insertions, offset, key=lambda each: each.original_offset) - 1
        if last < 0:
            return offset
        insertion, beyond = self.insertions[last], offset - self._original_end(last)
        return insertion.start if beyond < 0 and not end else insertion.end + max(0, beyond)

    def _original_end(self, number: int) -> int:
        replaced = self._replaced[number] if self._replaced else 0
        return self.insertions[number].original_offset + replaced


def apply_edits(original: str, edits: Iterable[Edit]) -> Expansion:
    pieces, insertions = [], []
    made: list[Edit] = []
    copied = growth = 0
    for edit in sorted(edits, key=lambda each: each[:2]):
        # A file that a project includes twice gives each of its edits twice.
        if edit.start < copied or (made and edit == made[-1]._replace(acronym=edit.acronym)):
            continue
        pieces += [original[copied : edit.start], edit.text]
        start = edit.start + growth
        insertions.append(Insertion(edit.start, start, start + len(edit.text)))
        made.append(edit)
        copied = edit.end
        growth += len(edit.text) - (edit.end - edit.start)
    return Expansion(
        "".join(pieces) + original[copied:],
        tuple(insertions),
        tuple(edit.acronym for edit in made),
        tuple(edit.end - edit.start for edit in made),
    )
