"""Splitting texts into units: runs of word characters, or single marks.

spaCy's tokens are too coarse (`EU's`, `radar(SAR)images`) and vary with the tokenizer.
"""

import unicodedata
from collections.abc import Sequence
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
_SEPARATOR = "\n\n" + "\0" * PADDING + "\n\n"

_MARK_KINDS = {"Ps": OPEN, "Pe": CLOSE, "Pi": QUOTE, "Pf": QUOTE, "Pd": DASH}
_KINDS = np.zeros(0x110000, np.uint8)
_FOLDED = np.zeros(0x110000, np.uint32)


def _kind_of(char: str) -> int:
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


def _classify(codes: Array) -> Array:
    unseen = codes[_KINDS[codes] == UNSEEN]
    for code in np.unique(unseen).tolist():
        _FOLDED[code] = ord(fold_char(chr(code)))
        _KINDS[code] = _kind_of(chr(code))
    return _KINDS[codes]


@dataclass
class Units:
    """The units of several texts, end to end, with padding units around each text."""

    text: str  # The texts, joined.
    text_starts: Array  # Where each text starts in `text`.
    # One entry a unit:
    starts: Array
    ends: Array
    gaps: Array
    first_chars: Array  # Where the unit starts in the two arrays below.
    lengths: Array
    # One entry a visible character:
    kinds: Array
    folded: Array

    def __len__(self) -> int:
        return len(self.starts)

    def text_index(self) -> Array:
        """The text that each unit belongs to. Padding counts with the text before it."""
        return np.searchsorted(self.text_starts, self.starts, side="right") - 1

    def count(self, char_flags: Array) -> Array:
        """How many of each unit's characters are flagged."""
        return np.add.reduceat(char_flags, self.first_chars, dtype=np.int32)


def split_units(texts: Sequence[str]) -> Units:
    text = _SEPARATOR.join(["", *texts, ""])
    separators = np.cumsum([0, *(len(each) + len(_SEPARATOR) for each in texts)])
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = _classify(codes)
    kinds[separators[:, None] + 2 + np.arange(PADDING)] = PAD

    # A combining mark extends the character before it; invisible characters are passed over.
    bases = np.flatnonzero(kinds != COMBINING)
    visible = kinds[bases] >= PAD
    positions = bases[visible]
    stops = np.append(bases[1:], len(codes))[visible]

    def count_before(kind: int) -> Array:
        following = passed[kinds == kind]
        return np.bincount(following, minlength=len(positions) + 1)[:-1]

    passed = np.cumsum(kinds >= PAD, dtype=np.int32)
    gaps = np.minimum(count_before(SPACE), MANY_SPACES)
    gaps[count_before(TAB) > 0] = TAB_GAP
    newlines = count_before(NEWLINE)
    gaps[newlines == 1] = LINE_GAP
    gaps[newlines > 1] = PARAGRAPH_GAP

    kinds = kinds[positions]
    in_word = kinds >= DIGIT
    continues = in_word & np.roll(in_word, 1) & (gaps == NO_GAP)
    first_chars = np.flatnonzero(~continues)
    lengths = np.diff(first_chars, append=len(kinds))
    return Units(
        text=text,
        text_starts=separators[:-1] + len(_SEPARATOR),
        starts=positions[first_chars],
        ends=stops[first_chars + lengths - 1],
        gaps=gaps[first_chars],
        first_chars=first_chars,
        lengths=lengths,
        kinds=kinds,
        folded=_FOLDED[codes[positions]],
    )
