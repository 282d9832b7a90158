import pytest
import spacy
from spacy.language import Language

from spacy_irf import Acronym
from spacy_irf.pipeline.annotations import write_acronyms
from spacy_irf.records import LabelledText, Labels
from spacy_irf.tools import evaluate_pipeline

TEXT = "The red blood cell (RBC) and DNA in RNA"
LONG, RBC, DNA, RNA = (4, 18), (20, 23), (29, 32), (36, 39)


@Language.component("cuts_the_long_form_short")
def cuts_the_long_form_short(doc):
    write_acronyms(doc, [Acronym("RBC", *RBC, "blood cell", 8, 18, True), Acronym("RNA", *RNA)])
    return doc


@pytest.fixture(scope="module")
def evaluate():
    nlp = spacy.blank("xx")
    nlp.add_pipe("cuts_the_long_form_short")
    return lambda labels: evaluate_pipeline(nlp, [LabelledText("one", TEXT, labels)])


def test_worked_example(evaluate):
    result = evaluate(Labels([RBC, DNA], [LONG], [(RBC, LONG)]))
    assert {measure: scores["f"] for measure, scores in result.scores.items()} == {
        "macro": 0.25,
        "acronyms": 0.5,
        "long_forms": 0,
        "links": 0,
        "pairs": 0,
    }
    assert [(each.kind, each.measure, *each.texts) for each in result.mistakes] == [
        ("missed", "long_forms", "red blood cell"),
        ("missed", "links", "RBC", "red blood cell"),
        ("spurious", "long_forms", "blood cell"),
        ("spurious", "links", "RBC", "blood cell"),
        ("missed", "acronyms", "DNA"),
        ("spurious", "acronyms", "RNA"),
        ("missed", "pairs", "rbc", "red blood cell"),
        ("spurious", "pairs", "rbc", "blood cell"),
    ]
    first = result.mistakes[0]
    assert (first.id, first.offsets, first.context) == ("one", (LONG,), TEXT)


def test_undefined_mentions_are_no_mistake_where_a_corpus_leaves_them_out(evaluate):
    result = evaluate(Labels([RBC], [(8, 18)], [(RBC, (8, 18))], defined_only=True))
    assert result.mistakes == []
    assert {scores["f"] for scores in result.scores.values()} == {1}


def test_a_span_with_a_gap_is_listed_as_it_is_scored(evaluate):
    result = evaluate(Labels([RBC, RNA], [(8, 18)], discontinuous=[(8, 18)], links_inferred=True))
    assert result.links_inferred
    assert result.scores["long_forms"] == {"p": 0, "r": 0, "f": 0}
    kinds = [each.kind for each in result.mistakes if each.measure == "long_forms"]
    assert kinds == ["spurious", "missed"]
