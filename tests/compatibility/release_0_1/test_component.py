"""The component, as the README, usage.md and scispacy.md of release 0.1.0 document it.

This folder is a user's program: it imports only documented names, and is never edited to suit a
change. It allows new fields after the released ones, and its texts are easy for any fair model.
"""

import dataclasses
import pickle

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin

from spacy_irf import Acronym, InputError

LONG = "Magnetic resonance imaging"
TEXT = f"{LONG} (MRI) is slow. Two MRIs were lost."
UNDEFINED = "The scan was sent to the QZX for review."
FIELDS = ["short", "start_char", "end_char", "long", "long_start_char", "long_end_char"]
FIELDS += ["is_definition", "score", "link_score"]
DEFAULTS = {
    "threshold": 0.5,
    "link_threshold": 0.6,
    "glossary": None,
    "spans_key": "acronyms",
    "gamma": None,
    "search_mentions": True,
    "make_serializable": False,
}


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("irf_acronyms", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_records(nlp):
    records = nlp(TEXT)._.acronyms
    assert isinstance(records, tuple) and all(isinstance(each, Acronym) for each in records)
    assert [field.name for field in dataclasses.fields(Acronym)][: len(FIELDS)] == FIELDS
    assert [[getattr(each, name) for name in FIELDS[:7]] for each in records] == [
        ["MRI", 28, 31, LONG, 0, 26, True],
        ["MRIs", 46, 50, LONG, 0, 26, False],
    ]
    assert 0 < records[0].score <= 1 and 0 < records[0].link_score <= 1
    with pytest.raises(AttributeError):
        records[0].short = "CT"


def test_an_undefined_acronym(nlp):
    doc = nlp(UNDEFINED)
    (record,), (span,) = doc._.acronyms, doc.spans["acronyms"]
    assert (record.short, record.long, record.link_score) == ("QZX", None, None)
    assert (span.id, span._.long_form, doc._.abbreviations) == (0, None, [])


def test_spans(nlp):
    doc = nlp(TEXT)
    spans = doc.spans["acronyms"]
    assert [span.label_ for span in spans] == ["LONG_FORM", "ACRONYM", "ACRONYM"]
    assert spans[0].id == spans[1].id == spans[2].id != 0
    assert doc[4:5]._.long_form.text == LONG
    assert "LONG_FORM" in displacy.render(doc, style="span", options={"spans_key": "acronyms"})


def test_scispacys_extensions(nlp):
    shorts = nlp(TEXT)._.abbreviations
    assert [(each.text, each._.long_form.text) for each in shorts] == [
        ("MRI", LONG),
        ("MRIs", LONG),
    ]
    first = pipeline(make_serializable=True)(TEXT)._.abbreviations[0]
    assert first.items() >= {"short_text": "MRI", "short_start": 4, "short_end": 5}.items()
    assert first.items() >= {"long_text": LONG, "long_start": 0, "long_end": 3}.items()


def test_results_travel(nlp):
    doc = nlp(TEXT)
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    copies = [stored, Doc(nlp.vocab).from_bytes(doc.to_bytes()), pickle.loads(pickle.dumps(doc))]
    assert [copy._.acronyms for copy in copies] == [doc._.acronyms] * 3
    assert [each.long for each in Doc.from_docs([doc, doc])._.acronyms] == [LONG] * 4
    with nlp.memory_zone():
        kept = [each._.acronyms for each in nlp.pipe([TEXT])]
    assert kept == [doc._.acronyms]


def test_defaults(nlp):
    config = nlp.get_pipe_config("irf_acronyms")
    assert {name: config[name] for name in DEFAULTS} == DEFAULTS


@pytest.mark.parametrize("weights", ["default", "open"])
def test_settings(weights):
    nlp = pipeline(
        model={"weights": weights},
        threshold=0.4,
        link_threshold=0.7,
        spans_key="mine",
        gamma=256,
        search_mentions=False,
        loss={"@losses": "spacy-irf.CrossEntropy.v1"},
        scorer={"@scorers": "spacy-irf.scorer.v1"},
    )
    nlp.initialize()
    doc = nlp(TEXT)
    assert doc._.acronyms[0].long == doc.spans["mine"][0].text == LONG
    assert "acronyms" not in doc.spans


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", "QZX,query zone\n"),
        ("g.csv", "notes,short,long\nnone,QZX,query zone\n"),
        ("g.csv", "short form,long form\nQZX,query zone\nQZX,second entry\n"),
        ("g.csv", "expansion,acronym\nquery zone,QZX\n"),
        ("g.csv", "abbreviation,definition\nQZX,query zone\n"),
        ("g.csv", "abbreviation,meaning\nQZX,query zone\n"),
        ("g.json", '{"QZX": "query zone"}'),
        ("g.json", '{"version": 1, "entries": [{"short": "QZX", "long": "query zone"}]}'),
    ],
)
def test_glossary_files(name, content, tmp_path):
    (tmp_path / name).write_text(content)
    assert pipeline(glossary=str(tmp_path / name))(UNDEFINED)._.acronyms[0].long == "query zone"


def test_a_glossary_is_saved_and_can_be_replaced(tmp_path):
    pipeline(glossary={"QZX": "query zone", "MRI": "something else"}).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    (record,) = nlp(UNDEFINED)._.acronyms
    assert (record.long, record.long_start_char, record.link_score) == ("query zone", None, 1)
    assert nlp(TEXT)._.acronyms[0].long == LONG
    nlp.get_pipe("irf_acronyms").set_glossary({"QZX": "quiz exchange"})
    assert nlp(UNDEFINED)._.acronyms[0].long == "quiz exchange"


def test_a_bad_glossary_raises_at_first_use(tmp_path):
    missing = str(tmp_path / "missing.csv")
    nlp = pipeline(glossary=missing)
    with pytest.raises(InputError):
        nlp(TEXT)
    with pytest.raises(InputError):
        nlp.get_pipe("irf_acronyms").set_glossary(missing)
