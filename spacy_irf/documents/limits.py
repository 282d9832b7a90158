"""How large and how deep a document may be, so that reading and annotating it fit in 4 GB."""

from spacy_irf.charsets import MAX_SOURCE_CHARACTERS
from spacy_irf.errors import InputError

# The pipeline needs far more memory for a character than any reader does.
MAX_TEXT_CHARACTERS = 10_000_000
MAX_UNPACKED_BYTES = 100_000_000
# Markdown's parser takes up to 2 KB for each.
MAX_MARKDOWN_MARKS = 1_000_000
MAX_XML_NODES = 2_000_000
MAX_XML_TAG_BYTES = 2_000_000
# Docutils' cost grows with the square of the first two, and its stack with the third.
MAX_RST_PARAGRAPH = 50_000
MAX_RST_BLOCK_LINES = 20_000
MAX_RST_NESTING = 40
MAX_PAGES = 50_000
MAX_NESTING = 100


def check_length(characters: int, source: str, place: str | None = None) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        cause = f"more text than the limit of {MAX_TEXT_CHARACTERS:,} characters"
        raise InputError(source, cause, place)


def check_source_length(characters: int, source: str) -> None:
    if characters > MAX_SOURCE_CHARACTERS:
        raise InputError(source, f"longer than the limit of {MAX_SOURCE_CHARACTERS:,} characters")


def check_unpacked_size(size: int, source: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(source, f"unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes")


def check_nesting(depth: int, source: str, limit: int = MAX_NESTING) -> None:
    if depth > limit:
        raise InputError(source, f"nested deeper than the limit of {limit} levels")
