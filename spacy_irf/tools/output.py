"""Write results without harm: whole files or none, and no control over the terminal."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any

UNFINISHED_SUFFIX = ".unfinished"

# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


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


def for_terminal(text: str) -> str:
    """One line that a terminal only displays: control characters are spelled out."""
    return _UNSAFE.sub(_spell_out, re.sub(r"\r\n|[\t\n\r]", " ", text))


def _spell_out(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode("ascii")
