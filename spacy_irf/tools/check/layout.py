"""Lines that are not prose, where no markup says so, as in a PDF."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# With fewer rows, wrapped lines may open with acronyms by chance.
_TABLE_ROWS = 5
# A row's description may run over this many characters before the next row.
_ROW_GAP = 120
_CODE_TOKENS, _PROSE_SHARE = 5, 0.35

_LINE = re.compile(r"[^\n]+")
_ROW = re.compile(r"^([A-Z][A-Z\d]+)(?:\t| )[^\n]{4,200}(?<![.,;!?])$", re.MULTILINE)
_ORDINARY_WORD = re.compile(r"[^\W\d_A-Z]{3,}")


def table_keys(text: str) -> Iterator[str]:
    """The names in tables of parameters, where each row describes the name that opens it."""
    keys: set[str] = set()
    end = 0
    for row in _ROW.finditer(text):
        if len(_ORDINARY_WORD.findall(row[0])) < 2:
            continue
        if row.start() - end > _ROW_GAP:
            yield from keys if len(keys) >= _TABLE_ROWS else ()
            keys = set()
        keys.add(row[1])
        end = row.end()
    yield from keys if len(keys) >= _TABLE_ROWS else ()


def code_lines(text: str) -> Iterator[Span]:
    """Listings and formulas: lines with an equals sign or a brace, and few ordinary words."""
    for line in _LINE.finditer(text):
        if "=" in line[0] or "{" in line[0]:
            tokens = line[0].split()
            prose = sum(map(len, _ORDINARY_WORD.findall(line[0])))
            if len(tokens) >= _CODE_TOKENS and prose < _PROSE_SHARE * sum(map(len, tokens)):
                yield line.span()
