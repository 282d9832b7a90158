"""Surface features of units, computed for a whole batch at once."""

from collections.abc import Sequence

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.features import SHAPE_ROWS, Features, letter_bits
from spacy_irf.core.units import Array
from spacy_irf.core.v1.units import SpeltUnits, split_units

_SEPARATORS = np.array([ord(mark) for mark in ":=&"])
_SENTENCE_ENDS = np.array([ord(mark) for mark in ".!?"])
_MATCH_LETTERS = 8
_MATCH_SLACK = 3
_POWERS = np.cumprod(np.full(32, 0x100000001B3, np.uint64))


def _mix(salt: int, *parts: Array) -> Array:
    mixed = np.full(len(parts[0]), salt, np.uint64)
    for part in parts:
        mixed = (mixed + part.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _leading(units: SpeltUnits, values: Array, count: int) -> Array:
    """(count, units): each unit's first values, then zeros."""
    steps = np.arange(count)[:, None]
    return values.take(units.first_chars + steps, mode="clip") * (steps < units.lengths)


def _trailing(units: SpeltUnits, values: Array, count: int) -> Array:
    steps = np.arange(count)[:, None]
    last_chars = units.first_chars + units.lengths - 1
    return values.take(last_chars - steps, mode="clip") * (steps < units.lengths)


def _neighbour_matches(
    units: SpeltUnits, letters: Array, initials: Array, text_index: Array, asked: Array
) -> tuple[Array, Array]:
    """How the initials before and after each asked unit spell it.

    Returns the number of missing letters and whether the nearest words spell it exactly, each
    of shape (2, units).
    """
    words = np.flatnonzero(initials)
    ranks = np.flatnonzero(asked[words])
    rows = words[ranks]
    lengths = np.minimum(units.lengths[rows], _MATCH_LETTERS)
    letters = letters[:, rows]
    word_initials, word_texts = initials[words], text_index[words]
    missing = np.full((2, len(units)), _MATCH_LETTERS + 1)
    exact = np.zeros((2, len(units)), bool)

    def initials_at(places: Array) -> Array:
        clipped = places.clip(0, len(words) - 1)
        inside = (clipped == places) & (word_texts[clipped] == text_index[rows])
        return word_initials[clipped] * inside

    steps = np.arange(1, _MATCH_LETTERS + _MATCH_SLACK + 1)[:, None]
    for side, direction in enumerate((-1, 1)):
        nearby = initials_at(ranks + direction * steps) * (steps <= lengths + _MATCH_SLACK)
        available = np.bitwise_or.reduce(letter_bits(nearby) * (nearby > 0), axis=0)
        missing[side, rows] = ((letter_bits(letters) & available == 0) & (letters > 0)).sum(0)
        first = ranks - lengths if direction < 0 else ranks + 1
        spelt = initials_at(first + np.arange(_MATCH_LETTERS)[:, None])
        exact[side, rows] = ((spelt == letters) | (letters == 0)).all(0)
    return missing, exact


def extract_features(texts: Sequence[str], word_rows: int) -> Features:
    units = split_units(texts)
    lengths, folded, text_index = units.lengths, units.folded, units.text_index()
    kinds = units.kinds[units.first_chars]
    is_word = kinds >= u.IDEOGRAPH
    capitals = units.count(units.kinds >= u.UPPER)
    digits = units.count(units.kinds == u.DIGIT)
    roman = (
        units.count((folded == ord("i")) | (folded == ord("v")) | (folded == ord("x"))) == lengths
    )
    inner_capitals = capitals - (kinds >= u.UPPER)
    acronym_like = (inner_capitals > 0) | ((digits > 0) & (digits < lengths))

    places = np.arange(len(units.folded)) - np.repeat(units.first_chars, lengths)
    word_hashes = np.add.reduceat(units.folded * _POWERS.take(places & 31), units.first_chars)
    letters = _leading(units, units.folded, _MATCH_LETTERS)
    initials = letters[0] * is_word
    beside_mark = ~np.roll(is_word, 1) | ~np.roll(is_word, -1)
    asked = acronym_like | (beside_mark & (lengths <= 5)) | (lengths == 3)
    missing, exact = _neighbour_matches(units, letters, initials, text_index, asked)

    cases = np.minimum(units.kinds, u.UPPER)
    few_letters = np.minimum(lengths, 5)
    shapes = [
        _mix(1, *_leading(units, cases, 4), *_trailing(units, cases, 2)),
        _mix(2, *(_leading(units, units.kinds, 6) * (capitals == lengths))),
        _mix(3, np.minimum(lengths, 12), np.minimum(capitals, 8), np.minimum(digits, 2), roman),
        _mix(4, units.gaps, np.roll(units.gaps, -1), np.minimum(kinds, u.UPPER)),
        _mix(5, letters[0]),
        _mix(6, few_letters, np.minimum(missing[0], 3), exact[0], acronym_like),
        _mix(7, few_letters, np.minimum(missing[1], 3), exact[1], acronym_like),
    ]
    affixes = [_mix(8, *letters[:3]), _mix(9, *_trailing(units, units.folded, 3))]
    affix_rows = word_rows // 2
    columns = [
        _mix(0, word_hashes) % word_rows,
        *(word_rows + affix % affix_rows for affix in affixes),
        *(word_rows + affix_rows + shape % SHAPE_ROWS for shape in shapes),
    ]
    may_define = (
        acronym_like
        | ((missing == 0).any(0) & (lengths > 2))
        | np.isin(kinds, (u.OPEN, u.QUOTE))
        | np.isin(letters[0], _SEPARATORS)
        | (units.gaps == u.TAB_GAP)
        | ((kinds >= u.UPPER) & (lengths == 1))
    )
    return Features(
        units=units,
        ids=np.stack(columns, axis=1).astype(np.int32),
        text_index=text_index,
        kinds=kinds,
        initials=initials,
        letter_sets=np.bitwise_or.reduceat(letter_bits(units.folded), units.first_chars) * is_word,
        word_hashes=word_hashes,
        acronym_like=acronym_like,
        may_define=may_define,
        first_chars=letters[0],
        may_name=(kinds >= u.UPPER) & ~np.roll(np.isin(letters[0], _SENTENCE_ENDS), 1),
    )
