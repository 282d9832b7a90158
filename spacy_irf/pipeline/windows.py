"""Transformer windows that cannot overflow: a word piece is at least one byte long."""

import math
import unicodedata
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from spacy.tokens import Doc, Span


def _size(text: str) -> int:
    # Tokenizers normalise first, which can expand a character.
    forms = (text, unicodedata.normalize("NFKD", text))
    return max(len(form.encode("utf-8", "replace")) for form in forms)


def _windows(doc: Doc, window: int, overlap: int) -> Iterator[Span]:
    edges = [0, *accumulate(_size(token.text_with_ws) for token in doc)]
    start = 0
    while start < len(doc):
        # A batch is padded to its longest window, so even windows waste the least.
        remaining = edges[-1] - edges[start] - overlap
        count = max(math.ceil(remaining / (window - overlap)), 1)
        end = bisect_right(edges, edges[start] + overlap + math.ceil(remaining / count)) - 1
        end = max(end, start + 1)
        if edges[end] - edges[start] > window:
            warnings.warn(
                f"A token is longer than {window} bytes, so the transformer may read only its "
                "beginning. irf_acronyms still reads all of its surface.",
                stacklevel=2,
            )
        yield doc[start:end]
        if end == len(doc):
            break
        start = max(bisect_left(edges, edges[end] - overlap), start + 1)


def split_by_bytes(docs: Iterable[Doc], window: int, overlap: int) -> list[list[Span]]:
    return [list(_windows(doc, window, overlap)) for doc in docs]
