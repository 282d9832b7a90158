"""Write a folder with a file for each input, and never over an input."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby
from pathlib import Path

from spacy_irf.documents.sources import Source, find_sources
from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write
from spacy_irf.tools.expand.outputs import Output
from spacy_irf.tools.output_guard import copy_if_changed, guard_output


class Mirror:
    """A folder that stands for the deepest folder that holds all the inputs."""

    def __init__(
        self,
        folder: str,
        inputs: Sequence[str],
        input_format: str | None,
        glossary: str | None,
        model: str | None,
    ) -> None:
        self._folder = Path(folder)
        self._glossary, self._model = glossary, model
        if self._folder.exists() and not self._folder.is_dir():
            raise InputError(folder, "is a file, not a folder")
        for each in filter(os.path.isdir, inputs):
            if self._folder.resolve().is_relative_to(Path(each).resolve()):
                raise InputError(folder, f"lies in the input folder {each}; name one outside it")
        paths = [Path(os.path.abspath(each)) for each in inputs]
        self._base = os.path.commonpath([each if each.is_dir() else each.parent for each in paths])
        # Such a folder is not one of outputs alone: what is in it may be the user's own work.
        self._holds_inputs = Path(self._base).resolve().is_relative_to(self._folder.resolve())
        # Why a file must not be written, by its device and inode, which hold under any name.
        self._taken: dict[tuple[int, int], str] = {}
        for source in find_sources(inputs, input_format):
            if isinstance(source, Source) and source.path:
                included = [path for _, path in source.project.members] if source.project else []
                for identity in filter(None, map(_identity, [source.path, *included])):
                    self._taken[identity] = "is an input too, and would be overwritten"

    def write(
        self,
        outputs: Iterable[Output],
        output_format: str | None,
        on_error: Callable[[InputError], None],
    ) -> None:
        """Without a format, records are written as JSONL and all else as text."""
        written: dict[str, int] = {}
        for source, group in groupby(outputs, key=lambda each: each.source):
            first = next(group)
            # Two projects may include one file, and one file may be named twice.
            if (path := os.path.abspath(source)) in written:
                if written[path] != hash(first.expansion.text):
                    cause = "two documents include it and expand it differently"
                    warnings.warn(f"{source}: {cause}; the first one's is written", stacklevel=2)
                continue
            written[path] = hash(first.expansion.text)
            is_jsonl = output_format == "jsonl" if output_format else first.is_record
            suffix = ".jsonl" if is_jsonl else ".txt" if first.document.raw is None else ""
            try:
                with self._open(source, suffix) as write:
                    write(first.as_jsonl() if is_jsonl else first.as_text())
                    for record in group if first.is_record else ():  # noqa: B031
                        write(record.as_jsonl() if is_jsonl else "\n\n" + record.expansion.text)
            except InputError as error:
                on_error(error)

    @contextmanager
    def _open(self, source: str, suffix: str) -> Iterator[Callable[[str], object]]:
        """A function that writes the file for `source`, whose name gains `suffix` if need be."""
        path = Path(os.path.abspath(source))
        if not path.is_relative_to(self._base):
            raise InputError(source, f"lies outside {self._base}, so it has no place in the output")
        name = path.name[: -len(".gz")] if path.suffix.lower() == ".gz" else path.name
        name += "" if name.lower().endswith(suffix) else suffix
        target = self._folder / path.parent.relative_to(self._base) / name
        if (identity := _identity(target)) and identity in self._taken:
            raise InputError(target, f"{self._taken[identity]}; {source} was not written")
        needs_copy = self._holds_inputs and target.is_file()
        with (
            guard_output(target, [], glossary=self._glossary, model=self._model),
            copy_if_changed(target, "was replaced") if needs_copy else nullcontext(),
            atomic_write(target) as stream,
        ):
            yield stream.write
        if identity := _identity(target):
            self._taken[identity] = f"is already the output of {source}"


def _identity(path: str | Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino
