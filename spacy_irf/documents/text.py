"""Plain text, which is read as it stands."""

from spacy_irf.charsets import decode
from spacy_irf.documents.document import Document, Entry, Region
from spacy_irf.documents.limits import check_length, check_source_length
from spacy_irf.documents.prose import ProseBuilder


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    text = decode_source(data, source, encoding)
    check_length(len(text), source)
    return Document(source, text, source, raw=text)


def decode_source(
    data: bytes, source: str, encoding: str | None, *, declared: str | None = None
) -> str:
    # No character takes more than four bytes.
    check_source_length(len(data) // 4, source)
    raw = decode(data, source, encoding, declared=declared)
    check_source_length(len(raw), source)
    return raw


def marked_up_document(prose: ProseBuilder, source: str, input_format: str) -> Document:
    text = prose.text
    check_length(len(text), source)
    return Document(
        source,
        text,
        source,
        input_format,
        prose.raw,
        prose.source_map,
        _regions=[Region(*region) for region in prose.regions()],
        _entries=[Entry(*entry) for entry in dict.fromkeys(prose.entries)],
        _sealed=prose.sealed,
        _code=prose.code,
    )
