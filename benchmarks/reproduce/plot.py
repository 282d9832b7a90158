"""The plot of docs/reproduce.md: each system's measured score beside the published one."""

from pathlib import Path
from statistics import mean, stdev
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from benchmarks.reproduce.grid import PAPER_CORPORA, SYSTEMS
from benchmarks.reproduce.published import paper_macro
from benchmarks.reproduce.results import read_results
from benchmarks.reproduce.tables import COMPARED, NOT_MEASURED, compared_on, f1_scores
from spacy_irf.files import atomic_write

_BLUE, _GREY = "#0b5cad", "#666666"
_MEASURED: dict[str, Any] = {"marker": "o", "color": _BLUE, "linestyle": ""}
_PUBLISHED: dict[str, Any] = {"marker": "D", "color": _GREY, "linestyle": "", "fillstyle": "none"}


def _draw_corpus(axes: Axes, corpus: str) -> None:
    compared = compared_on(corpus)
    for row, name in enumerate(COMPARED):
        if name not in compared:
            continue
        if paper := paper_macro(name, corpus):
            axes.plot(paper, row, **_PUBLISHED)
        label, colour = NOT_MEASURED, _GREY
        if scores := f1_scores(read_results(name, corpus)):
            spread = stdev(scores) if len(scores) > 1 else None
            axes.errorbar(mean(scores), row, xerr=spread, **_MEASURED)
            label, colour = f"{mean(scores):.2f}", _BLUE
        # In a column beside the panel, where no marker can collide with it.
        axes.text(1.02, row, label, color=colour, va="center", transform=axes.get_yaxis_transform())
    axes.set_title(corpus.capitalize(), loc="left", fontweight="bold")
    axes.set_xlabel("Dev macro F1")
    axes.grid(color="#e8e8e8")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def draw_plot(path: Path) -> None:
    figure = Figure(figsize=(11, 1 + len(COMPARED) / 4), layout="constrained")
    panels = figure.subplots(1, len(PAPER_CORPORA), sharex=True, sharey=True)
    for axes, corpus in zip(panels, PAPER_CORPORA, strict=True):
        _draw_corpus(axes, corpus)
    panels[0].set_yticks(range(len(COMPARED)), [SYSTEMS[name].title for name in COMPARED])
    panels[0].set(xlim=(None, 100), ylim=(len(COMPARED) - 0.5, -0.5))
    figure.legend(
        [Line2D([], [], **_MEASURED), Line2D([], [], **_PUBLISHED)],
        ["Measured (bar: standard deviation over seeds)", "Published by Huang et al."],
        loc="outside upper center",
        ncols=2,
        frameon=False,
    )
    with atomic_write(path, binary=True) as stream:
        figure.savefig(stream, format="png", dpi=110)
