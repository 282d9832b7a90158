from dataclasses import replace

from spacy_irf import Acronym
from spacy_irf.documents.document import Document, Entry
from spacy_irf.tools.entries import apply_entries
from spacy_irf.tools.model import Model
from spacy_irf.tools.pipeline import annotate, find_acronyms, load_pipeline


def with_entries(text, **entries):
    return Document("d", text, "d", _entries=[Entry(*entry) for entry in entries.items()])


def summary(acronyms):
    return [(each.short, each.long, each.is_definition) for each in acronyms]


def test_every_whole_word_is_a_mention_and_the_first_defines():
    document = with_entries("A CDN, two CDNs, MAX_CDN, CDNA and a CDN-based site", CDN="network")
    found = apply_entries(document, [])
    assert found[0] == Acronym("CDN", 2, 5, "network", None, None, True, 1.0, 1.0, "definition")
    assert summary(found[1:]) == [("CDNs", "network", False), ("CDN", "network", False)]


def test_an_entry_beats_a_glossary_and_leaves_other_acronyms(by_rule):
    glossary = {"PE": "embolism", "CT": "tomography"}
    found = by_rule(with_entries("PE or CT", PE="examination"), glossary=glossary)
    assert summary(apply_entries(*found)) == [
        ("PE", "examination", True),
        ("CT", "tomography", False),
    ]


def test_a_definition_in_the_prose_stays_the_only_one(by_rule):
    document, found = by_rule(with_entries("A PE, or test (PE). A PE.", PE="examination"), "test")
    before, defining, after = apply_entries(document, found)
    assert defining == found[1]
    assert summary([before, after]) == [("PE", "examination", False)] * 2


def test_a_compound_gives_way_but_an_acronym_of_its_own_does_not():
    marks = [Acronym("CNN/RNN", 0, 7), Acronym("R-CNN", 8, 13)]
    found = apply_entries(with_entries("CNN/RNN R-CNN", CNN="network"), marks)
    assert summary(found) == [("CNN", "network", True), ("R-CNN", None, False)]


def test_an_entry_that_looks_like_a_word_counts_only_where_the_model_marks_it():
    found = apply_entries(with_entries("A fuse of 5 A", A="ampere"), [Acronym("A", 12, 13)])
    assert [(each.start_char, each.long) for each in found] == [(12, "ampere")]


def test_the_first_of_two_entries_wins():
    document = replace(with_entries("PE"), _entries=[Entry("PE", "one"), Entry("PE", "two")])
    assert summary(apply_entries(document, [])) == [("PE", "one", True)]


def test_every_way_to_run_a_model_applies_entries():
    document, nlp = with_entries("We use radar.", radar="radio ranging"), load_pipeline()
    [(_, found)] = Model().find([document])
    [(_, doc)] = annotate(nlp, [document])
    assert summary(found) == [("radar", "radio ranging", True)]
    assert list(doc._.acronyms) == found == next(find_acronyms(nlp, [document]))[1]
    assert [span.text for span in doc.spans["acronyms"]] == ["radar"]
