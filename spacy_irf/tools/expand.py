"""Write long forms in after their acronyms, so that any cut-out passage makes sense."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_irf.documents import Document
from spacy_irf.escaping import escape_latex, escape_markdown
from spacy_irf.records import Acronym
from spacy_irf.senses.long_forms import tidy_long_form

# A plural or possessive ending stays on its acronym.
_ENDING = re.compile(r"(?:['’:][a-zåäæöø]{1,4}|s|(?<=s)['’](?= [a-z]))(?![^\W\d_])")
_ESCAPES: dict[str, Callable[[str], str]] = {
    "markdown": escape_markdown,
    "html": html.escape,
    "latex": escape_latex,
}


class Insertion(NamedTuple):
    """`start:end` of the expanded text was inserted at `original_offset` of the original."""

    original_offset: int
    start: int
    end: int


@dataclass(frozen=True)
class Expansion:
    """The expanded text, and the map between its offsets and the original's."""

    text: str
    insertions: tuple[Insertion, ...]

    def to_original(self, offset: int) -> int:
        """An offset inside an insertion leads to the point where that was inserted."""
        before = bisect_right(self.insertions, offset, key=lambda each: each.start)
        if not before:
            return offset
        last = self.insertions[before - 1]
        return last.original_offset + max(0, offset - last.end)

    def to_expanded(self, offset: int, *, end: bool = False) -> int:
        """Pass `end` for the end of a span, to leave out what was inserted right after it."""
        search = bisect_left if end else bisect_right
        before = search(self.insertions, offset, key=lambda each: each.original_offset)
        if not before:
            return offset
        last = self.insertions[before - 1]
        return last.end + offset - last.original_offset


def expand_text(text: str, acronyms: Sequence[Acronym]) -> Expansion:
    """Insert " (long form)" after each mention that has one, except within definitions."""
    return _insert(text, _long_forms_to_insert(text, acronyms))


def expand_document(document: Document, acronyms: Sequence[Acronym]) -> Expansion:
    """Like `expand_text`, on the source with its markup (`document.raw`) where there is one."""
    raw = document.raw
    if raw is None:
        return expand_text(document.text, acronyms)
    escape = _ESCAPES.get(document.format, str)
    insertions = []
    for offset, long in _long_forms_to_insert(document.text, acronyms):
        raw_offset = document.raw_offset(offset, end=True)
        if document.format == "markdown":
            raw_offset = _past_link_label(raw, raw_offset)
        insertions.append((raw_offset, escape(long)))
    return _insert(raw, insertions)


def _past_link_label(markdown: str, offset: int) -> int:
    """The text of the links `[MRI]` and `[MRI][]` is also their target, and must not change."""
    label_end = re.compile(r"[^\[\]\n]{0,200}\](?:\[\]|(?![(\[]))").match(markdown, offset)
    opening = markdown.rfind("[", max(0, offset - 200), offset)
    if not label_end or opening < 0 or "]" in markdown[opening:offset]:
        return offset
    return label_end.end()


def _long_forms_to_insert(text: str, acronyms: Sequence[Acronym]) -> Iterator[tuple[int, str]]:
    in_definition = bytearray(len(text))
    for start, end in {(each.long_start_char, each.long_end_char) for each in acronyms}:
        if start is not None and end is not None:
            in_definition[start:end] = b"\1" * (end - start)
    for acronym in acronyms:
        if not acronym.long or acronym.is_definition or in_definition[acronym.start_char]:
            continue
        ending = _ENDING.match(text, acronym.end_char)
        offset = ending.end() if ending else acronym.end_char
        long = tidy_long_form(acronym.short, acronym.long)
        # Expanding twice changes nothing more.
        if not text.startswith(f" ({long})", offset):
            yield offset, long


def _insert(original: str, long_forms: Iterable[tuple[int, str]]) -> Expansion:
    pieces = []
    insertions = []
    copied = added = 0
    for offset, long in sorted(long_forms, key=lambda each: each[0]):
        addition = f" ({long})"
        pieces += [original[copied:offset], addition]
        insertions.append(Insertion(offset, offset + added, offset + added + len(addition)))
        copied = offset
        added += len(addition)
    return Expansion("".join(pieces) + original[copied:], tuple(insertions))
