"""Meanings that the text does not define, on a Doc and in a saved pipeline."""

import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_irf import Acronym, Finder
from spacy_irf.pipeline.annotations import write_acronyms
from spacy_irf.pipeline.extensions import claim_extensions
from spacy_irf.pipeline.gold import read_gold
from spacy_irf.tools import load_pipeline

TEXT = "On PE the abdomen was soft."
EXAMINATION = {"long": "physical examination", "defined_in": 2, "context": {"abdomen": 2}}
GLOSSARY = {"PE": ["pulmonary embolism", EXAMINATION]}
GUESSES = (
    Acronym("HP", 10, 12, "heat pump", 0, 9, link_score=0.8, source="document"),
    Acronym("RD", 13, 15, "R&D <unit>", link_score=0.7, source="inventory"),
    Acronym("WF", 16, 18, "wind farm", link_score=1.0, source="glossary"),
)


def prefer_last(question):
    return [0.05] * (len(question.candidates) - 1) + [0.8]


spacy.registry.misc.register("tests.prefer_last.v1", func=lambda: prefer_last)


@pytest.fixture
def doc():
    claim_extensions()
    doc = Doc(Vocab(), words=["heat", "pump", "HP", "RD", "WF"])
    write_acronyms(doc, GUESSES)
    return doc


def test_a_guess_is_neither_a_definition_nor_a_label(doc):
    assert doc._.abbreviations == [] and doc[2:3]._.long_form is None
    assert [(span.label_, span.id) for span in doc.spans["acronyms"]] == [("ACRONYM", 0)] * 3
    gold = read_gold(doc, "acronyms")
    assert (gold.long_forms, gold.links) == ([], [])


def test_sources_survive_storing_and_merging(doc):
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(Vocab())
    assert copy._.acronyms == GUESSES
    merged = Doc.from_docs([copy, copy])
    meanings = [(each.long, each.link_score, each.source) for each in merged._.acronyms]
    assert meanings == [(each.long, each.link_score, each.source) for each in GUESSES] * 2
    assert merged._.abbreviations == []
    assert "<unit>" not in spacy.displacy.render(doc, "span", options={"spans_key": "acronyms"})


def test_a_saved_pipeline_keeps_senses_evidence_and_chooser(make_nlp, tmp_path):
    chooser = {"@misc": "tests.prefer_last.v1"}
    make_nlp(glossary=GLOSSARY, match_glossary=True, chooser=chooser).to_disk(tmp_path / "a")
    assert spacy.load(tmp_path / "a")(TEXT)._.acronyms[0].long == "pulmonary embolism"
    load_pipeline(tmp_path / "a", resolve=True).to_disk(tmp_path / "b")
    nlp = load_pipeline(tmp_path / "b")
    assert nlp.get_pipe("irf_acronyms").cfg["glossary"] == GLOSSARY

    doc = nlp(TEXT)
    finder = Finder(glossary=GLOSSARY, match_glossary=True, resolve=True, chooser=prefer_last)
    (mention,) = finder.find(TEXT)
    assert doc._.acronyms == (mention,) and mention.long == "physical examination"
    ranked = nlp.get_pipe("irf_acronyms").candidates(doc, mention)
    assert ranked == finder.candidates(TEXT, mention)
    assert [each.probability for each in ranked] == [0.8, 0.05]
    with pytest.raises(ValueError, match="not at offset 3"):
        finder.candidates("Another text.", mention)


def test_a_resolving_pipeline_can_be_sent_to_a_worker(make_nlp):
    nlp = pickle.loads(pickle.dumps(make_nlp(resolve=True)))
    assert nlp("The GPU ran out of RAM.")._.acronyms[0].source == "inventory"
