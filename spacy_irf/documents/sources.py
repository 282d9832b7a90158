"""Turn the user's arguments into files to read, each with its format."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import IO, TYPE_CHECKING

from spacy_irf.charsets import check_encoding
from spacy_irf.documents import formats
from spacy_irf.documents.unpacking import unpack
from spacy_irf.errors import InputError
from spacy_irf.files import describe_os_error

if TYPE_CHECKING:
    from spacy_irf.documents.latex.project import Project

Inputs = str | PathLike[str] | Iterable[str | PathLike[str]]

_KINDS_NAMED = 6


@dataclass(frozen=True)
class Source:
    """A file, or standard input if there is no path. Without a format, the content decides."""

    name: str
    path: str | None
    format: str | None
    encoding: str | None = None
    project: "Project | None" = field(default=None, compare=False)
    # Read as release 0.1.0 did, which unpacked nothing and knew fewer formats.
    as_first_release: bool = False

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return nullcontext(sys.stdin.buffer) if self.path is None else open(self.path, "rb")


def find_sources(
    inputs: Inputs,
    input_format: str | None = None,
    encoding: str | None = None,
    *,
    passed_over: list[str] | None = None,
    as_first_release: bool = False,
) -> Iterator[Source | InputError]:
    """The files that `inputs` name, in order, with folders opened.

    The paths of a folder's visible files of no known format are added to `passed_over`.
    """
    encoding = check_encoding(encoding)
    if input_format is not None and input_format not in formats.INPUT_FORMATS:
        raise ValueError(f"input_format must be one of {', '.join(formats.INPUT_FORMATS)}")
    paths = [
        os.fspath(each) for each in ([inputs] if isinstance(inputs, str | PathLike) else inputs)
    ]
    finder = _Finder(input_format, encoding, as_first_release)
    sources = [source for path in paths for source in finder.find(path)]
    if passed_over is not None:
        passed_over += finder.passed_over
    has_latex = any(isinstance(source, Source) and source.format == "latex" for source in sources)
    if has_latex and not as_first_release:
        from spacy_irf.documents.latex.project import group_projects

        sources = group_projects(sources, filter(os.path.isdir, paths))
    yield from sources


def warn_of_passed_over(paths: Iterable[str]) -> None:
    kinds = Counter(formats.extension(path)[:20] or "without an extension" for path in paths)
    if total := kinds.total():
        named = kinds.most_common(_KINDS_NAMED)
        counts = [f"{count:,} {kind}" for kind, count in named]
        if others := total - sum(count for _, count in named):
            counts.append(f"{others:,} more")
        files = "1 file" if total == 1 else f"{total:,} files"
        warnings.warn(f"passed over {files} of no known format: {', '.join(counts)}", stacklevel=2)


@dataclass
class _Finder:
    input_format: str | None
    encoding: str | None
    as_first_release: bool
    passed_over: list[str] = field(default_factory=list)

    def find(self, path: str) -> Iterator[Source | InputError]:
        if path == "-":
            yield replace(self._source("<stdin>", self.input_format), path=None)
        elif os.path.isdir(path):
            sources = self._in_folder(path)
            yield next(sources, InputError(path, "the folder holds no file of a known format"))
            yield from sources
        else:
            yield self._source(path, self._format_of(path, is_named=True))

    def _in_folder(self, folder: str) -> Iterator[Source | InputError]:
        for path in _walk(folder):
            if isinstance(path, InputError):
                yield path
                continue
            found = self._format_of(path, is_named=False)
            if found or (not self.as_first_release and _is_document(path)):
                yield self._source(path, found)
            else:
                self.passed_over.append(path)

    def _format_of(self, path: str, *, is_named: bool) -> str | None:
        if self.as_first_release:
            return self.input_format or formats.first_format_by_name(path, is_named=is_named)
        return self.input_format or formats.format_by_name(path)

    def _source(self, path: str, input_format: str | None) -> Source:
        # A name need not be valid UTF-8, but the id made from it is written out.
        name = os.fsencode(path).decode("utf-8", "backslashreplace")
        path = os.path.abspath(path)
        return Source(name, path, input_format, self.encoding, None, self.as_first_release)


def _is_document(path: str) -> bool:
    """Whether an XML or JSON file in a folder is of a kind that has a reader."""
    if formats.extension(path) not in formats.AMBIGUOUS_EXTENSIONS:
        return False
    try:
        with open(path, "rb") as stream:
            return formats.structured_format(unpack(stream, path)[0]) is not None
    except InputError:
        # A damaged download is reported when it is read.
        return True
    except OSError:
        return False


def _walk(folder: str) -> Iterator[str | InputError]:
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
            yield from _walk(entry.path)
        # A broken link is reported when it is opened. A pipe or a device could block for ever.
        elif not os.path.exists(entry.path) or entry.is_file():
            yield entry.path
