"""Keep a command's output from destroying a file that the command reads."""

import hashlib
import os
import shutil
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from spacy_irf.core.bundled import BUNDLED_FOLDER, BUNDLED_NAMES
from spacy_irf.documents.sources import Source, find_sources
from spacy_irf.errors import InputError

StrPath = str | os.PathLike[str]

_PIPELINE_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab")


@contextmanager
def guard_output(
    output: StrPath | None,
    inputs: Sequence[StrPath],
    *,
    input_format: str | None = None,
    glossary: StrPath | None = None,
    settings: StrPath | None = None,
    model: StrPath | None = None,
) -> Iterator[None]:
    """Refuse an output that the user also named to be read, under any name or link.

    A file in an input folder may be an earlier output or the user's own work. The block may
    replace it, and if that changes it, a warning names a copy.
    """
    if output is None or not os.path.isfile(output):
        yield
        return
    named: dict[str, Iterable[StrPath | int | None]] = {
        "an input": [_stdin() if each == "-" else each for each in inputs],
        "the glossary": [glossary],
        "the settings file": [settings],
        "part of the model": _model_files(model),
    }
    for role, files in named.items():
        if any(is_same_file(file, output) for file in files):
            raise InputError(output, f"is {role} too, and would be overwritten")

    sources = list(find_sources(inputs, input_format))
    for each in sources:
        members = each.project.members if isinstance(each, Source) and each.project else ()
        if isinstance(each, Source) and any(is_same_file(path, output) for _, path in members):
            raise InputError(output, f"is included by {each.name}, and would be overwritten")
    same = [
        Path(each.path)
        for each in sources
        if isinstance(each, Source) and each.path and is_same_file(each.path, output)
    ]
    if not same:
        yield
        return
    target = Path(output).resolve()
    if len(same) == len(sources):
        raise InputError(output, "is the only input, and would be overwritten")
    if target.stat().st_nlink > 1 and target not in map(Path.resolve, same):
        raise InputError(output, f"is a hard link to the input {same[0]}")
    with copy_if_changed(output, "lies in an input folder, so it was replaced and not read"):
        yield


def is_same_file(file: StrPath | int | None, other: StrPath | None) -> bool:
    if file is None or other is None:
        return False
    try:
        return os.path.samestat(os.stat(file), os.stat(other))
    except OSError:
        return False


def _stdin() -> int | None:
    with suppress(OSError, ValueError):
        return sys.stdin.fileno()
    return None


def _model_files(model: StrPath | None) -> Iterator[Path]:
    if model is None or model in BUNDLED_NAMES:
        parts = [BUNDLED_FOLDER]
    elif (config := Path(model, "config.cfg")).is_file():
        # Anything else in the folder, such as results, is not read.
        sections = config.read_bytes()
        parts = [
            part
            for part in Path(model).iterdir()
            if part.name in _PIPELINE_PARTS or os.fsencode(f"[components.{part.name}]") in sections
        ]
    else:
        package = find_spec(str(model)) if str(model).isidentifier() else None
        # A plain folder passes for a package too, but has no origin.
        parts = [Path(package.origin).parent] if package and package.origin else []
    for part in parts:
        yield part
        yield from part.rglob("*")


@contextmanager
def copy_if_changed(name: StrPath, cause: str) -> Iterator[None]:
    """The copy is made first, so that nothing is lost if the process is killed."""
    path = Path(name).resolve()
    before = _digest(path)
    copy = _new_file_beside(path)
    try:
        shutil.copy2(path, copy)
        yield
    finally:
        if path.is_file() and _digest(path) == before:
            copy.unlink()
        else:
            warnings.warn(f"{name}: {cause}; its earlier content is kept in {copy}", stacklevel=2)


def _new_file_beside(path: Path) -> Path:
    """Hidden, since a folder's hidden files are never read as input."""
    numbers = count(1)
    while True:
        copy = path.with_name(f".{path.name[:50]}.{next(numbers)}.bak")
        with suppress(FileExistsError):
            copy.touch(0o600, exist_ok=False)
            return copy


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
