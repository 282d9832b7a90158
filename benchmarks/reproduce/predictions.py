"""Predictions in the shared task's format, without the text: making, storing and scoring them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np
from spacy.language import Language

from benchmarks.reproduce.grid import CORPORA, check_name
from scripts.assets import SDU22_FOLDERS, fetch
from spacy_irf.corpora import read_corpus
from spacy_irf.corpora.corpus import Corpus, json_records
from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write, read_text
from spacy_irf.pipeline.annotations import read_labels
from spacy_irf.pipeline.scoring import Counts, Tally
from spacy_irf.records import LabelledText, Labels

PREDICTIONS = Path("benchmarks/predictions")
_RESAMPLES = 2000

# By the text's ID.
Found = Mapping[str, Labels]


def read_part(corpus: str, part: str) -> list[LabelledText]:
    check_name(corpus, CORPORA)
    return read_corpus(fetch(f"{SDU22_FOLDERS[corpus]}/{part}.json"), "sdu22").texts


def predict(nlp: Language, texts: Sequence[LabelledText]) -> Found:
    docs = nlp.pipe(each.text for each in texts)
    return {each.id: read_labels(doc) for each, doc in zip(texts, docs, strict=True)}


def stored_path(system: str, corpus: str) -> Path:
    return PREDICTIONS / system / f"{corpus}.json"


def write_predictions(path: Path, found: Found) -> None:
    records = (
        {"ID": name, "acronyms": sorted(labels.acronyms), "long-forms": sorted(labels.long_forms)}
        for name, labels in found.items()
    )
    lines = (json.dumps(record, separators=(",", ":")) for record in records)
    with atomic_write(path) as stream:
        stream.write("[\n" + ",\n".join(lines) + "\n]\n")


def read_predictions(path: Path, gold: Sequence[LabelledText]) -> Found:
    """The file must answer for each of the gold texts, once."""
    texts, checker = {each.id: each.text for each in gold}, Corpus(str(path))
    found = {}
    for place, record in json_records(read_text(path), str(path)):
        name = str(record.get("ID"))
        if name in found or name not in texts:
            raise InputError(path, f"the ID {name} is repeated, or not in this corpus", place)
        acronyms, long_forms = (
            [
                checker.extent(each, texts[name], place)
                for each in checker.list_of(record, key, place)
            ]
            for key in ("acronyms", "long-forms")
        )
        found[name] = Labels(acronyms, long_forms)
    if len(found) < len(texts):
        raise InputError(path, f"has predictions for {len(found)} of the {len(texts)} texts")
    return found


def _tally(gold: Sequence[LabelledText], found: Found) -> Tally:
    tally = Tally()
    for each in gold:
        tally.add(each.labels, found[each.id])
    return tally


def score(gold: Sequence[LabelledText], found: Found) -> dict[str, dict[str, float]]:
    """P, R and F1 under `macro`, `acronyms` and `long_forms`. The shared task has no links."""
    return {part: each for part, each in _tally(gold, found).scores().items() if part != "links"}


def bootstrap_interval(gold: Sequence[LabelledText], found: Found) -> list[float]:
    """The central 95% of macro F1 when the texts are drawn again with replacement."""
    tallies = (_tally([each], found) for each in gold)
    counts = np.array([[astuple(each.acronyms), astuple(each.long_forms)] for each in tallies])
    generator = np.random.default_rng(0)
    scores = []
    for _ in range(_RESAMPLES):
        acronyms, long_forms = generator.choice(counts, len(counts)).sum(0).tolist()
        scores.append(Tally(Counts(*acronyms), Counts(*long_forms)).scores()["macro"]["f"])
    return np.quantile(scores, [0.025, 0.975]).tolist()
