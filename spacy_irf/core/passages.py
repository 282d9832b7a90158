"""Choosing the units that the network reads, and cutting them into pieces of bounded size."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.features import Features
from spacy_irf.core.units import Array

_PIECE_UNITS = 4096
_NAME_CONTEXT = 6


@dataclass
class Passage:
    """A run of units that is encoded in one go. A position is an index into `rows`."""

    features: Features
    rows: Array
    live: Array  # False for padding, which the network neither reads nor looks across.

    def __post_init__(self) -> None:
        self.segments = np.where(self.live, np.cumsum(~self.live), -1)

    def offsets(self, firsts: Array, lasts: Array) -> tuple[Array, Array]:
        """The character offsets, in the joined text, of spans given by their end positions."""
        units = self.features.units
        return units.starts[self.rows[firsts]], units.ends[self.rows[lasts]]

    def texts(self, firsts: Array, lasts: Array) -> list[str]:
        text = self.features.units.text
        starts, ends = self.offsets(firsts, lasts)
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def whole_passage(features: Features) -> Passage:
    return Passage(features, np.arange(len(features.kinds)), features.kinds != u.PAD)


def near(flags: Array, distance: int, groups: Array) -> Array:
    """Whether each place has a flag of its own group within `distance`. Groups are sorted."""
    places = flags.nonzero()[0]
    own = groups[places]
    starts = np.maximum(places - distance, groups.searchsorted(own))
    stops = np.minimum(places + distance + 1, groups.searchsorted(own, "right"))
    size = len(flags) + 1
    return (np.bincount(starts, None, size) - np.bincount(stops, None, size)).cumsum()[:-1] > 0


def promising_passage(features: Features, reach: int) -> Passage:
    """Leave out stretches of plain prose, far from anything that could be an acronym."""
    texts = features.text_index
    live = near(features.may_define, reach, texts) | near(features.may_name, _NAME_CONTEXT, texts)
    live &= features.kinds != u.PAD
    widened = live.copy()
    for step in range(1, u.PADDING // 2 + 1):
        widened[step:] |= live[:-step]
        widened[:-step] |= live[step:]
    rows = widened.nonzero()[0]
    return Passage(features, rows, live[rows])


def pieces(passage: Passage, margin: int) -> Iterator[tuple[Passage, range]]:
    """Overlapping pieces, each with the positions that it is responsible for."""
    for start in range(0, len(passage.rows), _PIECE_UNITS):
        lead = min(start, margin)
        cut = slice(start - lead, start + _PIECE_UNITS + margin)
        piece = Passage(passage.features, passage.rows[cut], passage.live[cut])
        yield piece, range(lead, lead + _PIECE_UNITS)
