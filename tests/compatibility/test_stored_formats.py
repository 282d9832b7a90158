"""Files saved as version 1 must open in every later release. Never regenerate them."""

import pickle
from dataclasses import astuple
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_irf import Acronym
from spacy_irf.corpora import read_corpus
from spacy_irf.pipeline.annotations import read_labels
from spacy_irf.senses.reading import as_mapping, read_glossary

SAVED = Path(__file__).parents[1] / "data/version-1"
TEXT = "A ground heat pump (GHP) has a USB port. The GHP's fan meets EU rules."
MENTIONS = [
    ("GHP", 20, 23, "ground heat pump", 2, 18, True, 1.0, 1.0),
    ("USB", 31, 34, "universal serial bus", None, None, False, 1.0, 1.0),
    ("GHP", 45, 48, "ground heat pump", 2, 18, False, 1.0, 1.0),
    ("EU", 61, 63, None, None, None, False, 0.999, None),
]


def saved_doc(name):
    (doc,) = DocBin().from_disk(SAVED / name).get_docs(Vocab())
    return doc


def released_fields(records):
    """Later releases may add fields after these."""
    return [astuple(record)[: len(MENTIONS[0])] for record in records]


def test_pipeline():
    found = spacy.load(SAVED / "pipeline")(TEXT)._.acronyms
    assert released_fields(found) == [pytest.approx(each, abs=0.002) for each in MENTIONS]


def test_pipeline_with_resolve_switched_on(tmp_path):
    nlp = spacy.load(SAVED / "pipeline", config={"components.irf_acronyms.resolve": True})
    nlp.to_disk(tmp_path)
    found = spacy.load(tmp_path)(TEXT)._.acronyms
    assert [each.source for each in found] == ["definition", "glossary", "definition", "inventory"]
    assert found[-1].long == "European Union"


def test_results():
    doc = saved_doc("results.spacy")
    assert released_fields(doc._.acronyms) == MENTIONS
    assert [each.source for each in doc._.acronyms] == [
        "definition",
        "glossary",
        "definition",
        None,
    ]
    assert doc.spans["acronyms"][1]._.long_form.text == "ground heat pump"


def test_pickled_records():
    records = pickle.loads((SAVED / "acronyms.pickle").read_bytes())
    assert released_fields(records) == [pytest.approx(each, abs=0.002) for each in MENTIONS]
    # A field that is newer than the pickle must be set too, or comparing and hashing fail.
    assert {Acronym(*astuple(record)) for record in records} == set(records)
    assert pickle.loads(pickle.dumps(records)) == records


def test_gold_labels():
    labels = read_labels(saved_doc("gold.spacy"))
    assert (labels.acronyms, labels.links) == ([(51, 54), (77, 80)], [((51, 54), (22, 49))])


@pytest.mark.parametrize("name", ["glossary.json", "glossary.csv"])
def test_glossary(name):
    assert as_mapping(read_glossary(SAVED / name)) == {"GHP": "ground heat pump"}


def test_extracted_records():
    (labelled,) = read_corpus(SAVED / "extracted.jsonl").texts
    assert labelled.labels.links == [((20, 23), (2, 18))]
