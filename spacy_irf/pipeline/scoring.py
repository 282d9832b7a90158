"""The SDU-22 macro score on character offsets, link F1, and pair F1."""

from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass, field
from typing import Any

from spacy.training import Example

from spacy_irf.pipeline.annotations import DEFAULT_SPANS_KEY, read_labels
from spacy_irf.pipeline.gold import read_gold
from spacy_irf.records import LabelledText, Labels

Pair = tuple[str, str]


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


@dataclass
class Counts:
    right: int = 0
    found: int = 0
    gold: int = 0

    def add(self, gold: Set[Hashable], found: Set[Hashable], unmatchable: int = 0) -> None:
        self.right += len(gold & found)
        self.found += len(found)
        self.gold += len(gold) + unmatchable

    # As in the official scorer, an empty denominator counts as 1.
    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 1.0

    @property
    def recall(self) -> float:
        return self.right / self.gold if self.gold else 1.0

    @property
    def f1(self) -> float:
        return f1(self.precision, self.recall)

    def as_dict(self) -> dict[str, float]:
        return {"p": self.precision, "r": self.recall, "f": self.f1}


@dataclass
class Tally:
    acronyms: Counts = field(default_factory=Counts)
    long_forms: Counts = field(default_factory=Counts)
    links: Counts = field(default_factory=Counts)
    links_inferred: bool = False

    def add(self, gold: Labels, found: Labels) -> None:
        gapped = set(gold.discontinuous)
        acronyms = set(found.acronyms)
        if gold.defined_only:
            # Such a corpus says nothing about the other mentions.
            acronyms &= {acronym for acronym, _ in found.links} | set(gold.acronyms)
        for counts, wanted, given in (
            (self.acronyms, set(gold.acronyms), acronyms),
            (self.long_forms, set(gold.long_forms), set(found.long_forms)),
        ):
            counts.add(wanted - gapped, given, len(wanted & gapped))
        links = {link for link in gold.links if gapped.isdisjoint(link)}
        self.links.add(links, set(found.links), len(set(gold.links) - links))
        self.links_inferred |= gold.links_inferred

    def scores(self) -> dict[str, dict[str, float]]:
        """P, R and F1 under `macro`, `acronyms`, `long_forms` and `links`."""
        precision = (self.acronyms.precision + self.long_forms.precision) / 2
        recall = (self.acronyms.recall + self.long_forms.recall) / 2
        return {
            "macro": {"p": precision, "r": recall, "f": f1(precision, recall)},
            "acronyms": self.acronyms.as_dict(),
            "long_forms": self.long_forms.as_dict(),
            "links": self.links.as_dict(),
        }


def distinct_pairs(pairs: Iterable[Pair]) -> set[Pair]:
    """Definitions as pair F1 compares them: ignoring case and runs of white space."""
    return {(" ".join(a.lower().split()), " ".join(b.lower().split())) for a, b in pairs}


def linked_pairs(text: str, labels: Labels) -> set[Pair]:
    return distinct_pairs((text[slice(*short)], text[slice(*long)]) for short, long in labels.links)


def gold_pairs(labelled: LabelledText) -> set[Pair]:
    if labelled.pairs is not None:
        return distinct_pairs(labelled.pairs)
    return linked_pairs(labelled.text, labelled.labels)


def score_examples(
    examples: Iterable[Example], *, spans_key: str = DEFAULT_SPANS_KEY, **_: Any
) -> dict[str, Any]:
    """As with spaCy's own scorers, all scores are None if no reference has the span group."""
    tally = Tally()
    labelled = [example for example in examples if spans_key in example.reference.spans]
    for example in labelled:
        tally.add(
            read_gold(example.reference, spans_key), read_labels(example.predicted, spans_key)
        )
    parts = tally.scores()
    names = {"macro": "macro", "acronyms": "short", "long_forms": "long", "links": "link"}
    scores: dict[str, Any] = {
        f"irf_{names[part]}_{measure}": value
        for part, measures in parts.items()
        for measure, value in measures.items()
    }
    scores["irf_links_inferred"] = tally.links_inferred
    # The only keys that `spacy evaluate --spans-key` prints.
    scores |= {f"spans_{spans_key}_{measure}": value for measure, value in parts["macro"].items()}
    scores[f"spans_{spans_key}_per_type"] = {
        "ACRONYM": parts["acronyms"],
        "LONG_FORM": parts["long_forms"],
        "LINK (inferred gold)" if tally.links_inferred else "LINK": parts["links"],
    }
    return scores if labelled else dict.fromkeys(scores)
