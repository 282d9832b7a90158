"""The Markdown tables of docs/reproduce.md, from the stored results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from statistics import mean, stdev

from benchmarks.page import table
from benchmarks.reproduce import published
from benchmarks.reproduce.grid import (
    ABLATION_CORPORA,
    ABLATIONS,
    CORPORA,
    FIRST_SEED,
    PAPER_CORPORA,
    SYSTEMS,
)
from benchmarks.reproduce.mistakes import KINDS_OF_VERDICT, read_verdicts
from benchmarks.reproduce.results import Result, read_results

NOT_MEASURED = "not measured"
COMPARED = [name for name in SYSTEMS if name not in ABLATIONS]
_IMPROVEMENTS = ("adversarial", "joint", "ensemble")
_NOTHING = "–"


def f1_scores(results: Iterable[Result], part: str = "macro", on: str = "dev") -> list[float]:
    return [100 * getattr(result, on)[part]["f"] for result in results]


def _f1(results: Sequence[Result], part: str = "macro", on: str = "dev") -> str:
    scores = f1_scores(results, part, on)
    if len(scores) > 1:
        return f"{mean(scores):.2f} ± {stdev(scores):.2f} ({len(scores)})"
    return f"{scores[0]:.2f}" if scores else NOT_MEASURED


def _published(figure: float | None) -> str:
    return _NOTHING if figure is None else f"*{figure:.2f}*"


def _system(name: str) -> str:
    return f"{SYSTEMS[name].title} (`{name}`)"


def compared_on(corpus: str) -> list[str]:
    return [
        name for name in COMPARED if corpus in SYSTEMS[name].corpora or read_results(name, corpus)
    ]


def _comparison(corpus: str) -> str:
    rows = []
    for name in compared_on(corpus):
        results = read_results(name, corpus)
        cost = [_NOTHING] * 2
        if results and results[0].epochs:
            cost = [
                "/".join(map(str, sorted({result.epochs for result in results}))),
                f"{mean(result.cpu_seconds for result in results) / 60:.0f}",
            ]
        paper = _published(published.paper_macro(name, corpus))
        rows.append([_system(name), _f1(results), paper, _f1(results, "long_forms"), *cost])
    scores = ["Macro F1", "*Published macro F1*", "Long-form F1"]
    return table(["System", *scores, "Epochs", "CPU minutes"], rows)


def _published_long_forms() -> str:
    rows = [[_system(name), _published(f1)] for name, f1 in published.PAPER_LONG_FORMS.items()]
    return table(["System", "*Published long-form F1*"], rows)


def _with_interval(results: Sequence[Result]) -> str:
    if not results or results[0].seed != FIRST_SEED:
        return NOT_MEASURED
    low, high = results[0].dev_macro_interval
    return f"{_f1(results[:1])} ({100 * low:.1f} to {100 * high:.1f})"


def _all_corpora() -> str:
    rows = []
    for corpus in CORPORA:
        results = read_results("compact", corpus)
        scores = [_f1(results), _f1(results, "long_forms"), _with_interval(results)]
        rows.append([f"`{corpus}`", *scores])
    return table(["Corpus", "Macro F1", "Long-form F1", f"Seed {FIRST_SEED} (95% interval)"], rows)


def _improvements() -> str:
    rows = []
    for corpus in CORPORA:
        cells = [_with_interval(read_results(name, corpus)) for name in _IMPROVEMENTS]
        rows.append([f"`{corpus}`", *cells, _published(published.CABACE_MACRO.get(corpus))])
    return table(["Corpus", *(f"`{name}`" for name in _IMPROVEMENTS), "*CABACE, published*"], rows)


def _improvements_on_choose() -> str:
    names = ("compact", *_IMPROVEMENTS)
    rows = []
    for corpus in CORPORA:
        cells = [_f1(read_results(name, corpus), on="choose") for name in names]
        rows.append([f"`{corpus}`", *cells])
    return table(["Corpus", *(f"`{name}`" for name in names)], rows)


def _verdicts() -> str:
    rows = []
    for system, corpus in product(SYSTEMS, CORPORA):
        if counts := Counter(read_verdicts(system, corpus).values()):
            rows.append(
                [f"`{corpus}`", f"`{system}`", *(counts[kind] for kind in KINDS_OF_VERDICT)]
            )
    return table(["Corpus", "System", *map(str.capitalize, KINDS_OF_VERDICT)], rows)


def _ablations(corpus: str) -> str:
    rows = []
    for name in ("compact", *ABLATIONS):
        results = read_results(name, corpus)
        scores = [_f1(results, on="choose"), _f1(results), _f1(results, "long_forms")]
        rows.append([_system(name), str(results[0].gamma) if results else _NOTHING, *scores])
    return table(["System", "γ", "Macro F1 on `choose`", "Macro F1", "Long-form F1"], rows)


def _hardware() -> str:
    used: dict[tuple[str, int], dict[str, None]] = {}
    for name in SYSTEMS:
        for result in (result for corpus in CORPORA for result in read_results(name, corpus)):
            used.setdefault((result.device, result.threads), {})[f"`{name}`"] = None
    rows = [
        [device, str(threads), ", ".join(names) if len(used) > 1 else "All that are measured"]
        for (device, threads), names in used.items()
    ]
    return table(["Device", "Threads", "Systems"], rows)


def build_tables() -> dict[str, str]:
    """By the name of the place that each takes in the page."""
    return {
        **{corpus: _comparison(corpus) for corpus in PAPER_CORPORA},
        "published-long-forms": _published_long_forms(),
        "all-corpora": _all_corpora(),
        "improvements": _improvements(),
        "improvements-on-choose": _improvements_on_choose(),
        "verdicts": _verdicts(),
        **{f"ablations-{corpus}": _ablations(corpus) for corpus in ABLATION_CORPORA},
        "hardware": _hardware(),
    }
