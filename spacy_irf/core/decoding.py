"""From the first stage's probabilities to spans, and from rival spans to one reading."""

from collections.abc import Iterable

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.passages import Passage
from spacy_irf.core.units import Array
from spacy_irf.records import Detection, Extent

# The first stage's outputs for each unit. JOIN: the next unit is part of the same span.
START, END, JOIN, DEFINED, LONG_START, LONG_END, LONG_JOIN = range(7)
OUTPUTS = 7
OPENING = [START, DEFINED, LONG_START]
MAX_ACRONYM_UNITS, MAX_LONE_UNITS = 16, 40
_MAX_BRACKET_UNITS = 8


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
        is_span = closed >= floor
        spans.append(np.array([firsts, lasts]).T[is_span])
        scores.append(closed[is_span])
        strengths = np.minimum(strengths, joins[lasts])
        goes_on = (strengths >= floor) & (lasts + 1 < len(chances))
        firsts, strengths = firsts[goes_on], strengths[goes_on]
    return np.concatenate(spans), np.concatenate(scores)


def propose_acronyms(
    passage: Passage, chances: Array, floor: float, defined_floor: float
) -> tuple[Array, Array]:
    """The tagger's spans, and all of a short bracket that seems to open with a defined acronym.

    The brackets score 0, so they count only if the second stage finds their long form. They catch
    odd shapes, such as `(Su(fu))` and `(pol epsilon)`.
    """
    spans, scores = propose_spans(chances[:, :3], floor, MAX_ACRONYM_UNITS)
    kinds = np.where(passage.live, passage.features.kinds[passage.rows], u.PAD)
    opening = np.flatnonzero((kinds[:-1] == u.OPEN) & (chances[1:, DEFINED] >= defined_floor)) + 1
    if not len(opening):
        return spans, scores
    ahead = kinds.take(opening[:, None] + np.arange(_MAX_BRACKET_UNITS + 1), mode="clip")
    depths = np.cumsum((ahead == u.OPEN).astype(int) - (ahead == u.CLOSE), axis=1)
    lengths = ((depths < 0) & ~np.maximum.accumulate(ahead == u.PAD, axis=1)).argmax(1)
    brackets = np.array([opening, opening + lengths - 1]).T[lengths > 0]
    proposed = set(map(tuple, spans.tolist()))
    brackets = brackets[[(first, last) not in proposed for first, last in brackets.tolist()]]
    return np.concatenate([spans, brackets]), np.concatenate([scores, np.zeros(len(brackets))])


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
