"""Turning bytes into text. The user names the encoding, or else chardet does."""

import codecs
import io
import re
import warnings
from collections.abc import Iterator
from typing import IO

from spacy_irf.errors import InputError

# What is parsed in one piece: a marked-up file, a line of records, a JSON array, a glossary.
MAX_SOURCE_CHARACTERS = 50_000_000

# Each further candidate is one more way to misread a short Western text.
_CANDIDATES = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1250
    cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 koi8-r gb18030 big5hkscs cp932 euc-jp cp949
    """.split()  # noqa: SIM905
_HEAD_BYTES = 256
_BLOCK_BYTES = 1 << 16
_CONTEXT_BYTES = 64
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_HIDE_CONTROLS = bytes.maketrans(bytes(range(1, 32)), b" " * 31)
# Right and wrong guesses on a line of text both score below this.
_SURE = 0.5
# A word of another script, or an accent in UTF-8.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}|[\xc2\xc3][\x80-\xbf]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_ADVICE = "name the right encoding with --encoding, or save it as UTF-8"


def check_encoding(encoding: str | None) -> str | None:
    """The codec's own name, so that two spellings of it are equal."""
    if encoding is None:
        return None
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        examples = "utf-8, windows-1250 or gbk"
        raise ValueError(f"unknown encoding {encoding!r}; give one such as {examples}") from None
    return codecs.lookup(encoding).name


def decode(
    data: bytes, source: str, encoding: str | None = None, *, declared: str | None = None
) -> str:
    """The text, without a byte order mark. Markup may declare any encoding, however rare."""
    name = encoding or _detect(data, source, declared)
    try:
        text = data.decode(name)
    except UnicodeError as error:
        place = f"byte {error.start}" if isinstance(error, UnicodeDecodeError) else None
        raise InputError(source, _undecodable(name, encoding), place) from None
    if encoding:
        _check_fit(data, text, source, encoding)
    return text.removeprefix("\ufeff")


def stream_lines(stream: IO[bytes], source: str, encoding: str | None = None) -> Iterator[str]:
    """Lines with their ends kept. Pass each to `check_decoded`: a bad byte costs one record."""
    number, length = 1, 0
    unfinished: list[str] = []
    try:
        for block in decoded_blocks(stream, source, encoding):
            for piece in io.StringIO(block, newline=""):
                if unfinished and unfinished[-1].endswith("\r") and piece != "\n":
                    yield "".join(unfinished)
                    number, length, unfinished = number + 1, 0, []
                unfinished.append(piece)
                length += len(piece)
                if length > MAX_SOURCE_CHARACTERS:
                    cause = f"longer than the limit of {MAX_SOURCE_CHARACTERS:,} characters"
                    raise InputError(source, f"{cause}; the rest was not read", f"line {number}")
                if piece.endswith("\n"):
                    yield "".join(unfinished)
                    number, length, unfinished = number + 1, 0, []
    except UnicodeError as error:
        raise InputError(source, f"{error}; the rest was not read", f"line {number}") from None
    if unfinished:
        yield "".join(unfinished)


def check_decoded(text: str, source: str, place: str) -> None:
    if not text.isascii() and _UNDECODED.search(text):
        raise InputError(source, f"a byte does not fit the file's encoding; {_ADVICE}", place)


def decoded_blocks(stream: IO[bytes], source: str, encoding: str | None) -> Iterator[str]:
    """An ASCII start tells little, so the first block that is not ASCII has the last word."""
    name, head, is_settled = "", b"", encoding is not None
    while block := stream.read(_BLOCK_BYTES):
        if not is_settled and not block.isascii():
            block += stream.read(_BLOCK_BYTES)
            name, is_settled = "", True
        if not name:
            name = encoding or _detect(head + block, source)
            decoder = codecs.getincrementaldecoder(name)("surrogateescape")
        try:
            text = decoder.decode(block)
        except UnicodeError:
            raise UnicodeError(_undecodable(name, encoding)) from None
        if not head:
            if encoding:
                _check_fit(block, text, source, encoding)
            head, text = block[:_HEAD_BYTES], text.removeprefix("\ufeff")
        yield text
    try:
        yield decoder.decode(b"", final=True) if name else ""
    except UnicodeError:
        raise UnicodeError(_undecodable(name, encoding)) from None


def _detect(data: bytes, source: str, declared: str | None = None) -> str:
    import chardet  # Late, since `--help` and pipelines in memory need none of it.

    # chardet takes a declaration's word unless the bytes belie it, as a page saved again may.
    declaration = f'<?xml version="1.0" encoding="{declared}"?>'.encode() if declared else b""
    guess = chardet.detect(
        declaration + _evidence(data, _HEAD_BYTES),
        max_bytes=len(declaration) + len(data) + 1,
        include_encodings=None if declared else _CANDIDATES,
        prefer_superset=True,
        compat_names=False,
    )
    name = guess["encoding"]
    if name is None:
        raise InputError(source, "a binary file, not text")
    is_unsure = guess["confidence"] < _SURE and not name.startswith("utf") and not data.isascii()
    if is_unsure and (name != "cp1252" or _NOT_WESTERN.search(data)):
        cause = f"read as {name}, which is a guess; if letters come out wrong, {_ADVICE}"
        warnings.warn(f"{source}: {cause}", UnicodeWarning, stacklevel=2)
    return name


def _evidence(data: bytes, head: int) -> bytes:
    """chardet weighs only 16 KB, which a long ASCII start would use up without telling it a thing.

    It also calls ASCII binary for its colour codes, or the control characters of text from a PDF.
    """
    if data.isascii():
        # Beside zeros, they may be the halves of Cyrillic or Arabic letters in UTF-16.
        return data[:head] if 0 in data[:head] else data[:head].translate(_HIDE_CONTROLS)
    first = next(_NOT_ASCII.finditer(data)).start()
    # A multiple of four keeps UTF-16 and UTF-32 in step.
    return data[:head] + data[max(head, first // 4 * 4 - _CONTEXT_BYTES) :]


def _check_fit(data: bytes, text: str, source: str, encoding: str) -> None:
    """A code page decodes almost anything, even UTF-16, pictures and UTF-8's byte order mark."""
    start = text[:_HEAD_BYTES]
    is_marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if start.count("\0") > len(start) // 20 + 1 or (is_marked and not encoding.startswith("utf")):
        raise InputError(source, _undecodable(encoding, encoding))


def _undecodable(name: str, encoding: str | None) -> str:
    cause = f"not {name} text" if encoding else f"damaged {name.upper()}, or another encoding"
    return f"{cause}; {_ADVICE}"
