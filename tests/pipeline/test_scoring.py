import pytest
import spacy
from spacy.training import Example

from spacy_irf.pipeline.annotations import write_labels
from spacy_irf.pipeline.scoring import Tally, distinct_pairs, score_examples
from spacy_irf.records import Labels

A, B, C, LONG, OTHER = (10, 12), (20, 22), (30, 32), (0, 8), (13, 19)


def score(gold, found):
    tally = Tally()
    tally.add(gold, found)
    return tally.scores()


def test_macro_is_the_f1_of_the_mean_precision_and_recall():
    scores = score(Labels([A, B, C], [LONG]), Labels([A, A], [LONG, OTHER]))
    assert scores["acronyms"] == pytest.approx({"p": 1, "r": 1 / 3, "f": 0.5})
    assert scores["long_forms"] == pytest.approx({"p": 0.5, "r": 1, "f": 2 / 3})
    # The mean of the two F1s would be 7/12.
    assert scores["macro"] == pytest.approx({"p": 3 / 4, "r": 2 / 3, "f": 12 / 17})


def test_an_empty_denominator_counts_as_one():
    assert score(Labels([A]), Labels())["macro"] == pytest.approx({"p": 1, "r": 0.5, "f": 2 / 3})


def test_links_need_both_ends():
    gold = Labels([A, B], [LONG, OTHER], [(A, LONG), (B, OTHER)])
    scores = score(gold, Labels([A, B], [LONG, OTHER], [(A, LONG), (A, OTHER)]))
    assert (scores["macro"]["f"], scores["links"]["f"]) == (1, 0.5)


def test_discontinuous_gold_counts_against_recall():
    found = Labels([A], [LONG], [(A, LONG)])
    scores = score(Labels([A], [LONG], [(A, LONG)], discontinuous=[LONG]), found)
    assert scores["long_forms"]["r"] == scores["links"]["r"] == 0


def test_undefined_mentions_are_free_where_only_definitions_are_labelled():
    gold = Labels([A], [LONG], [(A, LONG)], defined_only=True)
    assert score(gold, Labels([A, B], [LONG], [(A, LONG)]))["acronyms"]["p"] == 1
    assert score(gold, Labels([A, B], [LONG], [(A, LONG), (B, OTHER)]))["acronyms"]["p"] == 0.5


def test_scorer_marks_inferred_links_and_uses_character_offsets():
    nlp = spacy.blank("xx")
    reference, predicted = nlp("heat pump HPunit"), nlp("heat pump HPunit")
    write_labels(reference, Labels([A], [(0, 9)], [(A, (0, 9))], links_inferred=True))
    write_labels(predicted, Labels([(10, 16)], [(0, 9)]))
    scores = score_examples([Example(predicted, reference)])
    assert (scores["irf_short_f"], scores["irf_long_f"], scores["spans_acronyms_f"]) == (0, 1, 0.5)
    assert "LINK (inferred gold)" in scores["spans_acronyms_per_type"]


def test_pairs_ignore_case_and_spacing():
    assert distinct_pairs([("HP", "Heat\n pump"), ("hp", "heat pump")]) == {("hp", "heat pump")}
