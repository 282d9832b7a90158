import pytest
import spacy
from spacy.tokens import Span
from spacy.training import Example

from spacy_irf.pipeline.annotations import write_labels
from spacy_irf.pipeline.gold import read_gold
from spacy_irf.pipeline.scoring import score_examples
from spacy_irf.records import Labels

LONG, SHORT = (2, 11), (13, 15)


@pytest.fixture
def doc():
    return spacy.blank("xx")("A heat pump (HP) and EU's wind farm (WF).")


def test_links_are_inferred_for_spans_without_ids(doc):
    spans = {"acronyms": [(*LONG, "LONG_FORM"), (*SHORT, "ACRONYM")]}
    gold = read_gold(Example.from_dict(doc, {"spans": spans}).reference, "acronyms")
    assert gold == Labels([SHORT], [LONG], [(SHORT, LONG)], links_inferred=True)


def test_given_ids_are_the_only_links(doc):
    doc.spans["acronyms"] = [
        doc.char_span(*LONG, "LONG_FORM", span_id="a"),
        doc.char_span(*SHORT, "ACRONYM", span_id="a"),
        doc.char_span(26, 35, "LONG_FORM"),
        doc.char_span(37, 39, "ACRONYM"),
    ]
    assert read_gold(doc, "acronyms").links == [(SHORT, LONG)]


def test_corrections_to_the_spans_count_and_exact_offsets_stay(doc):
    write_labels(doc, Labels([SHORT, (21, 22)], [LONG], [(SHORT, LONG)]))
    doc.spans["acronyms"].extend(
        [doc.char_span(26, 35, "LONG_FORM"), doc.char_span(37, 39, "ACRONYM")]
    )
    gold = read_gold(doc, "acronyms")
    assert gold.acronyms == [SHORT, (21, 22), (37, 39)]
    assert gold.links == [(SHORT, LONG), ((37, 39), (26, 35))]

    doc.spans["acronyms"][0] = Span(doc, 0, 1, "OTHER")
    assert read_gold(doc, "acronyms").links == [((37, 39), (26, 35))]


def test_gold_under_another_key_gets_no_score(doc):
    example = Example.from_dict(doc, {"spans": {"sc": [(*SHORT, "ACRONYM")]}})
    assert score_examples([example])["irf_macro_f"] is None
