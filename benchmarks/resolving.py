"""What `resolve` says that undefined acronyms mean, against its baselines."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.accuracy import wikipedia_records
from benchmarks.listed import SOURCES, report_documents
from benchmarks.page import table
from benchmarks.systems import OURS, RELEASE, available, find
from scripts.meanings import answers, score_every_acronym, score_listed
from spacy_irf import Acronym, Finder, InputError
from spacy_irf.files import atomic_write
from spacy_irf.pipeline.scoring import Counts
from spacy_irf.senses.candidates import Chooser, Question
from spacy_irf.senses.resolver import DEFAULT_THRESHOLD

Answers = dict[str, str]
Score = Callable[[Sequence[Answers]], Counts]
_WIKIPEDIA = "Wikipedia"
_THRESHOLDS = (0.01, 0.3, DEFAULT_THRESHOLD, 0.7, 0.9, 0.97)
_PLOT = Path("docs/meanings.png")


def commonest_sense(question: Question) -> list[float]:
    """The best known sense, or else the one that most documents define, whatever the context."""
    senses = [each._sense for each in question.candidates]
    worth = [(-(each.rank or 9), each.documents) if each else (-10, 0) for each in senses]
    best = worth.index(max(worth))
    return [float(number == best and each is not None) for number, each in enumerate(senses)]


def _total(counts: Sequence[Counts]) -> Counts:
    return Counts(*map(sum, zip(*map(astuple, counts), strict=True)))


def _listed_set(source: str) -> tuple[tuple[str, ...], Score]:
    documents = report_documents(source)
    return tuple(each.text for each in documents), lambda given: _total(
        [score_listed(d.text, d.listed, own) for d, own in zip(documents, given, strict=True)]
    )


@cache
def _sets() -> dict[str, tuple[tuple[str, ...], Score]]:
    sets = {f"`{source}`": _listed_set(source) for source in SOURCES}
    try:
        records = wikipedia_records()
    except InputError as error:
        print(f"Skipping {_WIKIPEDIA}: {error}")
        return sets
    gold = [each["pairs"] + each["undefined"] for each in records]
    sets[_WIKIPEDIA] = (
        tuple(each["text"] for each in records),
        lambda given: _total(list(map(score_every_acronym, gold, given))),
    )
    return sets


@cache
def _guesses(texts: tuple[str, ...], chooser: Chooser | None = None) -> list[list[Acronym]]:
    return list(Finder(resolve=True, resolve_threshold=0, chooser=chooser).find_all(texts))


def _resolved(name: str, threshold: float, chooser: Chooser | None = None) -> Counts:
    def stands(each: Acronym) -> bool:
        return each.source == "definition" or (each.link_score or 0) >= threshold

    texts, score = _sets()[name]
    found = _guesses(texts, chooser)
    return score([answers((a.short, a.long) for a in own if stands(a)) for own in found])


def _cell(name: str, counts: Counts) -> str:
    figure = counts.f1 if name == _WIKIPEDIA else counts.recall
    return f"{100 * figure:.1f} ({100 * counts.precision:.1f})"


def meanings_table() -> str:
    sets = _sets()
    rows = {
        f"{OURS} with `resolve`": [_resolved(name, DEFAULT_THRESHOLD) for name in sets],
        "The commonest sense": [_resolved(name, 1, commonest_sense) for name in sets],
    }
    for system in available(RELEASE, "pyab3p"):
        rows[system] = [
            score([answers(each[:2] for each in own) for own in find(system, texts)])
            for texts, score in sets.values()
        ]
    header = ["System", *(f"{name}, F1" if name == _WIKIPEDIA else name for name in sets)]
    return table(header, [[system, *map(_cell, sets, row)] for system, row in rows.items()])


def coverage_plot() -> str:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for name in _sets():
        counts = [_resolved(name, threshold) for threshold in _THRESHOLDS]
        points = [(100 * each.found / each.gold, 100 * each.precision) for each in counts]
        (line,) = axes.plot(*zip(*points, strict=True), marker=".", label=name.strip("`"))
        axes.plot(*points[_THRESHOLDS.index(DEFAULT_THRESHOLD)], "o", color=line.get_color())
    axes.set(xlabel="Answers for every 100 labelled acronyms", ylabel="Precision, %")
    axes.grid(alpha=0.3)
    axes.legend()
    with atomic_write(_PLOT, binary=True) as stream:
        figure.savefig(stream, format="png", dpi=110)
    values = ", ".join(map(str, reversed(_THRESHOLDS)))
    return (
        f"![Precision against coverage]({_PLOT.name})\n\n"
        f"From left to right, `resolve_threshold` is {values}. The large dot is the default."
    )
