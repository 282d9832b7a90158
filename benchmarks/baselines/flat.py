"""Labels as a sequence tagger sees them: spans of units that do not overlap, and have no links."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from spacy_irf.core.decoding import LONG_START, START
from spacy_irf.core.features import Features
from spacy_irf.core.units import Array, Units
from spacy_irf.corpora.links import infer_links
from spacy_irf.network.targets import UnitLocator, make_targets
from spacy_irf.pipeline.annotations import ACRONYM, LONG_FORM
from spacy_irf.records import Extent, Labels


class FlatSpan(NamedTuple):
    first: int
    last: int
    label: str

    def extent(self, units: Units, text_number: int) -> Extent:
        base = units.text_starts[text_number]
        return int(units.starts[self.first] - base), int(units.ends[self.last] - base)


def flatten(features: Features, labels: Sequence[Labels]) -> tuple[list[FlatSpan], Array]:
    """The spans to learn, and for each unit whether it is known to lie outside all of them."""
    # IRF's own masks, so that no baseline is taught that an inexpressible span is plain text.
    known = make_targets(features, labels, gamma=1).known
    outside = known[:, START] & known[:, LONG_START]
    taken = np.zeros(len(outside), bool)
    spans = []
    for number, each in enumerate(labels):
        locator = UnitLocator(features.units, number, each)
        # Long forms win overlaps: they are rarer, so each weighs more in the macro score.
        for label, extents in ((LONG_FORM, each.long_forms), (ACRONYM, each.acronyms)):
            for extent in extents:
                cover = locator.covering(extent)
                outside[cover] = False
                if (span := locator.exact(extent)) and not taken[cover].any():
                    taken[cover] = True
                    spans.append(FlatSpan(*span, label))
    return sorted(spans), outside


def link_spans(text: str, spans: Iterable[tuple[Extent, str]]) -> Labels:
    """Link a tagger's labelled extents, as the readers do for a corpus without links."""
    ordered = sorted(spans)
    acronyms = [extent for extent, label in ordered if label == ACRONYM]
    long_forms = [extent for extent, label in ordered if label == LONG_FORM]
    links = infer_links(text, acronyms, long_forms)
    return Labels(acronyms, long_forms, links, links_inferred=True)
