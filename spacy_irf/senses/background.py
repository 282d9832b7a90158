"""What words say by themselves: how rare they are, and of which subject and language."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spacy_irf.core.units import Array
from spacy_irf.senses.word_vectors import WordVectors

# The share of passages that hold a word which the table lacks.
RARE = 2e-4


@dataclass(frozen=True, eq=False)
class Background:
    # The share of passages that hold each word, in the language that uses it most.
    shares: Mapping[str, float]
    subjects: Sequence[str]
    # For each word, how much it says for each subject, by the subject's number.
    subject_words: Mapping[str, Sequence[tuple[int, float]]]
    function_words: Mapping[str, Sequence[str]]
    vectors: WordVectors

    def rarity(self, word: str) -> float:
        return -math.log(self.shares.get(word, RARE))

    @cached_property
    def _subject_table(self) -> tuple[dict[str, int], Array]:
        table = np.zeros((len(self.subject_words), len(self.subjects)), np.float32)
        for row, weights in zip(table, self.subject_words.values(), strict=True):
            for subject, weight in weights:
                row[subject] = weight
        return {word: row for row, word in enumerate(self.subject_words)}, table

    def subject_shares(self, words: Iterable[str]) -> dict[str, float]:
        rows, table = self._subject_table
        totals = table[sorted(rows[word] for word in rows.keys() & words)].sum(0) + 0.3
        return dict(zip(self.subjects, (totals / totals.sum()).tolist(), strict=True))

    def language_of(self, words: Set[str]) -> str | None:
        """None if the words are too few to say."""
        votes = {code: len(words & set(own)) for code, own in self.function_words.items()}
        best = max(votes, key=votes.__getitem__, default=None)
        return best if best and votes[best] > 2 else None
