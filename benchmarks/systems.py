"""The bundled models and their peers, behind one interface."""

import importlib
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import spacy
from spacy.language import Language

from spacy_irf.pipeline.scoring import Pair, distinct_pairs

PairFinder = Callable[[Sequence[str]], list[set[Pair]]]


def irf_pipeline(weights: str, **config: float) -> Language:
    nlp = spacy.blank("en")
    with warnings.catch_warnings(action="ignore"):
        nlp.add_pipe("irf_acronyms", config={"model": {"weights": weights}, **config})
    return nlp


def scispacy_pipeline() -> Language:
    importlib.import_module("scispacy.abbreviation")
    nlp = spacy.blank("en")
    nlp.add_pipe("abbreviation_detector")
    return nlp


def irf_pairs(nlp: Language, texts: Sequence[str]) -> list[set[Pair]]:
    return [
        distinct_pairs((each.short, each.long) for each in doc._.acronyms if each.is_definition)
        for doc in nlp.pipe(texts)
    ]


def _scispacy_pairs(texts: Sequence[str]) -> list[set[Pair]]:
    return [
        distinct_pairs((short.text, str(short._.long_form)) for short in doc._.abbreviations)
        for doc in scispacy_pipeline().pipe(texts)
    ]


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _ab3p_pairs(texts: Sequence[str]) -> list[set[Pair]]:
    ab3p = importlib.import_module("pyab3p").Ab3p()
    # Its C++ core prints every sentence that it fails to locate.
    with _silenced_stderr():
        return [
            distinct_pairs(
                (found.short_form, found.long_form)
                for line in text.splitlines()
                for found in ab3p.get_abbrs(line)
            )
            for text in texts
        ]


def _extractor_pairs(texts: Sequence[str]) -> list[set[Pair]]:
    extract = importlib.import_module(
        "abbreviation_extractor"
    ).extract_abbreviation_definition_pairs
    return [
        distinct_pairs((found.abbreviation, found.definition) for found in extract(text))
        for text in texts
    ]


def pair_finders() -> dict[str, PairFinder]:
    """Ours, then each peer that is installed."""
    finders: dict[str, PairFinder] = {
        f"spacy-irf `{name}`": partial(irf_pairs, irf_pipeline(name))
        for name in ("default", "open")
    }
    for name, module, finder in (
        ("pyab3p", "pyab3p", _ab3p_pairs),
        ("abbreviation-extractor", "abbreviation_extractor", _extractor_pairs),
        ("scispaCy", "scispacy", _scispacy_pairs),
    ):
        try:
            importlib.import_module(module)
            finders[name] = finder
        except ImportError:
            print(f"Skipping {name}: it is not installed")
    return finders
