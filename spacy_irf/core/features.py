"""What the network is told about each unit, whichever version of the features computed it."""

from dataclasses import dataclass

import numpy as np

from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.units import Array, Units

# The leading columns of `Features.ids` that say which word this is, and the trailing ones that
# hold initials.
LEXICAL_COLUMNS, INITIAL_COLUMNS = 3, 3

SHAPE_ROWS = 4096


@dataclass
class Features:
    units: Units
    ids: Array  # (units, columns): rows of the embedding table.
    text_index: Array
    kinds: Array  # Of each unit's first character.
    initials: Array  # Folded; 0 for marks.
    letter_sets: Array  # A bit for each letter in the unit; see `letter_bits`.
    word_hashes: Array
    acronym_like: Array
    # Where plain prose is skipped, a whole window is read around each of the first, and a few
    # units around each of the second.
    may_define: Array
    may_name: Array
    first_chars: Array  # Folded, of marks too.
    lexicon: Lexicon = Lexicon()


def lexical_rows(word_rows: int) -> int:
    """How many leading rows of the embedding table stand for words and their affixes."""
    return word_rows + word_rows // 2


def table_rows(word_rows: int) -> int:
    return lexical_rows(word_rows) + SHAPE_ROWS


def letter_bits(codes: Array) -> Array:
    return np.uint64(1) << (codes % 61).astype(np.uint64)
