"""From the first stage's probabilities to spans, and from rival spans to one reading."""

from collections.abc import Iterable

import numpy as np

from spacy_irf.model.units import Array
from spacy_irf.records import Detection, Extent

# The first stage's outputs for each unit. JOIN: the next unit is part of the same span.
START, END, JOIN, DEFINED, LONG_START, LONG_END, LONG_JOIN = range(7)
OUTPUTS = 7
MAX_ACRONYM_UNITS, MAX_LONE_UNITS = 16, 40


def propose_spans(chances: Array, floor: float, max_units: int) -> tuple[Array, Array]:
    """(n, 2) first and last positions, and their scores, from (positions, 3) probabilities.

    A span is as likely as the weakest of its start, its end and its joins.
    """
    starts, ends, joins = chances.T
    firsts = np.flatnonzero(starts >= floor)
    strengths = starts[firsts]
    spans, scores = [np.zeros((0, 2), np.int64)], [np.zeros(0)]
    for step in range(max_units):
        if not len(firsts):
            break
        lasts = firsts + step
        closed = np.minimum(strengths, ends[lasts])
        spans.append(np.stack([firsts, lasts], axis=1)[closed >= floor])
        scores.append(closed[closed >= floor])
        strengths = np.minimum(strengths, joins[lasts])
        goes_on = (strengths >= floor) & (lasts + 1 < len(chances))
        firsts, strengths = firsts[goes_on], strengths[goes_on]
    return np.concatenate(spans), np.concatenate(scores)


class Coverage:
    """Which characters of a text are taken."""

    def __init__(self, length: int, taken: Iterable[Extent] = ()) -> None:
        self._taken = bytearray(length)
        for extent in taken:
            self.take(extent)

    def take(self, extent: Extent) -> None:
        self._taken[extent[0] : extent[1]] = b"\1" * (extent[1] - extent[0])

    def claim(self, extent: Extent) -> bool:
        """Take the extent if all of it is free."""
        free = self._taken.find(1, *extent) < 0
        if free:
            self.take(extent)
        return free


def without_overlaps(detections: list[Detection], length: int) -> list[Detection]:
    """The strongest of overlapping acronyms, defined ones first, in text order."""
    coverage = Coverage(length)
    ranked = sorted(detections, key=lambda d: (-(d.link_score or 0), -d.score, d.extent))
    return sorted(detection for detection in ranked if coverage.claim(detection.extent))
