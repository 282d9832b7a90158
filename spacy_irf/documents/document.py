"""A document's prose, and the way back from an offset in it to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from spacy_irf.documents.prose import SourceMap


@dataclass(frozen=True, slots=True)
class Position:
    """A place in a source. All numbers count from 1, and columns count characters."""

    line: int | None = None
    column: int | None = None
    page: int | None = None
    paragraph: int | None = None

    def __str__(self) -> str:
        """Always two numbers: `line:column`, `page:line` or `paragraph:column`."""
        if self.page is not None:
            return f"{self.page}:{self.line or 1}"
        return f"{self.paragraph or self.line or 1}:{self.column or 1}"


class Region(NamedTuple):
    """A stretch of a document's text that its markup gives a role."""

    kind: Literal["heading", "abstract", "bibliography", "abbreviations", "fixed-width"]
    start: int
    end: int


class Entry(NamedTuple):
    """An acronym that the markup defines for the whole document, as `<abbr title>` does."""

    short: str
    long: str


class MissingKey(NamedTuple):
    """A use of an acronym's key, as in `\\gls{key}`, that has no entry."""

    key: str
    offset: int


@dataclass(frozen=True)
class IncludedFile:
    """A file that a LaTeX project reads besides its main file."""

    source: str
    raw: str = field(repr=False)
    # The source map counts through all files, laid end to end after the main one.
    start: int
    # The command in the main file that leads to this one.
    command: tuple[int, int]

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.raw)


@dataclass(frozen=True)
class Document:
    """The prose of one file or record.

    `raw` is the decoded source of plain text, Markdown, HTML and LaTeX, and None for the rest.
    """

    id: str
    text: str
    source: str
    format: str = "text"
    raw: str | None = field(default=None, repr=False)
    # How the readers lead back to the source. A document has at most one of these.
    _source_map: SourceMap | None = field(default=None, repr=False)
    _page_starts: Sequence[int] = field(default=(), repr=False)
    _paragraph_starts: Sequence[int] = field(default=(), repr=False)
    _record_line: int | None = field(default=None, repr=False)
    # What the markup says beyond the prose.
    _regions: Sequence[Region] = field(default=(), repr=False)
    _entries: Sequence[Entry] = field(default=(), repr=False)
    _missing_keys: Sequence[MissingKey] = field(default=(), repr=False)
    _included: Sequence[IncludedFile] = field(default=(), repr=False)
    # Stretches of `text`, in order and apart, after none of whose characters may be written:
    # what a macro prints, and arguments that may be keys.
    _sealed: Sequence[tuple[int, int]] = field(default=(), repr=False)
    # Code in LaTeX, reStructuredText and AsciiDoc, as the source map counts the source.
    _code: Sequence[tuple[int, int]] = field(default=(), repr=False)

    def source_at(self, offset: int) -> str:
        """The file that holds the character at `offset` in `text`."""
        included, _ = self._place(offset)
        return included.source if included else self.source

    def raw_offset(self, offset: int, *, end: bool = False) -> int:
        """Where the character at `offset` in `text` starts in `raw`.

        With `end`, where the character before it ends, which is inside any closing markup.
        The text of an included file leads to the command that includes it.
        """
        included, raw_offset = self._place(offset, end)
        return included.command[end] if included else raw_offset

    def _insertion_point(self, offset: int) -> tuple[str, int] | None:
        """The file, and the offset in its source, at which to write after `text[:offset]`.

        The file is `source` or one of `_included`. None where only markup would change.
        """
        before = bisect_left(self._sealed, offset, key=lambda each: each[0])
        if before and offset <= self._sealed[before - 1][1]:
            return None
        included, raw_offset = self._place(offset, end=True)
        return included.source if included else self.source, raw_offset

    def _place(self, offset: int, end: bool = False) -> tuple[IncludedFile | None, int]:
        offset = self._source_map.raw_offset(offset, end) if self._source_map else offset
        if before := bisect_right(self._included, offset, key=lambda each: each.start):
            included = self._included[before - 1]
            return included, offset - included.start
        return None, offset

    def locate(self, offset: int) -> Position:
        """Where the character at `offset` in `text` stands in the file `source_at` names."""
        if self._record_line is not None:
            return Position(line=self._record_line, column=offset + 1)
        if self._paragraph_starts:
            paragraph = bisect_right(self._paragraph_starts, offset)
            column = offset - self._paragraph_starts[paragraph - 1] + 1
            return Position(paragraph=paragraph, column=column)
        included, offset = self._place(offset)
        starts = included.line_starts if included else self._line_starts
        line = bisect_right(starts, offset)
        column = offset - starts[line - 1] + 1
        if not self._page_starts:
            return Position(line=line, column=column)
        page = bisect_right(self._page_starts, offset)
        lines_above = bisect_right(self._line_starts, self._page_starts[page - 1]) - 1
        return Position(page=page, line=line - lines_above, column=column)

    @cached_property
    def _line_starts(self) -> list[int]:
        # On a page, the blank line between paragraphs is ours and does not count.
        line_end = r"\n+" if self._page_starts else LINE_END
        return line_starts(self.text if self.raw is None else self.raw, line_end)


LINE_END = r"\r\n|\r|\n"


def line_starts(text: str, line_end: str = LINE_END) -> list[int]:
    return [0, *(match.end() for match in re.finditer(line_end, text))]
