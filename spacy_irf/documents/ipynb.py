"""Jupyter notebooks: their Markdown cells, with positions in the JSON file."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from spacy_irf.documents.document import Document
from spacy_irf.documents.markdown import read_markdown
from spacy_irf.documents.prose import PARAGRAPH, SourceMap
from spacy_irf.documents.tabular import load_json
from spacy_irf.documents.text import decode_source
from spacy_irf.errors import InputError

_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<key>\s*+:)?|[\[\]{}]')
_TEXT_OR_ESCAPE = re.compile(r"[^\\]+|\\ud[89ab]..\\ud[c-f]..|\\u....|\\.", re.I)
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    raw = decode_source(data, source, encoding)
    if raw.strip():
        _check_notebook(load_json(raw, source, 1), source)
    cells = MarkdownCells(raw)
    document = read_markdown(cells.text, source, cells.starts)
    source_map = _Chained(first=document._source_map or SourceMap(), second=cells.source_map)
    return replace(document, format="ipynb", raw=raw, _source_map=source_map)


def _check_notebook(notebook: object, source: str) -> None:
    if isinstance(notebook, dict) and "worksheets" in notebook:
        advice = "update it with jupyter nbconvert --to notebook"
        raise InputError(source, f"a notebook older than format 4; {advice}")
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise InputError(source, "not a Jupyter notebook: it has no list of cells")


class MarkdownCells:
    """The Markdown of a valid notebook, with a blank line after each cell."""

    def __init__(self, raw: str) -> None:
        self.source_map = SourceMap()
        self.starts: list[int] = []
        pieces = []
        for strings in _markdown_sources(raw):
            self.starts.append(self.source_map.starts[-1])
            for start, end in strings:
                for match in _TEXT_OR_ESCAPE.finditer(raw, start, end):
                    piece = json.loads(f'"{match[0]}"', strict=False)
                    pieces.append(_SURROGATE.sub("\ufffd", piece))
                    self.source_map.add(len(piece), *match.span())
            pieces.append(PARAGRAPH)
            self.source_map.add(len(PARAGRAPH), end, end)
        self.text = "".join(pieces)

    def text_offset(self, raw_offset: int, *, end: bool = False) -> int:
        """The way back from `source_map.raw_offset`."""
        pieces = self.source_map
        at = max((bisect_left if end else bisect_right)(pieces.raw_starts, raw_offset) - 1, 0)
        return min(pieces.starts[at] + raw_offset - pieces.raw_starts[at], pieces.starts[at + 1])


def _markdown_sources(raw: str) -> Iterator[list[tuple[int, int]]]:
    """For each Markdown cell, where its strings are. A JSON parser would not tell."""
    # The latest key of each open object, and None for each open array.
    path: list[str | None] = []
    strings: list[tuple[int, int]] = []
    is_markdown = False
    for token in _TOKEN.finditer(raw):
        if token["key"]:
            path[-1] = json.loads(token["string"], strict=False)
        elif token["string"]:
            if path[:3] == ["cells", None, "source"]:
                strings.append((token.start() + 1, token.end() - 1))
            elif path == ["cells", None, "cell_type"]:
                is_markdown = token[0] == '"markdown"'
        elif token[0] in "[{":
            path.append(None)
        else:
            path.pop()
            if path == ["cells", None]:
                if is_markdown and strings:
                    yield strings
                strings, is_markdown = [], False


@dataclass
class _Chained(SourceMap):
    """From the prose to the Markdown, and from there to the JSON."""

    first: SourceMap = field(kw_only=True)
    second: SourceMap = field(kw_only=True)

    def raw_offset(self, offset: int, end: bool) -> int:
        return self.second.raw_offset(self.first.raw_offset(offset, end), end)
