"""Collect prose from marked-up text, remembering where each piece came from."""

import re
from array import array
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal

RegionKind = Literal["heading", "abstract", "bibliography", "abbreviations", "fixed-width"]

SPACE, LINE, CELL, PARAGRAPH = " ", "\n", "\t", "\n\n"
# Stands for inline code or a formula, so that the words around it do not become neighbours.
OMISSION = "…"
# A reader may write these over what is not prose. They are read as an omission, and as nothing.
OMITTED_MASK, SILENT_MASK = "\ufdd0", "\ufdd1"

_UNMASK = str.maketrans({OMITTED_MASK: OMISSION, SILENT_MASK: None})
_BY_STRENGTH = ("", SPACE, LINE, PARAGRAPH)
_WORD = rf"[^ \t\r\n\f{OMITTED_MASK}{SILENT_MASK}]+"
_WORDS_OR_SPACE = re.compile(
    rf"(?P<words>{_WORD}(?: {_WORD})*|{OMITTED_MASK}{SILENT_MASK}*|{SILENT_MASK}+)|[ \t\r\n\f]+"
)
_NOT_SPACE = re.compile(r"\S")
_NOTE_MARK = re.compile(r"\s*[\[(]?(?:\d+|[*†‡]+)(?:[,–-] ?\d+)*[\])]?\s*")
_LETTER = "[A-Za-zΑ-ω]"
_INSIDE_WORD = re.compile(rf"{_LETTER}\^\d+\^{_LETTER}|(?<!\w){_LETTER}\^\d+\^[-\u2010\u2011]")


def is_note_mark(superscript: str, preceding: str) -> bool:
    """Whether raised text refers to a note, as in "MRI¹", unlike "¹³C" or "Ca²⁺"."""
    return preceding not in ("", " ", "\n", "\t", "(", "[", "-", "/") and bool(
        _NOTE_MARK.fullmatch(superscript)
    )


def is_inside_word(before: str, mark: str, after: str) -> bool:
    """Whether what looks like a note mark is a word's digit, as in "m⁶A" and "N⁶-methyl"."""
    return bool(_INSIDE_WORD.search(f"{before[-2:]}^{mark}^{after[:1]}"))


@dataclass
class SourceMap:
    """Pieces of prose in order: where each starts, and the stretch of source that it stands for."""

    starts: "array[int]" = field(default_factory=lambda: array("q", [0]))
    raw_starts: "array[int]" = field(default_factory=lambda: array("q"))
    raw_ends: "array[int]" = field(default_factory=lambda: array("q"))

    def add(self, length: int, raw_start: int, raw_end: int) -> None:
        self.starts.append(self.starts[-1] + length)
        self.raw_starts.append(raw_start)
        self.raw_ends.append(raw_end)

    def raw_offset(self, offset: int, end: bool) -> int:
        if not self.raw_starts:
            return 0
        if offset >= self.starts[-1]:
            return self.raw_ends[-1]
        end = end and offset > 0
        piece = bisect_right(self.starts, offset - end) - 1
        raw_start, raw_end = self.raw_starts[piece], self.raw_ends[piece]
        if raw_end - raw_start == self.starts[piece + 1] - self.starts[piece]:
            return raw_start + offset - self.starts[piece]
        # An entity or a macro has no inside.
        return raw_end if end else raw_start


class ProseBuilder:
    """Joins pieces of text. Between two pieces only the strongest gap is kept."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.source_map = SourceMap()
        self._pieces: list[str] = []
        self._gap = ""
        # A table's own gaps override those of the paragraphs inside its cells.
        self._table_gap = ""
        self._note_mark: tuple[str, int, int] | None = None
        # Each as (short, long).
        self.entries: list[tuple[str, str]] = []
        self.sealed: list[tuple[int, int]] = []
        # The stretches of `raw` that are code.
        self.code: list[tuple[int, int]] = []
        self._regions: list[tuple[RegionKind, int, int]] = []

    @property
    def length(self) -> int:
        return self.source_map.starts[-1]

    def regions(self) -> list[tuple[RegionKind, int, int]]:
        """In text order, without the gap that each starts with."""
        text = self.text
        return sorted(
            (
                (kind, word.start(), end)
                for kind, start, end in self._regions
                if (word := _NOT_SPACE.search(text, start, end))
            ),
            key=lambda region: region[1:],
        )

    def add_region(self, kind: RegionKind, start: int) -> None:
        """Give a role to what was added since `length` was `start`."""
        self._regions.append((kind, start, self.length))

    def seal(self, start: int) -> None:
        """Let nothing be written into what was added since `length` was `start`."""
        while self.sealed and self.sealed[-1][1] >= start:
            start = min(start, self.sealed.pop()[0])
        if start < self.length:
            self.sealed.append((start, self.length))

    def add_entry(self, short: str, long: str) -> None:
        """Note an acronym that the markup defines. This adds nothing to the prose."""
        short, long = " ".join(short.split()), " ".join(long.split())
        if short and long and short != long and OMISSION not in short:
            self.entries.append((short, long))

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def last_character(self) -> str:
        return (self._table_gap or self._gap or self._pieces[-1])[-1] if self._pieces else ""

    def last_characters(self, count: int) -> str:
        return "".join(self._pieces[-count:])[-count:] if count else ""

    def gap(self, kind: str) -> None:
        self._gap = max(self._gap, kind, key=_BY_STRENGTH.index)

    def next_cell(self) -> None:
        self._table_gap = self._table_gap or CELL

    def next_row(self) -> None:
        self._table_gap = PARAGRAPH if self._table_gap == PARAGRAPH else LINE

    def table_edge(self) -> None:
        self._table_gap = PARAGRAPH

    def copy(self, start: int, end: int) -> None:
        """Take a stretch of the source, in which any run of white space is one space."""
        for match in _WORDS_OR_SPACE.finditer(self.raw, start, end):
            if match["words"]:
                self.put(match[0], *match.span())
            else:
                self.gap(SPACE)

    def put_note_mark(self, text: str, start: int, end: int) -> None:
        """Drop a raised number, unless the text that follows shows it to be inside a word."""
        self._note_mark = text, start, end
        if text != text.strip():
            self.gap(SPACE)

    def put(self, text: str, start: int, end: int) -> None:
        """Add text that stands for a stretch of the source."""
        if not text.isascii():
            text = text.translate(_UNMASK)
        if text.isspace():
            self.gap(SPACE)
        elif text:
            gap = self._table_gap or self._gap
            mark, self._note_mark = self._note_mark, None
            if mark and not gap and is_inside_word(self.last_characters(2), mark[0], text):
                self.put(*mark)
            if gap and self._pieces:
                # A gap stands right after the text before it, inside any closing markup.
                previous_end = self.source_map.raw_ends[-1]
                self._pieces.append(gap)
                self.source_map.add(len(gap), previous_end, previous_end)
            self._gap = self._table_gap = ""
            self._pieces.append(text)
            self.source_map.add(len(text), start, end)
