"""Choosing a source's documents, and writing its `train` and `report` files."""

import gzip
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from scripts.open_sources import prose
from scripts.open_sources.repositories import Repository, files, repositories
from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write

Record = dict[str, Any]

_LABELLED = frozenset({"govuk", "nist", "pmc-trials"})
_MIN_CHARACTERS = 80
_BRACKETED = re.compile(r"[(（][\"“]?\w{0,3}[A-ZА-Я]\w{0,3}[A-ZА-Я][\w-]{0,6}[\"”]?[)）]")
_VERSION = re.compile(r"/versions/[^/]+/")


def part_of(source: str, identifier: str) -> str | None:
    """None for the fifth of a labelled source that is kept back from everything."""
    fifth = zlib.crc32(identifier.encode()) % 5
    if fifth == 0 and source in _LABELLED:
        return None
    return "report" if fifth == 1 else "train"


def _records(repository: Repository, archives: Path) -> Iterator[Record]:
    read = getattr(prose, repository.reader)
    for path, data in files(repository, archives):
        try:
            for fields in read(data, path):
                yield {"id": path, "lang": repository.language, **fields}
        except (ValueError, KeyError, etree.LxmlError) as error:
            cause = error.cause if isinstance(error, InputError) else repr(error)
            print(f"Skipping {repository.name}: {path}: {cause}", file=sys.stderr)


def _richness(record: Record) -> tuple[bool, float]:
    return bool(record.get("listed")), len(_BRACKETED.findall(record["text"])) / len(record["text"])


def choose(records: Iterable[Record], cap: float) -> list[Record]:
    """Up to `cap` characters, authors' labels and bracketed definitions first.

    Of a law only the latest version counts, and a repeated text counts once.
    """
    latest = {_VERSION.sub("/", r["id"]): r for r in sorted(records, key=lambda r: r["id"])}
    distinct = {r["text"]: r for r in latest.values() if len(r["text"]) >= _MIN_CHARACTERS}
    chosen = []
    for record in sorted(distinct.values(), key=_richness, reverse=True):
        if len(record["text"]) <= cap:
            cap -= len(record["text"])
            chosen.append(record)
    return sorted(chosen, key=lambda record: record["id"])


def prepare(source: str, folder: Path) -> None:
    """Write `folder/source/{train,report}.jsonl.gz`. Downloads stay in `folder/archives`."""
    records = []
    for repository in (each for each in repositories() if each.source == source):
        usable = (r for r in _records(repository, folder / "archives") if part_of(source, r["id"]))
        if not (chosen := choose(usable, repository.cap * 1e6)):
            raise InputError(repository.name, f"has no usable file that matches {repository.paths}")
        records += chosen
    for part in ("report", "train"):
        lines = (json.dumps(r) + "\n" for r in records if part_of(source, r["id"]) == part)
        with atomic_write(folder / source / f"{part}.jsonl.gz", binary=True) as stream:
            stream.write(gzip.compress("".join(lines).encode(), mtime=0))
