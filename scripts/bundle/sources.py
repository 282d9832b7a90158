"""Which data the model may learn from. All of it allows commercial use, without share-alike."""

from collections import defaultdict
from pathlib import Path

from scripts.assets import fetch, fetch_all
from scripts.bundle.open_text import SOURCES, OpenDocument, read_source
from scripts.common_knowledge import common_knowledge
from scripts.convert import hold_out
from scripts.public_lists import public_lists
from spacy_irf.corpora import read_corpus
from spacy_irf.files import read_text
from spacy_irf.records import LabelledText


def abstracts() -> tuple[list[LabelledText], list[LabelledText]]:
    """BIOADI, to train on and to choose with."""
    return hold_out(read_corpus(fetch("bioc/bioadi_bioc_gold.xml")).texts, 0.15)


def papers(part: str) -> list[Path]:
    """CRAFT papers to `train` on, to `choose` with, or kept for `report`ed figures."""
    parts = defaultdict(list)
    for number, path in enumerate(fetch_all("text/craft/")):
        parts[{0: "report", 5: "choose"}.get(number % 10, "train")].append(path)
    return parts[part]


def documents() -> list[OpenDocument]:
    craft = [OpenDocument("craft", path.name, "en", read_text(path)) for path in papers("train")]
    return [document for source in SOURCES for document in read_source(source)] + craft


def listed_pairs() -> list[tuple[str, str]]:
    public = [(entry.short, entry.long) for entry in public_lists()]
    return public + [(entry.short, entry.long) for entry in common_knowledge()]
