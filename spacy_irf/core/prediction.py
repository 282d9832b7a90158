"""Prediction in three steps, whatever computes the two stages: prepare, forward, decode."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from spacy_irf.core import decoding as d
from spacy_irf.core.doubts import without_doubtful
from spacy_irf.core.features import Features
from spacy_irf.core.neighbourhood import Neighbourhoods, find_neighbourhoods
from spacy_irf.core.passages import Passage, pieces, promising_passage, whole_passage
from spacy_irf.core.settings import Decoding, Settings
from spacy_irf.core.units import PADDING, Array
from spacy_irf.records import Detection, Extent, Prediction

# The second stage looks at spans this likely to be acronyms, and this likely to be defined.
_PROPOSAL_FLOOR, _DEFINED_FLOOR = 0.03, 0.04
_RESTING_MARGIN = 1.25
_WINDOWS_AT_ONCE = 256
_LONE_THRESHOLD = 0.6
# Rounding hides the last bits, which can differ with the shape of a batch.
_SCORE_DIGITS = 3

Encoded = TypeVar("Encoded")


@dataclass
class Prepared:
    """A batch of texts, ready for the network."""

    settings: Settings
    decoding: Decoding
    gamma: int
    features: Features
    passage: Passage


@dataclass
class Candidates:
    """All that the two stages propose, with offsets in the joined text. They may overlap."""

    acronyms: list[Detection] = field(default_factory=list)
    lone_long_forms: list[Detection] = field(default_factory=list)


def prepare(features: Features, settings: Settings, decoding: Decoding) -> Prepared:
    gamma = decoding.gamma or settings.gamma
    if settings.skip_plain_text:
        passage = promising_passage(features, gamma + 4)
    else:
        passage = whole_passage(features)
    return Prepared(settings, decoding, gamma, features, passage)


def forward(
    prepared: Prepared,
    tag_acronyms: Callable[[Passage], tuple[Encoded, Array]],
    tag_long_forms: Callable[[Encoded, Neighbourhoods], tuple[Array, Array]],
) -> Candidates:
    """Run both stages, a piece at a time.

    The first gives the encoded units and their (positions, OUTPUTS) probabilities. The second
    gives each window's best first and last slot, and that span's probability.
    """
    settings, found = prepared.settings, Candidates()
    margin = sum(settings.dilations) + max(prepared.gamma + d.MAX_ACRONYM_UNITS, d.MAX_LONE_UNITS)
    for piece, own in pieces(prepared.passage, margin):
        encoded, chances = tag_acronyms(piece)
        chances[: own.start, d.OPENING] = 0
        chances[own.stop :, d.OPENING] = 0
        spans, scores, searched = _propose(prepared, piece, chances)
        long_spans, link_scores = spans.copy(), np.zeros(len(spans))
        gamma = prepared.gamma
        if settings.tagger.kind == "convolutions":
            # Slots beyond the text are blank to this tagger, so a short query needs fewer.
            gamma = min(gamma, max(len(piece.rows) - PADDING, 2))
        for start in range(0, len(searched), _WINDOWS_AT_ONCE):
            some = searched[start : start + _WINDOWS_AT_ONCE]
            windows = find_neighbourhoods(piece, spans[some], gamma)
            slots, link_scores[some] = tag_long_forms(encoded, windows)
            long_spans[some] = np.take_along_axis(windows.positions, slots, axis=1)
        if settings.tagger.verifies_acronyms:
            scores = np.maximum(scores, link_scores)
        found.acronyms += map(
            Detection,
            _extents(piece, spans),
            scores.round(_SCORE_DIGITS).tolist(),
            _extents(piece, long_spans),
            link_scores.round(_SCORE_DIGITS).tolist(),
        )
        if settings.lone_long_forms:
            spans, scores = d.propose_spans(
                chances[:, d.LONG_START :], _LONE_THRESHOLD, d.MAX_LONE_UNITS
            )
            found.lone_long_forms += map(Detection, _extents(piece, spans), scores.tolist())
    return found


def _propose(prepared: Prepared, piece: Passage, chances: Array) -> tuple[Array, Array, Array]:
    """The first stage's spans, their scores, and which of them the second stage searches for."""
    threshold = prepared.decoding.threshold
    if not prepared.settings.tagger.verifies_acronyms:
        spans, scores = d.propose_spans(chances[:, :3], threshold, d.MAX_ACRONYM_UNITS)
        return spans, scores, np.arange(len(spans))
    noise = prepared.decoding.resting_chance * _RESTING_MARGIN
    floor, defined_floor = min(threshold, _PROPOSAL_FLOOR + noise), _DEFINED_FLOOR + noise
    spans, scores = d.propose_acronyms(piece, chances, floor, defined_floor)
    return spans, scores, np.flatnonzero(chances[spans[:, 0], d.DEFINED] >= defined_floor)


def _extents(passage: Passage, spans: Array) -> list[Extent]:
    starts, ends = passage.offsets(spans[:, 0], spans[:, 1])
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def decode(prepared: Prepared, candidates: Candidates) -> list[Prediction]:
    """Apply the thresholds, settle overlaps, and count offsets from the start of each text."""
    decoding, units = prepared.decoding, prepared.features.units
    length, bases = len(units.text), units.text_starts.tolist()
    predictions = [Prediction() for _ in bases]

    def localise(extent: Extent) -> tuple[Prediction, Extent]:
        number = bisect_right(bases, extent[0]) - 1
        base = bases[number]
        return predictions[number], (extent[0] - base, extent[1] - base)

    detections = [
        each if (each.link_score or 0) >= decoding.link_threshold else Detection(*each[:2])
        for each in candidates.acronyms
        if each.score >= decoding.threshold
    ]
    detections = d.without_overlaps(detections, length)
    if prepared.settings.doubts_undefined:
        detections = without_doubtful(detections, prepared.features)
    for extent, score, long_form, link_score in detections:
        prediction, extent = localise(extent)
        long_form = localise(long_form)[1] if long_form else None
        prediction.acronyms.append(Detection(extent, score, long_form, link_score))
    linked = d.Coverage(length, (found.long_form for found in detections if found.long_form))
    for found in d.without_overlaps(candidates.lone_long_forms, length):
        if linked.claim(found.extent):
            prediction, extent = localise(found.extent)
            prediction.lone_long_forms.append(extent)
    return predictions
