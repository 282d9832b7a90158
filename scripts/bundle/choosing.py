"""Scores on the slices of the training data that nothing learns from."""

from collections.abc import Iterator, Sequence

from scripts.bundle.open_text import OpenDocument
from scripts.bundle.verdicts import Site, find_sites
from spacy_irf.core.linking import link_mentions
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.settings import Decoding
from spacy_irf.pipeline.annotations import labels_of
from spacy_irf.pipeline.scoring import Counts, gold_pairs, linked_pairs
from spacy_irf.records import Extent, LabelledText

_CONTEXT = 300


class Choosing:
    def __init__(
        self, documents: Sequence[OpenDocument], abstracts: Sequence[LabelledText]
    ) -> None:
        self._sites, self._abstracts = find_sites(documents), abstracts

    def answers(self, model: Runtime) -> Iterator[tuple[str, Site, Extent | None]]:
        """Each model-labelled site with its document's text, and the long form found for it."""
        for document, sites in self._sites.items():
            starts = [max(site.extent[0] - _CONTEXT, 0) for site in sites]
            texts = [document.text[start : start + 2 * _CONTEXT] for start in starts]
            predictions = model.predict(texts, Decoding())
            for site, start, prediction in zip(sites, starts, predictions, strict=True):
                links = {
                    (start + found.extent[0], start + found.extent[1]): found.long_form
                    for found in prediction.acronyms
                }
                long = links.get(site.extent)
                yield document.text, site, (start + long[0], start + long[1]) if long else None

    def describe(self, model: Runtime) -> str:
        pairs, sites = Counts(), Counts()
        predictions = model.predict([each.text for each in self._abstracts], Decoding())
        for gold, prediction in zip(self._abstracts, predictions, strict=True):
            found = labels_of(link_mentions(gold.text, prediction.acronyms, {}))
            pairs.add(gold_pairs(gold), linked_pairs(gold.text, found))
        for _, site, long_form in self.answers(model):
            sites.add({site.long_form} - {None}, {long_form} - {None})
        return "\n".join(
            f"  {name:12} P {each.precision:.3f} R {each.recall:.3f} F1 {each.f1:.3f}"
            for name, each in (("abstracts", pairs), ("hard sites", sites))
        )
