"""What a model knows about words. It is stored with the weights, as hashes."""

import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from spacy_irf.core.letters import acronym_letters, singular
from spacy_irf.core.spelling import plain_spelling, split_words, word_key
from spacy_irf.core.units import Array

# What a pair's word is to its long form.
FIRST_WORD, LAST_WORD = 1, 2
_MAX_LEVEL = 4
_SIEVE_SHIFT = 13


def hashed(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


def acronym_hash(short: str) -> int:
    return hashed(acronym_letters(plain_spelling(short)))


def pair_keys(acronym_hashes: Array, word_hashes: Array, role: int | Array) -> Array:
    mixed = (acronym_hashes.astype(np.uint64) << np.uint64(32)) + word_hashes + np.uint64(role)
    return ((mixed * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)).astype(np.uint32)


def _level(count: int) -> int:
    """1 for a count of 1 to 3, 2 for up to 15, and so on."""
    return min((count.bit_length() + 1) // 2, _MAX_LEVEL)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Sorted hashes, and for each word a level from 1 (rare) to 4 (very common)."""

    words: Array = field(default_factory=partial(np.zeros, 0, np.uint32))
    word_levels: Array = field(default_factory=partial(np.zeros, 0, np.uint8))
    acronyms: Array = field(default_factory=partial(np.zeros, 0, np.uint32))
    acronym_levels: Array = field(default_factory=partial(np.zeros, 0, np.uint8))
    pairs: Array = field(default_factory=partial(np.zeros, 0, np.uint32))

    @classmethod
    def build(
        cls, words: Mapping[str, int], acronyms: Mapping[str, int], pairs: Iterable[tuple[str, str]]
    ) -> "Lexicon":
        """From how many documents use each ordinary word, and how many define each acronym."""
        ends = [(acronym_hash(short), split_words(long)) for short, long in pairs]
        shorts = np.array([short for short, _ in ends], np.uint32)
        keys = [
            pair_keys(
                shorts, np.array([hashed(word_key(w[end])) for _, w in ends], np.uint32), role
            )
            for role, end in ((FIRST_WORD, 0), (LAST_WORD, -1))
        ]
        return cls(
            *_table((word_key(word), count) for word, count in words.items()),
            *_table((singular(plain_spelling(short)), count) for short, count in acronyms.items()),
            np.unique(np.concatenate(keys)),
        )

    def as_word(self, key: str) -> int:
        """How common a `word_key` is as an ordinary word or name; 0 if unknown."""
        return _look_up(self.words, self.word_levels, key)

    def as_acronym(self, spelling: str) -> int:
        return _look_up(self.acronyms, self.acronym_levels, singular(spelling))

    def has_pairs(self, keys: Array) -> Array:
        # Nearly all keys are absent, and the sieve says so without a search.
        found = self._sieve[keys >> _SIEVE_SHIFT]
        asked = keys[found]
        found[found] = self.pairs.take(self.pairs.searchsorted(asked), mode="clip") == asked
        return found

    @cached_property
    def _sieve(self) -> Array:
        sieve = np.zeros(2 ** (32 - _SIEVE_SHIFT), bool)
        sieve[self.pairs >> _SIEVE_SHIFT] = True
        return sieve


def _table(counts: Iterable[tuple[str, int]]) -> tuple[Array, Array]:
    totals: dict[int, int] = defaultdict(int)
    for key, count in counts:
        totals[hashed(key)] += count
    keys = sorted(totals)
    return np.array(keys, np.uint32), np.array([_level(totals[key]) for key in keys], np.uint8)


def _look_up(keys: Array, levels: Array, text: str) -> int:
    # For a single key, this is several times as fast as NumPy's search.
    key, view = hashed(text), keys.data
    place = bisect_left(view, key)
    return levels.data[place] if place < len(view) and view[place] == key else 0
