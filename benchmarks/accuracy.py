"""Pair F1 against the peers, the seen cases, SDU-22, and the effect of the thresholds."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.page import table
from benchmarks.systems import (
    RELEASE,
    Mention,
    available,
    defined_pairs,
    find,
    irf_mentions,
    irf_pipeline,
)
from scripts.assets import SDU22_FOLDERS, data_folder, fetch
from spacy_irf import InputError
from spacy_irf.corpora import read_corpus
from spacy_irf.files import read_text
from spacy_irf.pipeline.annotations import read_labels
from spacy_irf.pipeline.scoring import Counts, Pair, Tally, distinct_pairs, gold_pairs
from spacy_irf.records import Acronym, LabelledText

PairSet = tuple[tuple[str, ...], list[set[Pair]]]
_SDU22_SETS = ("danish", "spanish", "french", "english-legal", "english-scientific")
_PEERS = RELEASE, "pyab3p", "abbreviation-extractor", "scispaCy"
_CASES = {"Hard cases": "hard_cases.jsonl", "Sentences": "sentences.jsonl"}
_RESAMPLES = 1000


@cache
def ab3p() -> PairSet:
    texts = read_corpus(fetch("bioc/Ab3P_bioc_gold.xml")).texts
    return tuple(each.text for each in texts), [gold_pairs(each) for each in texts]


def _records(path: Path) -> list[dict]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def _texts(records: list[dict]) -> tuple[str, ...]:
    return tuple(each["text"] for each in records)


def wikipedia_records() -> list[dict]:
    return _records(data_folder() / "wikipedia.jsonl")


def _wikipedia() -> PairSet:
    records = wikipedia_records()
    return _texts(records), [distinct_pairs(each["pairs"]) for each in records]


@cache
def sdu22_dev(name: str) -> list[LabelledText]:
    return read_corpus(fetch(f"{SDU22_FOLDERS[name]}/dev.json")).texts


def _with_interval(rows: np.ndarray, measure: Callable[[list[int]], float]) -> str:
    """A figure from counts summed over documents, with its 95% bootstrap interval."""
    draws = np.random.default_rng(0).integers(len(rows), size=(_RESAMPLES, len(rows)))
    low, high = np.percentile([measure(rows[draw].sum(0).tolist()) for draw in draws], [2.5, 97.5])
    return f"{100 * measure(rows.sum(0).tolist()):.1f} ({100 * low:.1f}–{100 * high:.1f})"


def pair_counts(
    gold: Sequence[set[Pair]], found: Iterable[Iterable[Mention | Acronym]]
) -> np.ndarray:
    pairs = zip(gold, map(defined_pairs, found), strict=True)
    return np.array([(len(g & f), len(f), len(g)) for g, f in pairs])


def pairs_table() -> str:
    sets = {}
    for name, load in (("Ab3P corpus", ab3p), ("Wikipedia", _wikipedia)):
        try:
            sets[name] = load()
        except InputError as error:
            print(f"Skipping {name}: {error}")
    rows = []
    for system in available(*_PEERS):
        row = [system]
        for texts, gold in sets.values():
            counts = pair_counts(gold, find(system, texts))
            total = Counts(*counts.sum(0).tolist())
            row += [f"{100 * total.precision:.1f}", f"{100 * total.recall:.1f}"]
            row.append(_with_interval(counts, lambda sums: Counts(*sums).f1))
        rows.append(row)
    return table(["System", *(cell for name in sets for cell in (f"{name} P", "R", "F1"))], rows)


def is_wholly_right(case: dict, found: Sequence[Mention]) -> bool:
    if any(each.short in case.get("not_acronyms", ()) for each in found):
        return False
    return defined_pairs(found) == distinct_pairs(case["pairs"])


def cases_table() -> str:
    rows = [[system] for system in available(*_PEERS)]
    for name in _CASES.values():
        cases = _records(Path("tests/data", name))
        for row in rows:
            right = sum(map(is_wholly_right, cases, find(row[0], _texts(cases))))
            row.append(f"{right} of {len(cases)}")
    return table(["System", *(f"{name} (seen)" for name in _CASES)], rows)


def _macro_f1(sums: list[int]) -> float:
    return Tally(Counts(*sums[:3]), Counts(*sums[3:])).scores()["macro"]["f"]


def _span_counts(name: str, **config: float) -> np.ndarray:
    texts, rows = sdu22_dev(name), []
    # Through spaCy, since the score also counts long forms that have no acronym.
    docs = irf_pipeline(**config).pipe(each.text for each in texts)
    for gold, doc in zip(texts, docs, strict=True):
        tally = Tally()
        tally.add(gold.labels, read_labels(doc))
        rows.append(astuple(tally.acronyms) + astuple(tally.long_forms))
    return np.array(rows)


def sdu22_table() -> str:
    counts = [_span_counts(name) for name in _SDU22_SETS]
    mean = np.mean([_macro_f1(each.sum(0).tolist()) for each in counts])
    cells = [_with_interval(each, _macro_f1) for each in counts]
    return table([*_SDU22_SETS, "Mean"], [[*cells, f"{100 * mean:.1f}"]])


def thresholds_table() -> str:
    texts, gold = ab3p()
    rows = []
    for threshold in (0.1, 0.3, 0.5, 0.7, 0.9, 0.97):
        found = irf_mentions(texts, threshold=min(threshold, 0.5), link_threshold=threshold)
        links = Counts(*pair_counts(gold, found).sum(0).tolist())
        counts = _span_counts("english-scientific", threshold=threshold)
        shorts = Counts(*counts.sum(0).tolist()[:3])
        figures = links.precision, links.recall, shorts.precision, shorts.recall
        rows.append([threshold, *(f"{100 * figure:.1f}" for figure in figures)])
    header = ["Value", "`link_threshold`: pair P", "R", "`threshold`: acronym P", "R"]
    return table(header, rows)
