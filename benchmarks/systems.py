"""The bundled model and its peers, behind one interface."""

import importlib
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib.util import find_spec
from typing import Any, NamedTuple

import spacy
from spacy.language import Language

import spacy_irf
from benchmarks.processes import PROBE, corpus_file, release_python, run
from spacy_irf.pipeline.scoring import Pair, distinct_pairs
from spacy_irf.records import Acronym

OURS, RELEASE = "spacy-irf", "The release"


class Mention(NamedTuple):
    short: str
    long: str | None
    is_definition: bool = True
    # None from the peers that give no offsets.
    start: int | None = None
    end: int | None = None


System = Callable[[Sequence[str]], list[list[Mention]]]


def is_installed(module: str) -> bool:
    if not (found := find_spec(module)):
        print(f"Skipping {module}: it is not installed")
    return bool(found)


def irf_pipeline(**config: float) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("irf_acronyms", config=config)
    return nlp


def scispacy_pipeline() -> Language:
    importlib.import_module("scispacy.abbreviation")
    nlp = spacy.blank("en")
    nlp.add_pipe("abbreviation_detector")
    return nlp


def defined_pairs(mentions: Iterable[Mention | Acronym]) -> set[Pair]:
    return distinct_pairs((m.short, m.long) for m in mentions if m.is_definition and m.long)


def irf_mentions(texts: Sequence[str], **settings: Any) -> list[list[Mention]]:
    return [
        [Mention(a.short, a.long, a.is_definition, a.start_char, a.end_char) for a in found]
        for found in spacy_irf.Finder(**settings).find_all(texts)
    ]


def _probed(python: str, task: str, texts: Sequence[str]) -> list[list[Mention]]:
    with corpus_file(texts) as corpus:
        output = json.loads(run(python, PROBE, task, corpus))
    return [[Mention(*row) for row in found] for found in output]


def _scispacy_mentions(texts: Sequence[str]) -> list[list[Mention]]:
    return [
        [Mention(short.text, str(short._.long_form)) for short in doc._.abbreviations]
        for doc in scispacy_pipeline().pipe(texts)
    ]


def _extractor_mentions(texts: Sequence[str]) -> list[list[Mention]]:
    module = importlib.import_module("abbreviation_extractor")
    return [
        [Mention(each.abbreviation, each.definition) for each in found]
        for found in map(module.extract_abbreviation_definition_pairs, texts)
    ]


@cache
def _system(name: str) -> System | None:
    if name == OURS:
        return irf_mentions
    if name == RELEASE:
        return partial(_probed, python, "mentions") if (python := release_python()) else None
    peers: dict[str, System] = {
        "pyab3p": partial(_probed, sys.executable, "ab3p"),
        "abbreviation-extractor": _extractor_mentions,
        "scispaCy": _scispacy_mentions,
    }
    return peers[name] if is_installed(name.lower().replace("-", "_")) else None


def available(*peers: str) -> list[str]:
    """Ours, then each of the named peers that is installed."""
    return [name for name in (OURS, *peers) if _system(name)]


@cache
def find(name: str, texts: tuple[str, ...]) -> list[list[Mention]]:
    """Remembered, since several sections score the same documents."""
    system = _system(name)
    assert system, f"{name} is not available"
    return system(texts)
