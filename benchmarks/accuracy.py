"""Pair F1 against the peers, the hard cases, SDU-22, and the effect of the thresholds."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.page import table
from benchmarks.systems import irf_pairs, irf_pipeline, pair_finders
from scripts.assets import SDU22_FOLDERS, data_folder, fetch
from spacy_irf import InputError
from spacy_irf.corpora import read_corpus
from spacy_irf.files import read_text
from spacy_irf.pipeline.annotations import read_labels
from spacy_irf.pipeline.scoring import Counts, Pair, Tally, distinct_pairs, gold_pairs
from spacy_irf.records import LabelledText

PairSet = tuple[list[str], list[set[Pair]]]
_SDU22_SETS = ("danish", "spanish", "french", "english-legal", "english-scientific")
_RESAMPLES = 1000


@cache
def ab3p() -> PairSet:
    texts = read_corpus(fetch("bioc/Ab3P_bioc_gold.xml")).texts
    return [each.text for each in texts], [gold_pairs(each) for each in texts]


def _records(path: Path) -> list[dict]:
    return [json.loads(line) for line in read_text(path).split("\n") if line]


def _wikipedia() -> PairSet:
    records = _records(data_folder() / "wikipedia.jsonl")
    return [each["text"] for each in records], [distinct_pairs(each["pairs"]) for each in records]


@cache
def sdu22_dev(name: str) -> list[LabelledText]:
    return read_corpus(fetch(f"{SDU22_FOLDERS[name]}/dev.json")).texts


def _with_interval(rows: np.ndarray, measure: Callable[[list[int]], float]) -> str:
    """A figure from counts summed over documents, with its 95% bootstrap interval."""
    draws = np.random.default_rng(0).integers(len(rows), size=(_RESAMPLES, len(rows)))
    low, high = np.percentile([measure(rows[draw].sum(0).tolist()) for draw in draws], [2.5, 97.5])
    return f"{100 * measure(rows.sum(0).tolist()):.1f} ({100 * low:.1f}–{100 * high:.1f})"


def pair_counts(gold: Sequence[set[Pair]], found: Sequence[set[Pair]]) -> np.ndarray:
    return np.array([(len(g & f), len(f), len(g)) for g, f in zip(gold, found, strict=True)])


def pairs_table() -> str:
    sets = {}
    for name, load in (("Ab3P corpus", ab3p), ("Wikipedia", _wikipedia)):
        try:
            sets[name] = load()
        except InputError as error:
            print(f"Skipping {name}: {error}")
    hard = _records(Path("tests/data/hard_cases.jsonl"))
    rows = []
    for system, find in pair_finders().items():
        row = [system]
        for texts, gold in sets.values():
            counts = pair_counts(gold, find(texts))
            total = Counts(*counts.sum(0).tolist())
            row += [f"{100 * total.precision:.1f}", f"{100 * total.recall:.1f}"]
            row.append(_with_interval(counts, lambda sums: Counts(*sums).f1))
        found = find([case["text"] for case in hard])
        right = sum(f == distinct_pairs(c["pairs"]) for c, f in zip(hard, found, strict=True))
        rows.append([*row, f"{right} of {len(hard)}"])
    header = [column for name in sets for column in (f"{name} P", "R", "F1")]
    return table(["System", *header, "Hard cases (seen)"], rows)


def _macro_f1(sums: list[int]) -> float:
    return Tally(Counts(*sums[:3]), Counts(*sums[3:])).scores()["macro"]["f"]


def _span_counts(weights: str, name: str, **config: float) -> np.ndarray:
    texts, rows = sdu22_dev(name), []
    docs = irf_pipeline(weights, **config).pipe(each.text for each in texts)
    for gold, doc in zip(texts, docs, strict=True):
        tally = Tally()
        tally.add(gold.labels, read_labels(doc))
        rows.append(astuple(tally.acronyms) + astuple(tally.long_forms))
    return np.array(rows)


def sdu22_table() -> str:
    rows = []
    for weights in ("default", "open"):
        counts = [_span_counts(weights, name) for name in _SDU22_SETS]
        mean = np.mean([_macro_f1(each.sum(0).tolist()) for each in counts])
        cells = [_with_interval(each, _macro_f1) for each in counts]
        rows.append([f"`{weights}`", *cells, f"{100 * mean:.1f}"])
    return table(["Model", *_SDU22_SETS, "Mean"], rows)


def thresholds_table() -> str:
    texts, gold = ab3p()
    rows = []
    for threshold in (0.1, 0.3, 0.5, 0.7, 0.9, 0.97):
        nlp = irf_pipeline("default", threshold=min(threshold, 0.5), link_threshold=threshold)
        links = Counts(*pair_counts(gold, irf_pairs(nlp, texts)).sum(0).tolist())
        counts = _span_counts("default", "english-scientific", threshold=threshold)
        shorts = Counts(*counts.sum(0).tolist()[:3])
        figures = links.precision, links.recall, shorts.precision, shorts.recall
        rows.append([threshold, *(f"{100 * figure:.1f}" for figure in figures)])
    header = ["Value", "`link_threshold`: pair P", "R", "`threshold`: acronym P", "R"]
    return table(header, rows)
