"""Find acronyms and their long forms with spaCy, and link the two."""

from typing import TYPE_CHECKING, Any

from spacy_irf.errors import InputError
from spacy_irf.records import Acronym

if TYPE_CHECKING:
    from spacy_irf.finder import Finder

__all__ = ["Acronym", "Finder", "InputError"]


def __getattr__(name: str) -> Any:
    """NumPy is imported on first use, so that `spacy-irf --help` answers at once."""
    if name == "Finder":
        from spacy_irf.finder import Finder

        return Finder
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
