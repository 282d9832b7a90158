"""Find acronyms and their long forms with spaCy, and link the two."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy_irf.errors import InputError
from spacy_irf.records import Acronym

if TYPE_CHECKING:
    from spacy_irf.finder import Finder
    from spacy_irf.senses.candidates import Candidate, Question

__all__ = ["Acronym", "Candidate", "Finder", "InputError", "Question"]

_MODULES = {"Candidate": "senses.candidates", "Finder": "finder", "Question": "senses.candidates"}


def __getattr__(name: str) -> Any:
    """NumPy is imported on first use, so that `spacy-irf --help` answers at once."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
