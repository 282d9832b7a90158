"""Whole processes and single queries, timed against a release and pyab3p."""

import os
import sys
from collections.abc import Sequence

from benchmarks.page import speed_ratio, table
from benchmarks.processes import PROBE, corpus_file, release_python, run
from benchmarks.systems import OURS, RELEASE, is_installed
from scripts.assets import fetch_all
from scripts.bundle.open_text import read_source
from spacy_irf.corpora import read_corpus

_ABSTRACTS, _REPEATS = 5000, 5


def _abstracts() -> list[str]:
    """All different, so that no cache gains from repeats."""
    texts = [each.text for path in fetch_all("bioc/") for each in read_corpus(path).texts]
    texts += [each.text for each in read_source("arxiv", "report")]
    return list(dict.fromkeys(texts))[:_ABSTRACTS]


def _seconds(*command: str) -> float:
    before = os.times()
    run(*command)
    after = os.times()
    return (after.children_user + after.children_system) - (
        before.children_user + before.children_system
    )


def against_release(seconds: dict[str, float], unit: float = 1) -> list[str]:
    cells = []
    for name, taken in seconds.items():
        is_compared = RELEASE in seconds and name != RELEASE
        ratio = f" ({speed_ratio(seconds[RELEASE] / taken)})" if is_compared else ""
        cells.append(f"{taken / unit:.2f}{ratio}")
    return cells


def _column(commands: dict[str, list[str]], texts: Sequence[str]) -> list[str]:
    with corpus_file(texts) as corpus:
        return against_release(
            {
                name: min(_seconds(*command, corpus) for _ in range(_REPEATS))
                for name, command in commands.items()
            }
        )


def extract_table() -> str:
    extract = "-m", "spacy_irf", "extract"
    commands = {OURS: [sys.executable, *extract]}
    commands[f"{OURS} with `--resolve`"] = [*commands[OURS], "--resolve"]
    if python := release_python():
        commands[RELEASE] = [python, *extract]
    if is_installed("pyab3p"):
        commands["pyab3p"] = [sys.executable, PROBE, "ab3p"]
    texts = _abstracts()
    columns = _column(commands, texts), _column(commands, texts[:1])
    header = ["System", f"{len(texts):,} abstracts, s", "One small file, s"]
    return table(header, zip(commands, *columns, strict=True))


def query_table() -> str:
    ways = {
        f"{OURS}, `Finder.find`": (sys.executable, "finder"),
        f"{OURS}, `nlp(text)`": (sys.executable, "nlp"),
    }
    if release := release_python():
        ways[RELEASE] = release, "nlp"
    if is_installed("pyab3p"):
        ways["pyab3p"] = sys.executable, "ab3p"
    seconds = {
        name: float(run(python, PROBE, "query", way)) for name, (python, way) in ways.items()
    }
    cells = against_release(seconds, unit=1e-3)
    return table(["System", "One short query, ms"], zip(ways, cells, strict=True))
