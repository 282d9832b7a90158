"""AsciiDoc. Python's parsers for it are either in alpha, or keep no positions and run macros."""

import warnings

from spacy_irf.documents.asciidoc.blocks import BlockReader
from spacy_irf.documents.document import Document
from spacy_irf.documents.limits import check_length
from spacy_irf.documents.prose import ProseBuilder
from spacy_irf.documents.text import decode_source, marked_up_document


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    prose = ProseBuilder(decode_source(data, source, encoding))
    check_length(len(prose.raw), source)
    reader = BlockReader(prose)
    reader.read()
    if line := reader.unclosed_line:
        cause = "a block of code or comment is never closed, so the rest is not read"
        warnings.warn(f"{source}: line {line}: {cause}", stacklevel=2)
    return marked_up_document(prose, source, "asciidoc")
