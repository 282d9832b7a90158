"""reStructuredText, with Sphinx's roles and directives."""

import warnings

from spacy_irf.documents.document import Document
from spacy_irf.documents.limits import check_length
from spacy_irf.documents.prose import ProseBuilder
from spacy_irf.documents.rst.reader import RstReader
from spacy_irf.documents.text import decode_source, marked_up_document

_FAULTS_NAMED = 5


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    prose = ProseBuilder(decode_source(data, source, encoding))
    check_length(len(prose.raw), source)
    reader = RstReader(prose, source)
    reader.read()
    if unread := [f"{what} (line {line})" for what, line in reader.unread.items()]:
        more = ", and more" if unread[_FAULTS_NAMED:] else ""
        warnings.warn(
            f"{source}: not read: {', '.join(unread[:_FAULTS_NAMED])}{more}", stacklevel=2
        )
    return marked_up_document(prose, source, "rst")
