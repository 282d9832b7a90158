"""Accuracy against what documents' own authors and editors listed or marked."""

from dataclasses import astuple
from functools import cache

from benchmarks.page import table
from benchmarks.systems import RELEASE, Mention, available, find
from scripts.bundle.open_text import OpenDocument, read_source
from scripts.meanings import answers, score_listed
from spacy_irf.pipeline.scoring import Counts
from spacy_irf.records import Extent

SOURCES = "govuk", "nist", "pmc-trials"


@cache
def report_documents(source: str) -> list[OpenDocument]:
    return read_source(source, "report")


def report_mentions(system: str, source: str) -> list[tuple[OpenDocument, list[Mention]]]:
    documents = report_documents(source)
    return list(zip(documents, find(system, tuple(d.text for d in documents)), strict=True))


def _listed_counts(system: str, source: str) -> Counts:
    rows = (
        astuple(score_listed(each.text, each.listed, answers(m[:2] for m in found)))
        for each, found in report_mentions(system, source)
    )
    return Counts(*map(sum, zip(*rows, strict=True)))


def listed_table() -> str:
    rows = []
    for system in available(RELEASE, "pyab3p"):
        counts = [_listed_counts(system, source) for source in SOURCES]
        rows.append([system, *(f"{100 * c.recall:.1f} ({100 * c.precision:.1f})" for c in counts)])
    header = [f"`{name}`, {c.gold:,} acronyms" for name, c in zip(SOURCES, counts, strict=True)]
    return table(["System", *header], rows)


def is_found(mark: Extent, found: list[Mention]) -> bool:
    """An overlap is enough, as editors differ on plurals and on names of several words."""
    return any((each.start or 0) < mark[1] and mark[0] < (each.end or 0) for each in found)


def marked_table() -> str:
    rows = []
    for system in available(RELEASE):
        pages = report_mentions(system, "govuk")
        hits = [is_found(mark, found) for page, found in pages for mark in page.marked]
        rows.append([system, f"{100 * sum(hits) / len(hits):.1f} ({sum(hits):,} of {len(hits):,})"])
    return table(["System", "Marked mentions found"], rows)
