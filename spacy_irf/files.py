"""Reading text files, and writing files whole or not at all."""

import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any

from spacy_irf.charsets import decode
from spacy_irf.errors import InputError

MAX_FILE_BYTES = 250_000_000
UNFINISHED_SUFFIX = ".unfinished"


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


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    """The text of a file. Newlines and accents stay as they are, so offsets into it hold."""
    try:
        with open(path, "rb") as stream:
            return decode(read_limited(stream, str(path)), str(path), encoding)
    except OSError as error:
        raise InputError(path, describe_os_error(error)) from None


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
