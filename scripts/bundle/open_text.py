"""The openly licensed documents that the model and the inventory learn from."""

import gzip
import json
import os
import zlib
from dataclasses import dataclass, field

from scripts.assets import data_folder
from scripts.open_sources.preparation import prepare
from spacy_irf.errors import InputError
from spacy_irf.records import Extent

SOURCES = (
    "arxiv",
    "ch-law",
    "cuad",
    "eu-lu-law",
    "govuk",
    "ms-docs",
    "nist",
    "pmc-trials",
    "uk-hmrc",
    "us-crs-gao",
    "uy-law",
)
_CHOOSE_ONE_IN = 12


@dataclass(eq=False)
class OpenDocument:
    source: str
    id: str
    language: str
    text: str
    # From the document's authors or editors: its list of abbreviations, and marked mentions.
    listed: list[tuple[str, str]] = field(default_factory=list)
    marked: list[Extent] = field(default_factory=list)

    @property
    def is_for_choosing(self) -> bool:
        """A slice of the training part that nothing learns from, so that settings can be tuned."""
        return zlib.crc32(self.id.encode()) // 5 % _CHOOSE_ONE_IN == 0


def read_source(source: str, part: str = "train") -> list[OpenDocument]:
    """The `report` part is for reported figures only."""
    path = data_folder() / "open" / source / f"{part}.jsonl.gz"
    if not path.is_file():
        if os.environ.get("IRF_DATA"):
            raise InputError(
                path, "not found under IRF_DATA; add it, or unset IRF_DATA to download"
            )
        prepare(source, data_folder() / "open")
    with gzip.open(path) as lines:
        return [
            OpenDocument(
                source,
                record["id"],
                record["lang"],
                record["text"],
                [(short, long) for short, long in record.get("listed", ())],
                [(start, end) for start, end in record.get("abbr_spans", ())],
            )
            for record in map(json.loads, lines)
        ]
