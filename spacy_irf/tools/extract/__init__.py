"""Extracting the acronyms of a corpus, in batches that can be resumed."""

from spacy_irf.tools.extract.run import extract

__all__ = ["extract"]
