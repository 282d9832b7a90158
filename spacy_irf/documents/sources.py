"""Turn the user's arguments into files to read, each with its format."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING

from spacy_irf.charsets import check_encoding
from spacy_irf.errors import InputError
from spacy_irf.files import describe_os_error

if TYPE_CHECKING:
    from spacy_irf.documents.latex.project import Project

Inputs = str | PathLike[str] | Iterable[str | PathLike[str]]

_EXTENSIONS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".qmd", ".rmd"),
    "html": (".html", ".htm", ".xhtml"),
    "latex": (".tex", ".ltx", ".latex"),
    "docx": (".docx",),
    "pdf": (".pdf",),
    "jsonl": (".jsonl", ".ndjson"),
    "csv": (".csv", ".tsv"),
    "parquet": (".parquet",),
}
_FORMAT_OF = {extension: name for name, each in _EXTENSIONS.items() for extension in each}
INPUT_FORMATS = tuple(_EXTENSIONS)


@dataclass(frozen=True)
class Source:
    """A file, or standard input if there is no path. Without a format, the content decides."""

    name: str
    path: str | None
    format: str | None
    encoding: str | None = None
    project: "Project | None" = field(default=None, compare=False)

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return nullcontext(sys.stdin.buffer) if self.path is None else open(self.path, "rb")


def find_sources(
    inputs: Inputs, input_format: str | None = None, encoding: str | None = None
) -> Iterator[Source | InputError]:
    """The files that `inputs` name, in order, with folders opened."""
    encoding = check_encoding(encoding)
    paths = [
        os.fspath(each) for each in ([inputs] if isinstance(inputs, str | PathLike) else inputs)
    ]
    sources = [
        replace(source, encoding=encoding) if isinstance(source, Source) else source
        for source in _find(paths, input_format)
    ]
    if any(isinstance(source, Source) and source.format == "latex" for source in sources):
        from spacy_irf.documents.latex.project import group_projects

        sources = group_projects(sources, filter(os.path.isdir, paths))
    yield from sources


def _find(paths: list[str], input_format: str | None) -> Iterator[Source | InputError]:
    if input_format is not None and input_format not in INPUT_FORMATS:
        raise ValueError(f"input_format must be one of {', '.join(INPUT_FORMATS)}")
    for path in paths:
        if path == "-":
            yield Source("<stdin>", None, input_format)
        elif os.path.isdir(path):
            is_empty = True
            for source in _walk(path, input_format):
                is_empty = False
                yield source
            if is_empty:
                yield InputError(path, "the folder holds no file of a known format")
        else:
            # JSON is read only when named: in a folder it is more often settings than records.
            is_json = path.lower().endswith(".json")
            yield _source(path, input_format or ("jsonl" if is_json else _format_of(path)))


def _format_of(path: str) -> str | None:
    return _FORMAT_OF.get(Path(path).suffix.lower())


def _source(path: str, input_format: str | None) -> Source:
    # A name need not be valid UTF-8, but the id made from it is written out.
    name = os.fsencode(path).decode("utf-8", "backslashreplace")
    return Source(name, os.path.abspath(path), input_format)


def _walk(folder: str, input_format: str | None) -> Iterator[Source | InputError]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield InputError(folder, describe_os_error(error))
        return
    for entry in entries:
        # "~$" starts the lock files that Word leaves beside open documents.
        if entry.name.startswith((".", "~$")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, input_format)
        elif found := input_format or _format_of(entry.name):
            # A broken link is reported when it is opened. A pipe or a device could block for ever.
            is_broken_link = not os.path.exists(entry.path)
            if is_broken_link or entry.is_file():
                yield _source(entry.path, found)
