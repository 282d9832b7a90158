"""The senses that come with the package, in a zip file that is unpacked a little at a time."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

from spacy_irf.core.bundled import BUNDLED_INVENTORY
from spacy_irf.core.letters import mention_key
from spacy_irf.core.lexicon import hashed
from spacy_irf.errors import InputError
from spacy_irf.senses.background import Background
from spacy_irf.senses.sense import Sense
from spacy_irf.senses.word_vectors import WordVectors

FORMAT_VERSION = 1
_SHELVES = 512


def lookup_key(short: str) -> str:
    """Texts differ in an acronym's capitals (iSCSI, ISCSI), so the chooser weighs them."""
    return mention_key(short).upper()


def _shelf_name(key: str) -> str:
    return f"senses/{hashed(key) % _SHELVES}.tsv"


def _to_row(sense: Sense) -> list[object]:
    by_count = defaultdict(list)
    for word, count in sense.context.items():
        by_count[count].append(word)
    context = {count: " ".join(sorted(words)) for count, words in sorted(by_count.items())}
    known = [sense.language, sense.subject, sense.rank, sense.origins]
    return [sense.short, sense.long, sense.documents, context, *known]


def _from_row(row: list[Any]) -> Sense:
    short, long, documents, by_count, language, subject, rank, origins = row
    context = {word: int(count) for count, words in by_count.items() for word in words.split()}
    return Sense(short, long, documents, context, language, subject, rank, tuple(origins))


def pack(senses: Iterable[Sense], background: Background, chooser: Mapping[str, Any]) -> bytes:
    """Each line of a shelf is a key, a tab, and its senses as JSON."""

    def dump(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    rows, well_known = defaultdict(list), set()
    for sense in senses:
        rows[lookup_key(sense.short)].append(_to_row(sense))
        if sense.rank == 1:
            well_known.add(mention_key(sense.short))
    files = defaultdict[str, str](str)
    for key in sorted(rows):
        files[_shelf_name(key)] += f"{key}\t{dump(rows[key])}\n"
    files["about.json"] = dump({"version": FORMAT_VERSION, "well_known": sorted(well_known)})
    tables = {each.name: getattr(background, each.name) for each in fields(background)}
    files["background.json"] = dump(tables | {"vectors": background.vectors.words})
    files["chooser.json"] = dump(chooser)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in sorted(files.items()):
            # A ZipInfo has a fixed date, so that equal contents give equal bytes.
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)
        archive.writestr(zipfile.ZipInfo("vectors.bin"), background.vectors.table.tobytes())
    return packed.getvalue()


class Inventory:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.well_known = frozenset(self._json("about")["well_known"])
        self._shelf = cache(self._read_shelf)
        self._senses = lru_cache(4096)(self._read_senses)

    def _json(self, name: str) -> Any:
        return json.loads(self._archive.read(f"{name}.json"))

    @cached_property
    def background(self) -> Background:
        tables = self._json("background")
        words = tables.pop("vectors")
        table = np.frombuffer(self._archive.read("vectors.bin"), np.int8).reshape(len(words), -1)
        return Background(**tables, vectors=WordVectors(words, table))

    @cached_property
    def chooser(self) -> dict[str, Any]:
        return self._json("chooser")

    def _read_shelf(self, name: str) -> dict[bytes, bytes]:
        lines = self._archive.read(name).split(b"\n") if name in self._archive.NameToInfo else []
        return {key: row for key, _, row in (line.partition(b"\t") for line in lines) if row}

    def _read_senses(self, key: str) -> tuple[Sense, ...]:
        rows = self._shelf(_shelf_name(key)).get(key.encode("utf-8", "replace"), b"[]")
        return tuple(map(_from_row, json.loads(rows)))

    def senses(self, short: str) -> tuple[Sense, ...]:
        return self._senses(lookup_key(short))


@cache
def bundled_inventory() -> Inventory:
    try:
        return Inventory(BUNDLED_INVENTORY.read_bytes())
    except (OSError, zipfile.BadZipFile) as error:
        cause = "the bundled inventory is missing or damaged; reinstall spacy-irf"
        raise InputError(BUNDLED_INVENTORY, cause) from error


def is_well_known(short: str) -> bool:
    """Whether any educated reader knows the acronym."""
    return mention_key(short) in bundled_inventory().well_known
