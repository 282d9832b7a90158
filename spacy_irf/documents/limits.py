"""How large and how deep a document may be. Those on files and lines are in `textfiles`."""

from spacy_irf.errors import InputError

MAX_TEXT_CHARACTERS = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_PAGES = 50_000
MAX_NESTING = 100


def check_length(characters: int, source: str, place: str | None = None) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        cause = f"more text than the limit of {MAX_TEXT_CHARACTERS:,} characters"
        raise InputError(source, cause, place)


def check_unpacked_size(size: int, source: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(source, f"unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes")


def check_nesting(depth: int, source: str) -> None:
    if depth > MAX_NESTING:
        raise InputError(source, f"nested deeper than the limit of {MAX_NESTING} levels")
