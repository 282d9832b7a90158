"""Combining several models' spans by vote."""

from collections import Counter
from collections.abc import Iterable, Sequence

from spacy.language import Language

from benchmarks.reproduce.predictions import Found, predict
from scripts.bundle.rules import overlaps
from spacy_irf.records import Extent, LabelledText, Labels


def _elected(ballots: Iterable[Iterable[Extent]]) -> list[Extent]:
    """Spans that most members mark, in whole or in part, with their commonest boundaries."""
    marked = [set(ballot) for ballot in ballots]
    votes = Counter(extent for ballot in marked for extent in ballot)
    elected: list[Extent] = []
    for extent in sorted(votes, key=lambda each: (-votes[each], each)):
        support = sum(overlaps(extent, ballot) for ballot in marked)
        if 2 * support > len(marked) and not overlaps(extent, elected):
            elected.append(extent)
    return sorted(elected)


def vote(members: Sequence[Found]) -> Found:
    return {
        name: Labels(
            _elected(found[name].acronyms for found in members),
            _elected(found[name].long_forms for found in members),
        )
        for name in members[0]
    }


def predict_together(pipelines: Sequence[Language], texts: Sequence[LabelledText]) -> Found:
    members = [predict(nlp, texts) for nlp in pipelines]
    return vote(members) if len(members) > 1 else members[0]
