"""Score a pipeline on labelled texts, and list what it gets wrong."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import TypeVar

from spacy.language import Language

from spacy_irf.documents import Document
from spacy_irf.pipeline.annotations import read_labels
from spacy_irf.pipeline.scoring import Counts, Pair, Tally, gold_pairs, linked_pairs
from spacy_irf.records import Extent, LabelledText, Labels
from spacy_irf.tools.pipeline import annotate

_CONTEXT_CHARACTERS = 30

_Item = TypeVar("_Item", tuple[Extent, ...], Pair)


@dataclass(frozen=True, slots=True)
class Mistake:
    """Something labelled and not found ("missed"), or found and not labelled ("spurious")."""

    id: str
    # The score that it lowers: "acronyms", "long_forms", "links" or "pairs".
    measure: str
    kind: str
    # One span, or an acronym and its long form. Pairs have no offsets, and so no context.
    texts: tuple[str, ...]
    offsets: tuple[Extent, ...] = ()
    context: str = ""


@dataclass(frozen=True)
class Evaluation:
    texts: int
    # "p", "r" and "f", from 0 to 1, under "macro", "acronyms", "long_forms", "links" and "pairs".
    scores: dict[str, dict[str, float]]
    # The corpus has no links of its own, so links and pairs are scored against our guess.
    links_inferred: bool
    mistakes: list[Mistake]


def evaluate_pipeline(nlp: Language, texts: Sequence[LabelledText]) -> Evaluation:
    """Score `nlp` on the `texts` of a corpus from `spacy_irf.corpora.read_corpus`."""
    tally, pairs = Tally(), Counts()
    mistakes: list[Mistake] = []
    docs = annotate(nlp, (Document(each.id, each.text, each.id) for each in texts))
    for labelled, (_, doc) in zip(texts, docs, strict=True):
        found = read_labels(doc)
        tally.add(labelled.labels, found)
        mistakes += sorted(_span_mistakes(labelled, found), key=lambda each: min(each.offsets))
        wanted, given = gold_pairs(labelled), linked_pairs(labelled.text, found)
        pairs.add(wanted, given)
        mistakes += [
            Mistake(labelled.id, "pairs", kind, pair) for kind, pair in _differences(wanted, given)
        ]
    scores = tally.scores() | {"pairs": pairs.as_dict()}
    return Evaluation(len(texts), scores, tally.links_inferred, mistakes)


def _span_mistakes(labelled: LabelledText, found: Labels) -> Iterator[Mistake]:
    """Exactly the mistakes that `Tally.add` counts."""
    text, gold = labelled.text, labelled.labels
    given = _by_measure(found)
    if gold.defined_only:
        scored = {acronym for acronym, _ in found.links} | set(gold.acronyms)
        given["acronyms"] &= {(acronym,) for acronym in scored}
    gapped = set(gold.discontinuous)
    for measure, wanted in _by_measure(gold).items():
        unmatchable = {extents for extents in wanted if not gapped.isdisjoint(extents)}
        differences = _differences(wanted - unmatchable, given[measure])
        for kind, extents in differences + [("missed", each) for each in sorted(unmatchable)]:
            start = max(min(extents)[0] - _CONTEXT_CHARACTERS, 0)
            context = " ".join(text[start : max(extents)[1] + _CONTEXT_CHARACTERS].split())
            texts = tuple(text[slice(*extent)] for extent in extents)
            yield Mistake(labelled.id, measure, kind, texts, extents, context)


def _by_measure(labels: Labels) -> dict[str, set[tuple[Extent, ...]]]:
    return {
        "acronyms": {(extent,) for extent in labels.acronyms},
        "long_forms": {(extent,) for extent in labels.long_forms},
        "links": set(labels.links),
    }


def _differences(wanted: Set[_Item], given: Set[_Item]) -> list[tuple[str, _Item]]:
    missed = [("missed", each) for each in sorted(wanted - given)]
    return missed + [("spurious", each) for each in sorted(given - wanted)]
