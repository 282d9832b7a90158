"""How an acronym's letters meet each position of its window.

Stored weights depend on every detail here.
"""

import numpy as np

from spacy_irf.core.features import letter_bits
from spacy_irf.core.neighbourhood import Neighbourhoods
from spacy_irf.core.units import Array

POSITION_FEATURES = 14


def _letters_covered(letters: Array, initials: Array, letter_sets: Array) -> tuple[Array, Array]:
    """Walking away from the acronym: how many letters are matched in order so far.

    First by initials alone (their longest common subsequence), then by any letter of a word.
    """
    by_initials = np.zeros((len(letters), initials.shape[1] + 1), np.int8)
    by_any = np.zeros(initials.shape, np.int8)
    for letter in letters.T[:, :, None]:
        matched = by_initials[:, :-1] + ((initials == letter) & (letter > 0))
        by_initials[:, 1:] = np.maximum.accumulate(np.maximum(by_initials[:, 1:], matched), axis=1)
        held = (letter_sets & letter_bits(letter) > 0) & (letter > 0)
        by_any = np.maximum.accumulate(by_any + held, axis=1)
    return by_initials[:, 1:], by_any


def position_features(windows: Neighbourhoods) -> Array:
    """(k, slots, POSITION_FEATURES)."""
    features, letters, gamma = windows.passage.features, windows.letters, windows.gamma
    rows = windows.passage.rows[windows.positions]
    initials = features.initials[rows] * windows.valid
    letter_sets = features.letter_sets[rows] * windows.valid
    is_word = initials > 0
    counts = np.maximum((letters > 0).sum(1, keepdims=True), 1)
    first, last = letters[:, :1], np.take_along_axis(letters, counts - 1, axis=1)

    by_initials, by_any, words = np.zeros((3, *initials.shape), np.float32)
    left, right = np.s_[:, gamma - 1 :: -1], np.s_[:, gamma + 1 :]
    for side, order in ((left, letters[:, ::-1]), (right, letters)):
        by_initials[side], by_any[side] = _letters_covered(order, initials[side], letter_sets[side])
        words[side] = np.cumsum(is_word[side], axis=1)

    held = (letter_sets[:, :, None] & letter_bits(letters)[:, None] > 0) & (letters[:, None] > 0)
    word_hashes = features.word_hashes[rows]
    columns = [
        is_word & (initials == first),
        is_word & (initials == last),
        is_word & (initials == letters[:, 1:2].sum(1, keepdims=True)),
        is_word & (initials[:, :, None] == letters[:, None]).any(2),
        letter_sets & letter_bits(first) > 0,
        letter_sets & letter_bits(last) > 0,
        held.sum(2) / counts,
        by_initials / counts,
        by_initials == counts,
        by_any / counts,
        by_any == counts,
        words == counts,
        np.clip((words - counts) / 4, -1, 2),
        word_hashes == word_hashes[:, gamma : gamma + 1],
    ]
    return np.stack(columns, axis=2, dtype=np.float32) * windows.valid[:, :, None]
