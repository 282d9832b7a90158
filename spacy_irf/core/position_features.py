"""How an acronym's letters meet each position of its window.

Stored weights depend on every detail here.
"""

import numpy as np

from spacy_irf.core.features import letter_bits
from spacy_irf.core.neighbourhood import Neighbourhoods
from spacy_irf.core.units import Array

POSITION_FEATURES = 14


def _letters_covered(begun: Array, held: Array, gamma: int) -> tuple[Array, Array]:
    """Walking away from the acronym: how many letters are matched in order so far.

    First by initials alone (their longest common subsequence), then by any letter of a word.
    """
    count = begun.shape[1]
    # Both sides at once: on the left, letters and slots are read backwards.
    begun, held = (
        np.concatenate([each[::-1, :, gamma - 1 :: -1], each[:, :, gamma + 1 :]], axis=1)
        for each in (begun, held)
    )
    covered = np.zeros((2, 2 * count, gamma + 1), np.int8)
    by_initials, behind, by_any = covered[0, :, 1:], covered[0, :, :-1], covered[1, :, 1:]
    for begins, holds in zip(begun, held, strict=True):
        np.maximum(by_initials, behind + begins, out=by_initials)
        by_any += holds
        np.maximum.accumulate(covered, axis=2, out=covered)
    return tuple(np.concatenate([covered[:, :count, ::-1], covered[:, count:, 1:]], axis=2))


def position_features(windows: Neighbourhoods) -> Array:
    """(k, slots, POSITION_FEATURES)."""
    features, gamma, valid = windows.passage.features, windows.gamma, windows.valid
    rows = windows.passage.rows[windows.positions]
    initials = features.initials[rows] * valid
    letters = windows.letters.T[:, :, None]
    present = letters > 0
    counts = np.maximum(present.sum(0), 1)
    # (letters, k, slots): the word begins with the letter, or holds it anywhere.
    begun = (initials == letters) & present
    bits = letter_bits(letters)
    sets = features.letter_sets[rows] * valid
    holding = sets & bits > 0
    held = holding & present
    by_initials, by_any = _letters_covered(begun, held, gamma)

    words = (initials > 0).astype(np.int16)
    for side in (words[:, gamma - 1 :: -1], words[:, gamma + 1 :]):
        np.add.accumulate(side, axis=1, out=side)
    last = counts[:, 0] - 1, np.arange(len(rows))
    word_hashes = features.word_hashes[rows]
    columns = [
        begun[0],
        begun[last],
        begun[1:2].any(0),
        begun.any(0),
        holding[0],
        holding[last],
        held.sum(0) / counts,
        by_initials / counts,
        by_initials == counts,
        by_any / counts,
        by_any == counts,
        words == counts,
        np.minimum(np.maximum((words - counts) / 4, -1), 2),
        word_hashes == word_hashes[:, gamma : gamma + 1],
    ]
    return (np.array(columns, np.float32) * valid).transpose(1, 2, 0)
