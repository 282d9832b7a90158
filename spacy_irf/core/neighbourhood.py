"""The window of γ units on each side of an acronym."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spacy_irf.core.letters import acronym_letters
from spacy_irf.core.passages import Passage
from spacy_irf.core.units import Array

MIN_GAMMA, MAX_LEARNT_GAMMA = 8, 64


def learn_gamma(distances: Sequence[int]) -> int:
    """The longest distance from an acronym to the far end of its long form, outliers aside."""
    usual = np.quantile(distances, 0.9, method="lower")
    longest = max(distance for distance in distances if distance <= 3 * usual)
    return int(np.clip(longest, MIN_GAMMA, MAX_LEARNT_GAMMA))


@dataclass
class Neighbourhoods:
    """Windows of 2γ + 1 slots for k acronyms. The middle slot stands for the whole acronym."""

    passage: Passage
    gamma: int
    firsts: Array  # (k,) positions
    lasts: Array
    shorts: list[str]
    letters: Array  # (k, most letters), padded with zeros
    positions: Array  # (k, slots)
    valid: Array  # (k, slots): the slot could be part of a long form


def find_neighbourhoods(passage: Passage, spans: Array, gamma: int) -> Neighbourhoods:
    firsts, lasts = spans[:, 0], spans[:, 1]
    steps = np.arange(-gamma, gamma + 1)
    wanted = np.where(steps > 0, lasts[:, None], firsts[:, None]) + steps
    positions = wanted.clip(0, len(passage.rows) - 1)
    same_segment = passage.segments[positions] == passage.segments[firsts][:, None]
    shorts = passage.texts(firsts, lasts)
    spellings = [acronym_letters(short) for short in shorts]
    width = max(1, *map(len, spellings))
    padded = "".join(spelling.ljust(width, "\0") for spelling in spellings)
    letters = np.frombuffer(padded.encode("utf-32-le"), np.uint32).reshape(-1, width)
    valid = same_segment & (wanted == positions) & (steps != 0)
    return Neighbourhoods(passage, gamma, firsts, lasts, shorts, letters, positions, valid)
