"""Reading text files, and writing files whole or not at all."""

import codecs
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any

from spacy_irf.errors import InputError

MAX_FILE_BYTES = 250_000_000
MAX_RECORD_CHARACTERS = 50_000_000
UNFINISHED_SUFFIX = ".unfinished"

_SAMPLE_BYTES = 65_536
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


@contextmanager
def atomic_write(path: str | PathLike[str], *, binary: bool = False) -> Iterator[IO[Any]]:
    """Open a file that replaces `path` only once it is complete and on disk.

    Text is UTF-8 with newlines untranslated. Missing folders are made.
    """
    options: dict[str, Any] = {} if binary else {"encoding": "utf-8", "newline": ""}
    kind = "b" if binary else "t"
    if Path(path).exists() and not Path(path).is_file():
        # A pipe or a device is written to, never replaced. A folder fails here, before any work.
        with open(path, "w" + kind, **options) as stream:
            yield stream
        return
    target = Path(path).resolve()
    unfinished = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}{UNFINISHED_SUFFIX}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(unfinished, "x" + kind, **options) as stream:
            if target.exists():
                shutil.copymode(target, unfinished)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(unfinished, target)
    except OSError as error:
        if error.errno and error.filename in (None, str(unfinished)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        if unfinished.exists():
            unfinished.unlink()
