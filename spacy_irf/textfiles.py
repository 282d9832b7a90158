"""Text files and CSV tables, read as people really save them."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from typing import IO, Any, NamedTuple

from spacy_irf.errors import InputError

MAX_FILE_BYTES = 250_000_000
MAX_RECORD_CHARACTERS = 50_000_000

_SAMPLE_BYTES = 65_536
_HEADER_SEARCH_LINES = 50
_DELIMITERS = ",;\t|"
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTES = "spacy_irf.windows_1252"
# Leading apostrophes are matched too, so that a cell that already has one round-trips.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def _read_stray_byte(error: UnicodeError) -> tuple[str, int]:
    """Keep the rest of a UTF-8 file right when a Windows program has added a byte to it."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.start + 1].decode("cp1252", "replace"), error.start + 1


codecs.register_error(_STRAY_BYTES, _read_stray_byte)


def describe_os_error(error: OSError) -> str:
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]


def read_limited(stream: IO[bytes], source: str) -> bytes:
    """All of a stream, unless it is too large to be one document."""
    too_large = InputError(source, f"larger than the limit of {MAX_FILE_BYTES:,} bytes")
    if stream.seekable():
        start = stream.tell()
        if stream.seek(0, io.SEEK_END) - start > MAX_FILE_BYTES:
            raise too_large
        stream.seek(start)
    data = io.BytesIO()
    while block := stream.read(1 << 20):
        data.write(block)
        if data.tell() > MAX_FILE_BYTES:
            raise too_large
    return data.getvalue()


def read_text(path: str | PathLike[str]) -> str:
    """The text of a file. Newlines and accents stay as they are, so offsets into it hold."""
    try:
        with open(path, "rb") as stream:
            return decode(read_limited(stream, str(path)), str(path))
    except OSError as error:
        raise InputError(path, describe_os_error(error)) from None


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, without the byte order mark."""
    encoding, errors = _detect_encoding(data, source)
    try:
        return data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        raise InputError(source, f"damaged {encoding.upper()}", f"byte {error.start}") from None


def stream_lines(stream: IO[bytes], source: str) -> Iterator[str]:
    """Decode like `decode`, a line at a time, with the line ends kept."""
    sample = stream.read(_SAMPLE_BYTES)
    encoding, errors = _detect_encoding(sample, source)
    rejoined = io.BufferedReader(_Rejoined(sample, stream))
    text = io.TextIOWrapper(rejoined, encoding, errors, newline="")
    number = 1
    try:
        while line := text.readline(MAX_RECORD_CHARACTERS + 1):
            if len(line) > MAX_RECORD_CHARACTERS:
                cause = f"longer than the limit of {MAX_RECORD_CHARACTERS:,} characters"
                raise InputError(source, f"{cause}; the rest was not read", f"line {number}")
            yield line
            number += 1
    except UnicodeDecodeError:
        cause = f"damaged {encoding.upper()}; the rest was not read"
        raise InputError(source, cause, f"line {number}") from None


class _Rejoined(io.RawIOBase):
    """A stream with the bytes already taken from it put back. Pipes cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(block)] = block
        return len(block)


def _detect_encoding(data: bytes, source: str) -> tuple[str, str]:
    """The codec and error handler for bytes that start a file."""
    sample = data[:_SAMPLE_BYTES]
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(sample) or "utf-8"
    start = sample.decode(encoding, "replace")
    if len(_CONTROL.findall(start)) > max(len(start) // 50, 1 if "\0" in start else 2):
        raise InputError(source, "a binary file, not text")
    if not encoding.startswith("utf-8"):
        return encoding, "strict"
    if not marked and not data.isascii():
        valid = data.decode("utf-8", "ignore")
        stray = len(data) - len(valid.encode())
        multibyte = len(valid) - len(valid.encode("ascii", "ignore"))
        if stray > max(8, len(data) // 4):
            # Western text is mostly ASCII. This is another code page, and a guess would garble it.
            cause = "binary, or text in an unknown encoding; if it is text, save it as UTF-8"
            raise InputError(source, cause)
        if stray > multibyte:
            return "cp1252", "replace"
    return encoding, _STRAY_BYTES


def _unmarked_utf16(sample: bytes) -> str | None:
    """Spaces and Latin letters leave a zero in every other byte."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 20 + 1 and min(even, odd) <= max(even, odd) // 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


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
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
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
            return None, _rows(chain(top[1:], lines), hint[1], 1, source)
        delimiter = max(_DELIMITERS, key=lambda each: _regularity(top, each))
        return None, _rows(chain(top, lines), delimiter, 0, source)
    index, delimiter, keys = min(headers, key=lambda each: (each[0], -len(each[2])))
    # With one column there is no delimiter, and a comma or a semicolon is part of the text.
    rows = _rows(
        chain(top[index + 1 :], lines), delimiter if len(keys) > 1 else "\0", index + 1, source
    )
    return keys, rows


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
    lines: Iterable[str], delimiter: str, lines_above: int, source: str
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
                if any(cell.strip() for cell in cells):
                    yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if len(taken) == 1 and taken[0].count('"') % 2 == 0:
                yield Row(number, _split(taken[0], delimiter))
            else:
                yield InputError(source, "a quoted cell is not closed properly", f"line {number}")
            again.extend(reversed(taken[1:]))
            number += 1
            taken.clear()


def protect_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unprotect_cell(text: str) -> str:
    """Undo `protect_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
