"""Plain text, which is read as it stands."""

from spacy_irf.documents.document import Document
from spacy_irf.documents.limits import check_length
from spacy_irf.documents.prose import ProseBuilder
from spacy_irf.errors import InputError
from spacy_irf.files import decode


def parse(data: bytes, source: str) -> Document:
    text = decode_source(data, source)
    return Document(source, text, source, raw=text)


def decode_source(data: bytes, source: str) -> str:
    raw = decode(data, source)
    check_length(len(raw), source)
    if not raw or raw.isspace():
        raise InputError(source, "holds no text")
    return raw


def marked_up_document(prose: ProseBuilder, source: str, input_format: str) -> Document:
    return Document(source, prose.text, source, input_format, prose.raw, prose.source_map)
