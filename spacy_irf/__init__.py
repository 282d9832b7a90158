"""Find acronyms and their long forms with spaCy, and link the two."""

# Nothing heavy is imported here, so that `spacy-irf --help` answers at once.
from spacy_irf.errors import InputError
from spacy_irf.records import Acronym

__all__ = ["Acronym", "InputError"]
