"""Splitting texts into units, character by character."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.letters import fold_char
from spacy_irf.core.units import Array, Units

_KINDS = np.zeros(0x110000, np.uint8)
_FOLDED = np.zeros(0x110000, np.uint32)


def _classify(codes: Array) -> Array:
    unseen = codes[_KINDS[codes] == u.UNSEEN]
    for code in np.unique(unseen).tolist():
        _FOLDED[code] = ord(fold_char(chr(code)))
        _KINDS[code] = u.kind_of(chr(code))
    return _KINDS[codes]


@dataclass
class SpeltUnits(Units):
    first_chars: Array  # Where the unit starts in the two arrays below.
    lengths: Array
    # One entry a visible character:
    kinds: Array
    folded: Array

    def count(self, char_flags: Array) -> Array:
        """How many of each unit's characters are flagged."""
        return np.add.reduceat(char_flags, self.first_chars, dtype=np.int32)


def split_units(texts: Sequence[str]) -> SpeltUnits:
    text = u.SEPARATOR.join(["", *texts, ""])
    separators = np.cumsum([0, *(len(each) + len(u.SEPARATOR) for each in texts)])
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = _classify(codes)
    kinds[separators[:, None] + 2 + np.arange(u.PADDING)] = u.PAD

    # A combining mark extends the character before it; invisible characters are passed over.
    bases = np.flatnonzero(kinds != u.COMBINING)
    visible = kinds[bases] >= u.PAD
    positions = bases[visible]
    stops = np.append(bases[1:], len(codes))[visible]

    def count_before(kind: int) -> Array:
        following = passed[kinds == kind]
        return np.bincount(following, minlength=len(positions) + 1)[:-1]

    passed = np.cumsum(kinds >= u.PAD, dtype=np.int32)
    gaps = np.minimum(count_before(u.SPACE), u.MANY_SPACES)
    gaps[count_before(u.TAB) > 0] = u.TAB_GAP
    newlines = count_before(u.NEWLINE)
    gaps[newlines == 1] = u.LINE_GAP
    gaps[newlines > 1] = u.PARAGRAPH_GAP

    kinds = kinds[positions]
    in_word = kinds >= u.DIGIT
    continues = in_word & np.roll(in_word, 1) & (gaps == u.NO_GAP)
    first_chars = np.flatnonzero(~continues)
    lengths = np.diff(first_chars, append=len(kinds))
    return SpeltUnits(
        text=text,
        text_starts=separators[:-1] + len(u.SEPARATOR),
        starts=positions[first_chars],
        ends=stops[first_chars + lengths - 1],
        gaps=gaps[first_chars],
        first_chars=first_chars,
        lengths=lengths,
        kinds=kinds,
        folded=_FOLDED[codes[positions]],
    )
