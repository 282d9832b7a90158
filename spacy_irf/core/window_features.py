"""What lies between each position of a window and its acronym, and what is known of the two.

The convolutional tagger sees only a few positions at once, so these carry the rest.
"""

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.lexicon import FIRST_WORD, LAST_WORD, acronym_hash, pair_keys
from spacy_irf.core.neighbourhood import Neighbourhoods
from spacy_irf.core.position_features import POSITION_FEATURES, position_features
from spacy_irf.core.units import Array

_OPEN, _CLOSE, _QUOTE, _COMMA, _STOP, _COLON, _CAPITAL, _LOWER, _LINE, _BREAK = range(10)
_COUNTED = 10
# The last columns say that the word is known to begin, or to end, a long form of the acronym.
KNOWN_COLUMNS = 2
WINDOW_FEATURES = POSITION_FEATURES + 2 * _COUNTED + KNOWN_COLUMNS

_ROLES = np.array([FIRST_WORD, LAST_WORD], np.uint64)
_OF_KIND = np.zeros((u.UPPER_VOWEL + 1, _COUNTED), np.int16)
_OF_KIND[[u.OPEN, u.CLOSE, u.QUOTE, u.LOWER], [_OPEN, _CLOSE, _QUOTE, _LOWER]] = 1
_OF_KIND[u.UPPER :, _CAPITAL] = 1
_OF_MARK = np.zeros((0x3004, _COUNTED), np.int8)
for _marks, _column in ((",、", _COMMA), (".;!?。", _STOP), (":=|", _COLON)):
    _OF_MARK[list(map(ord, _marks)), _column] = 1
_OF_GAP = np.zeros((u.PARAGRAPH_GAP + 1, _COUNTED), np.int8)
_OF_GAP[[u.LINE_GAP, u.TAB_GAP, u.PARAGRAPH_GAP], [_LINE, _BREAK, _BREAK]] = 1


def window_features(windows: Neighbourhoods) -> Array:
    """(k, slots, WINDOW_FEATURES)."""
    features, gamma = windows.passage.features, windows.gamma
    rows = windows.passage.rows[windows.positions]
    # The gap on a slot's side towards the acronym.
    gaps = features.units.gaps.take(rows + (np.arange(rows.shape[1]) < gamma), mode="clip")
    counts = _OF_KIND.take(features.kinds[rows], axis=0) + _OF_GAP.take(gaps, axis=0)
    counts += _OF_MARK.take(features.first_chars[rows], axis=0, mode="clip")
    for side in (np.s_[:, gamma - 1 :: -1], np.s_[:, gamma + 1 :]):
        np.add.accumulate(counts[side], axis=1, out=counts[side])
    shorts = np.array([acronym_hash(short) for short in windows.shorts])[:, None]
    keys = pair_keys(shorts[:, :, None], features.word_hashes[rows][:, :, None], _ROLES)
    known = features.lexicon.has_pairs(keys)
    flags = np.concatenate([counts > 0, counts > 1, known], axis=2) & windows.valid[:, :, None]
    return np.concatenate([position_features(windows), flags], axis=2)


def blocks(windows: Neighbourhoods) -> Array:
    """(k, slots): a number for each paragraph or table cell. No long form lies in two."""
    features = windows.passage.features
    rows = windows.passage.rows[windows.positions]
    gaps, bars = features.units.gaps[rows], features.first_chars[rows] == ord("|")
    return np.cumsum((gaps == u.TAB_GAP) | (gaps == u.PARAGRAPH_GAP) | bars, axis=1) * 2 - bars
