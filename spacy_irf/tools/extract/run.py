"""Extract the acronyms of any number of documents to a stream, a file or a folder of parts."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, nullcontext
from dataclasses import asdict
from itertools import chain
from os import PathLike
from pathlib import Path

from spacy_irf.charsets import check_encoding
from spacy_irf.core.bundled import BUNDLED_INVENTORY, BUNDLED_NAMES, BUNDLED_WEIGHTS
from spacy_irf.documents.sources import Inputs, Source, find_sources, warn_of_passed_over
from spacy_irf.documents.tabular import Fields
from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write
from spacy_irf.senses.options import SenseOptions
from spacy_irf.senses.reading import Glossary, GlossarySource, as_mapping, read_glossary
from spacy_irf.tools.extract.batches import STREAM_BATCH, Batches, BatchResult
from spacy_irf.tools.extract.formats import OUTPUT_FORMATS, Layout
from spacy_irf.tools.extract.shard_folder import SENSES, ShardFolder
from spacy_irf.tools.extract.workers import Extractor, Results, run_locally
from spacy_irf.tools.model import Model
from spacy_irf.tools.output_guard import guard_output, is_same_file

__all__ = ["extract"]

DEFAULT_SHARD_SIZE = 1000

_CHARACTERS_PER_SHARD_ITEM = 4000


def extract(
    inputs: Inputs,
    output: str | PathLike[str] | None = None,
    *,
    output_dir: str | PathLike[str] | None = None,
    output_format: str = "jsonl",
    with_text: bool = False,
    model: str | PathLike[str] | None = None,
    glossary: GlossarySource | None = None,
    resolve: bool | None = None,
    resolve_threshold: float | None = None,
    match_glossary: bool | None = None,
    ignore_case: bool | None = None,
    workers: int | None = None,
    ray_address: str | None = None,
    shard_size: int = DEFAULT_SHARD_SIZE,
    text_field: str = "text",
    id_field: str = "id",
    input_format: str | None = None,
    encoding: str | None = None,
    on_error: Callable[[InputError], None] | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> int:
    """Write acronyms to the file `output`, the resumable `output_dir`, or standard output.

    Returns how many documents this run processed; `on_progress` gets that for each batch.
    A bad file or record raises InputError. With `on_error` it goes there, and the run goes on.
    """
    if output_format not in OUTPUT_FORMATS:
        raise ValueError(f"output_format must be one of {', '.join(OUTPUT_FORMATS)}")
    if output is not None and output_dir is not None:
        raise ValueError("give output or output_dir, not both")
    if ray_address is not None and output is None and output_dir is None:
        raise ValueError("Ray prints to standard output, so give output or output_dir")
    if shard_size < 1 or (workers is not None and workers < 1):
        raise ValueError("workers and shard_size must be at least 1")
    paths = [inputs] if isinstance(inputs, str | PathLike) else list(inputs)
    passed_over: list[str] = []
    sources = list(find_sources(paths, input_format, encoding, passed_over=passed_over))
    fields = Fields(text_field, id_field)
    entries = None if glossary is None else read_glossary(glossary)
    options = SenseOptions(resolve, resolve_threshold, match_glossary, ignore_case)
    loadable = Model(_portable(model), None if entries is None else as_mapping(entries), options)
    extractor = Extractor(loadable, output_format, Layout(with_text))
    tally = _Tally(on_error, on_progress)

    def run(batches: Batches) -> "closing[Results]":
        if ray_address is None:
            return closing(run_locally(extractor, batches, workers or 1))
        from spacy_irf.tools.extract.ray_data import run_on_ray

        return closing(run_on_ray(extractor, batches, workers, ray_address))

    if output_dir is not None:
        settings = _settings(extractor, entries, fields, check_encoding(encoding), shard_size)
        suffix = OUTPUT_FORMATS[output_format].suffix
        inventory = _digest(BUNDLED_INVENTORY) if resolve else None
        weights = _bundled_digest(loadable.name)
        folder = ShardFolder(Path(output_dir), suffix, settings, weights, inventory)
        extractor.layout = Layout(with_text, folder.has_source)
        characters = max(shard_size, DEFAULT_SHARD_SIZE) * _CHARACTERS_PER_SHARD_ITEM
        if folder.is_from_first_release:
            passed_over.clear()
            found = find_sources(
                paths, input_format, encoding, passed_over=passed_over, as_first_release=True
            )
            sources = list(found)
        sources = _without(sources, folder.owns)
        warn_of_passed_over(path for path in passed_over if not folder.owns(Path(path).resolve()))
        with run(Batches(sources, fields, shard_size, characters, set(folder.finished))) as results:
            _write_parts(results, folder, extractor, tally)
    else:
        if output is not None:
            target = Path(output).resolve()
            # The guard knows only files that exist, and a missing input must still be reported.
            if any(Path(path).resolve() == target for path in paths):
                raise InputError(output, "is an input too, and would be overwritten")
            if target.is_dir():
                raise InputError(output, "is a folder; use --output-dir to write into one")
            sources = _without(sources, target.__eq__)
        warn_of_passed_over(path for path in passed_over if not is_same_file(path, output))
        guard = guard_output(
            output,
            paths,
            input_format=input_format,
            glossary=None if isinstance(glossary, Mapping) else glossary,
            model=model,
        )
        with guard, run(Batches(sources, fields, *STREAM_BATCH)) as results:
            _write_stream(results, output, extractor, tally)
    return tally.documents


class _Tally:
    def __init__(
        self,
        on_error: Callable[[InputError], None] | None,
        on_progress: Callable[[int], object] | None,
    ) -> None:
        self.documents = 0
        self._on_error = on_error
        self._on_progress = on_progress

    def add(self, documents: int, errors: list[InputError]) -> None:
        for error in errors:
            if self._on_error is None:
                raise error
            self._on_error(error)
        self.documents += documents
        if self._on_progress:
            self._on_progress(documents)


def _write_stream(
    results: Iterable[BatchResult],
    output: str | PathLike[str] | None,
    extractor: Extractor,
    tally: _Tally,
) -> None:
    def read_chunks() -> Iterator[bytes]:
        for result in results:
            tally.add(result.documents, result.errors)
            if result.documents:
                yield result.data

    chunks = read_chunks()
    first = next(chunks, None)
    if first is None:
        # Nothing could be read. A mistyped input must not wipe out an earlier result.
        return
    sys.stdout.flush()
    target = nullcontext(sys.stdout.buffer) if output is None else atomic_write(output, binary=True)
    with target as stream:
        join = OUTPUT_FORMATS[extractor.output_format].join
        join(chain([first], chunks), stream, extractor.layout)


def _write_parts(
    results: Iterable[BatchResult], folder: ShardFolder, extractor: Extractor, tally: _Tally
) -> None:
    join = OUTPUT_FORMATS[extractor.output_format].join
    parts = 0
    for result in results:
        parts += 1
        if result.number in folder.finished:
            tally.add(0, folder.recall_errors(result))
            continue
        # A batch of errors alone leaves no part, so a mistyped input does not spoil the folder.
        if result.documents:
            with folder.write_part(result) as stream:
                join([result.data], stream, extractor.layout)
        tally.add(result.documents, result.errors)
    folder.finish(parts)


def _without(
    sources: list[Source | InputError], is_output: Callable[[Path], bool]
) -> list[Source | InputError]:
    return [
        source
        for source in sources
        if isinstance(source, InputError)
        or not (source.path and is_output(Path(source.path).resolve()))
    ]


def _portable(model: str | PathLike[str] | None) -> str | None:
    """A model's name or absolute path. Ray's workers have another working directory."""
    if model is None or model in BUNDLED_NAMES:
        return None if model is None else str(model)
    return os.path.abspath(model) if os.path.isdir(model) else os.fspath(model)


def _settings(
    extractor: Extractor,
    glossary: Glossary | None,
    fields: Fields,
    encoding: str | None,
    shard_size: int,
) -> dict[str, object]:
    """What must stay the same for two runs' parts to belong together, by option."""
    model = extractor.model
    first_senses = {short: senses[0].long for short, senses in (glossary or {}).items()}
    # Only in a saved pipeline does switching an option off differ from not giving it.
    is_bundled = model.name is None or model.name in BUNDLED_NAMES
    options = {
        f"--{name.replace('_', '-')}": None if value is False and is_bundled else value
        for name, value in asdict(model.options).items()
    }
    return {
        "--model": _fingerprint(model.name or "default"),
        "--glossary": glossary and _json_digest(first_senses),
        SENSES: glossary and _json_digest(model.glossary),
        **options,
        "--format": extractor.output_format,
        "--with-text": extractor.layout.with_text,
        "--text-field": fields.text,
        "--id-field": fields.id,
        "--encoding": encoding,
        "--shard-size": shard_size,
    }


def _json_digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _bundled_digest(model: str | None) -> str | None:
    if model is not None and model not in BUNDLED_NAMES:
        return None
    return _digest(BUNDLED_WEIGHTS)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _fingerprint(model: str) -> str:
    """A pipeline's folder is known by its content, since training again overwrites it."""
    if not (os.path.isabs(model) and Path(model, "config.cfg").is_file()):
        return model
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, Path(model).rglob("*"))):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
