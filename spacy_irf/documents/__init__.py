"""Read prose out of files, with positions that lead back to the source."""

from spacy_irf.documents.document import Document, Position
from spacy_irf.documents.formats import INPUT_FORMATS
from spacy_irf.documents.reading import read_documents

__all__ = ["INPUT_FORMATS", "Document", "Position", "read_documents"]
