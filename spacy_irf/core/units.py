"""Units: runs of word characters, or single marks.

spaCy's tokens are too coarse (`EU's`, `radar(SAR)images`) and vary with the tokenizer.
"""

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_irf.core.letters import fold_char

Array = NDArray[Any]

# Kinds of character. The order matters: ranges of them are compared.
UNSEEN, COMBINING, INVISIBLE, SPACE, TAB, NEWLINE = range(6)
PAD, OPEN, CLOSE, QUOTE, DASH, MARK, IDEOGRAPH = range(6, 13)
DIGIT, UNCASED, LOWER, UPPER, UPPER_VOWEL = range(13, 18)

# White space before a unit.
NO_GAP, ONE_SPACE, MANY_SPACES, TAB_GAP, LINE_GAP, PARAGRAPH_GAP = range(6)

# Blank units around each text. No convolution may reach further in one step.
PADDING = 4
SEPARATOR = "\n\n" + "\0" * PADDING + "\n\n"

_MARK_KINDS = {"Ps": OPEN, "Pe": CLOSE, "Pi": QUOTE, "Pf": QUOTE, "Pd": DASH}


def kind_of(char: str) -> int:
    category = unicodedata.category(char)
    if char.isspace():
        return NEWLINE if char in "\n\f\x85\u2028\u2029" else TAB if char == "\t" else SPACE
    if category[0] == "M":
        return COMBINING
    if category == "Cf":
        return INVISIBLE
    if not char.isalnum():
        return QUOTE if char in "\"'„‚「」" else _MARK_KINDS.get(category, MARK)
    if char.isupper():
        return UPPER_VOWEL if fold_char(char) in "aeiouyæøаеиоуыэюя" else UPPER
    if char.islower():
        return LOWER
    if category[0] == "N":
        return DIGIT
    return IDEOGRAPH if unicodedata.name(char, "").startswith("CJK") else UNCASED


@dataclass
class Units:
    """The units of several texts, end to end, with padding units around each text."""

    text: str  # The texts, joined.
    text_starts: Array  # Where each text starts in `text`.
    # One entry a unit:
    starts: Array
    ends: Array
    gaps: Array

    def __len__(self) -> int:
        return len(self.starts)

    def text_index(self) -> Array:
        """The text that each unit belongs to. Padding counts with the text before it."""
        return np.searchsorted(self.text_starts, self.starts, side="right") - 1
