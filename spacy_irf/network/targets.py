"""Turning labels on characters into training targets on units."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.decoding import DEFINED, JOIN, LONG_START, MAX_ACRONYM_UNITS, OUTPUTS, START
from spacy_irf.core.feature_versions import ReadFeatures
from spacy_irf.core.features import Features
from spacy_irf.core.units import Array, Units
from spacy_irf.records import Extent, Labels

UnitSpan = tuple[int, int]  # First and last unit.
NO_LONG_FORM = (-1, -1)


@dataclass
class Targets:
    answers: Array  # (units, OUTPUTS)
    known: Array  # (units, OUTPUTS)
    # Each trusted acronym's long form as window slots, or NO_LONG_FORM.
    links: dict[UnitSpan, tuple[int, int]] = field(default_factory=dict)


class UnitLocator:
    """Finds the units of one text's labels."""

    def __init__(self, units: Units, text_number: int, labels: Labels) -> None:
        self._units = units
        self._base = int(units.text_starts[text_number])
        self._discontinuous = labels.discontinuous

    def covering(self, extent: Extent) -> slice:
        return slice(
            int(self._units.ends.searchsorted(self._base + extent[0], side="right")),
            int(self._units.starts.searchsorted(self._base + extent[1])),
        )

    def exact(self, extent: Extent) -> UnitSpan | None:
        """None if no run of units equals the extent."""
        cover = self.covering(extent)
        if cover.start >= cover.stop or extent in self._discontinuous:
            return None
        found = self._units.starts[cover.start], self._units.ends[cover.stop - 1]
        fits = found == (self._base + extent[0], self._base + extent[1])
        return (cover.start, cover.stop - 1) if fits else None

    def steps(self, acronym: Extent, long_form: Extent) -> tuple[int, int] | None:
        """The long form's first and last unit, counted from the acronym; negative before it."""
        short, long = self.exact(acronym), self.exact(long_form)
        if short is None or long is None:
            return None
        if long[1] < short[0]:
            return long[0] - short[0], long[1] - short[0]
        if long[0] > short[1]:
            return long[0] - short[1], long[1] - short[1]
        return None


def link_distances(text: str, labels: Labels, read: ReadFeatures) -> list[int]:
    """Units from each defined acronym to the far end of its long form."""
    if not labels.links:
        return []
    locator = UnitLocator(read([text]).units, 0, labels)
    return [max(map(abs, steps)) for link in labels.links if (steps := locator.steps(*link))]


def _possible_acronyms(features: Features, labelled: Array) -> Array:
    """Units that may be unlabelled mentions, with whatever is written solid with them."""
    keys = features.word_hashes + features.text_index.astype(np.uint64)
    repeated = np.isin(keys, keys[labelled & (features.initials > 0)])
    chunks = np.cumsum(features.units.gaps != u.NO_GAP)
    suspect = np.isin(chunks, chunks[(features.acronym_like | repeated) & ~labelled])
    return suspect & ~labelled & ~np.isin(features.kinds, (u.OPEN, u.CLOSE))


def _mark_span(targets: Targets, span: UnitSpan, column: int) -> None:
    first, last = span
    targets.answers[first, column] = targets.answers[last, column + 1] = 1
    targets.answers[first:last, column + 2] = 1


def _add_text(targets: Targets, locator: UnitLocator, labels: Labels, gamma: int) -> None:
    for extent in labels.masked:
        targets.known[locator.covering(extent)] = False
    for extent in labels.long_forms:
        if span := locator.exact(extent):
            _mark_span(targets, span, LONG_START)
        else:
            targets.known[locator.covering(extent), LONG_START:] = False
    long_forms = dict(labels.links)
    for extent in labels.acronyms:
        span = locator.exact(extent)
        if span is None or span[1] - span[0] >= MAX_ACRONYM_UNITS:
            targets.known[locator.covering(extent), :LONG_START] = False
            continue
        _mark_span(targets, span, START)
        inside = slice(span[0], span[1] + 1)
        targets.known[inside, :LONG_START] = True
        steps = locator.steps(extent, long_forms[extent]) if extent in long_forms else None
        if extent in labels.masked_links:
            targets.known[inside, DEFINED] = False
        elif extent not in long_forms:
            targets.links[span] = NO_LONG_FORM
        elif steps and max(map(abs, steps)) <= gamma:
            targets.answers[span[0], DEFINED] = 1
            targets.links[span] = (steps[0] + gamma, steps[1] + gamma)
        else:
            targets.known[inside, DEFINED] = False


def make_targets(features: Features, labels: Sequence[Labels], gamma: int) -> Targets:
    """What the network cannot express (inside a word, discontinuous, beyond γ) is masked."""
    live = features.kinds != u.PAD
    targets = Targets(
        np.zeros((len(live), OUTPUTS), np.float32), np.repeat(live[:, None], OUTPUTS, axis=1)
    )
    for number, text_labels in enumerate(labels):
        _add_text(targets, UnitLocator(features.units, number, text_labels), text_labels, gamma)
    partial = np.array([each.defined_only for each in labels])[features.text_index]
    if partial.any():
        labelled = targets.answers[:, : JOIN + 1].sum(1) > 0
        targets.known[partial & _possible_acronyms(features, labelled), : JOIN + 1] = False
    return targets
