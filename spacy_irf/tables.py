"""CSV and TSV tables, read as people really save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from spacy_irf.charsets import MAX_SOURCE_CHARACTERS
from spacy_irf.errors import InputError

_HEADER_SEARCH_LINES = 50
_DELIMITERS = ",;\t|"
# Leading apostrophes are matched too, so that a cell that already has one round-trips.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


class Row(NamedTuple):
    line: int
    cells: list[str]


def column_key(name: str) -> str:
    """A column's name, without the case, spaces and punctuation that people vary."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def read_table(
    lines: Iterable[str], source: str, is_header: Callable[[list[str]], bool]
) -> tuple[list[str] | None, Iterator[Row | InputError]]:
    """The header's column keys, or None without a header, and the rows after it that hold text.

    The delimiter is the one under which `is_header` accepts a line. Lines above it are titles.
    A malformed row comes as an error in its place.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_SOURCE_CHARACTERS))
    lines = iter(lines)
    top = list(islice(lines, _HEADER_SEARCH_LINES))
    headers = [
        (index, delimiter, keys)
        for index, line in enumerate(top)
        for delimiter in _DELIMITERS
        if is_header(keys := [column_key(cell) for cell in _split(line, delimiter)])
    ]
    if not headers:
        if top and (hint := re.fullmatch(r"sep=(.)\s*", top[0])):
            return None, _rows(chain(top[1:], lines), hint[1], 2, 1, source)
        delimiter = max(_DELIMITERS, key=lambda each: _regularity(top, each))
        return None, _rows(chain(top, lines), delimiter, 2, 0, source)
    index, delimiter, keys = min(headers, key=lambda each: (each[0], -len(each[2])))
    # With one column there is no delimiter, and a comma or a semicolon is part of the text.
    delimiter = delimiter if len(keys) > 1 else "\0"
    return keys, _rows(chain(top[index + 1 :], lines), delimiter, len(keys), index + 1, source)


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _regularity(lines: list[str], delimiter: str) -> tuple[int, int, bool]:
    """How many lines split in two. On a tie, commas are the likelier to be part of the text."""
    widths = [len(_split(line, delimiter)) for line in lines]
    return widths.count(2), sum(width > 2 for width in widths), delimiter != ","


def _rows(
    lines: Iterable[str], delimiter: str, width: int, lines_above: int, source: str
) -> Iterator[Row | InputError]:
    """Rows, such that a stray quote costs one row and never swallows those after it."""
    lines = iter(lines)
    again: list[str] = []
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.pop() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    number = lines_above + 1
    while True:
        reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                if delimiter == "\t" and _quotes_are_text(taken, cells, width):
                    break
                if any(cell.strip() for cell in cells):
                    yield Row(number, cells)
                number += len(taken)
                taken.clear()
            else:
                return
        except csv.Error:
            pass
        if delimiter == "\t":
            yield Row(number, taken[0].rstrip("\r\n").split("\t"))
        elif len(taken) == 1 and taken[0].count('"') % 2 == 0:
            yield Row(number, _split(taken[0], delimiter))
        else:
            yield InputError(source, "a quoted cell is not closed properly", f"line {number}")
        again.extend(reversed(taken[1:]))
        number += 1
        taken.clear()


def _quotes_are_text(lines: list[str], cells: list[str], width: int) -> bool:
    """Spreadsheets quote the cells of a TSV file. Most other programs leave a quote as it is.

    So it is, where quoting would swallow a tab and each line is a row as it stands.
    """
    if not any("\t" in cell for cell in cells):
        return False
    rows = [line.split("\t") for line in lines if line.strip()]
    if len(rows) == 1:
        return len(rows[0]) == width
    return all(2 <= len(row) <= width and row[0].strip() for row in rows)


def protect_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unprotect_cell(text: str) -> str:
    """Undo `protect_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
