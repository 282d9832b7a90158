"""The plain functions behind the `spacy-irf` commands."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy_irf.senses.building import GlossaryEntry, build_glossary
    from spacy_irf.senses.writing import format_glossary
    from spacy_irf.tools.check.finding import Finding
    from spacy_irf.tools.check.rules import check_documents
    from spacy_irf.tools.evaluate import Evaluation, Mistake, evaluate_pipeline
    from spacy_irf.tools.expand import Expansion, Insertion, expand_document, expand_text
    from spacy_irf.tools.pipeline import annotate, find_acronyms, load_pipeline
    from spacy_irf.tools.report.rendering import render_report

__all__ = [
    "Evaluation",
    "Expansion",
    "Finding",
    "GlossaryEntry",
    "Insertion",
    "Mistake",
    "annotate",
    "build_glossary",
    "check_documents",
    "evaluate_pipeline",
    "expand_document",
    "expand_text",
    "find_acronyms",
    "format_glossary",
    "load_pipeline",
    "render_report",
]

_MODULES = (
    "tools.expand",
    "senses.writing",
    "senses.building",
    "tools.check.rules",
    "tools.report.rendering",
    "tools.pipeline",
    "tools.evaluate",
)


def __getattr__(name: str) -> Any:
    """Import on first use: `spacy-irf --help` passes through here, and must not load spaCy."""
    if name in __all__:
        for module in (import_module(f"spacy_irf.{each}") for each in _MODULES):
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
