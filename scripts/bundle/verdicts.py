"""Our model-labelled verdicts on what the rules cannot settle, in assets/labels.

A site is named by a hash of its paragraph and offsets in it, so that no corpus is quoted.
"""

import csv
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from scripts.bundle.open_text import OpenDocument
from scripts.bundle.rules import Verdict
from spacy_irf.records import Extent

FOLDER = Path("assets/labels")
PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")


class Site(NamedTuple):
    """A short form that may be defined where it stands."""

    extent: Extent
    is_acronym: bool
    long_form: Extent | None


def _rows(name: str) -> Iterator[dict[str, str]]:
    with open(FOLDER / name, encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines, delimiter="\t")


def string_verdicts() -> dict[str, Verdict]:
    return {row["string"]: Verdict(row["acronym"]) for row in _rows("strings.tsv")}


def labelled_meanings() -> dict[tuple[str, str, str], str]:
    """By source, document and acronym. Empty where the string has no long form there."""
    rows = _rows("meanings.tsv")
    return {(row["source"], row["document"], row["short"]): row["long"] for row in rows}


def paragraph_key(paragraph: str) -> str:
    return hashlib.sha256(paragraph.encode()).hexdigest()[:12]


def _site(row: dict[str, str], base: int) -> Site:
    def extent(name: str) -> Extent:
        start, end = row[name].split(":")
        return base + int(start), base + int(end)

    return Site(extent("short"), row["acronym"] == "yes", extent("long") if row["long"] else None)


def find_sites(documents: Iterable[OpenDocument]) -> dict[OpenDocument, list[Site]]:
    """A paragraph that several documents repeat counts in the first."""
    rows = defaultdict(list)
    for row in _rows("sites.tsv"):
        rows[row["paragraph"]].append(row)
    sites = defaultdict(list)
    for document in documents:
        for paragraph in PARAGRAPH.finditer(document.text):
            for row in rows.pop(paragraph_key(paragraph[0]), ()):
                sites[document].append(_site(row, paragraph.start()))
    return dict(sites)
