"""Small static word vectors, which tell that "guitar" belongs with "drummer"."""

from collections.abc import Iterable, Sequence

import numpy as np

from spacy_irf.core.units import Array


class WordVectors:
    """`table` has a row of bytes for each word. A word that says little has a short one."""

    def __init__(self, words: Sequence[str], table: Array) -> None:
        self.words, self.table = words, table
        self._rows = dict(zip(words, range(1, len(words) + 1), strict=True))

    def direction(self, words: Iterable[str]) -> Array:
        """Of length 1, or 0 if no word is known."""
        numbers = np.fromiter(filter(None, map(self._rows.get, words)), np.intp)
        # Whole numbers add up exactly, so the order of a set does not show in the result.
        total = self.table[numbers - 1].sum(0, np.int32).astype(np.float32)
        return total / (np.sqrt(total @ total) or 1)
