"""Code written for scispaCy's AbbreviationDetector, run against it and against us."""

import pickle
import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.tokens.underscore import Underscore

import spacy_irf.pipeline.extensions  # noqa: F401 - what it registers must be there to restore

THEIRS, OURS = "abbreviation_detector", "irf_acronyms"
MRI = "magnetic resonance imaging"
TEXT = f"We compared {MRI} (MRI) with computed tomography (CT). The MRI needed a GPU."
# Only we take a plural for a mention, which shows whose results an extension holds.
WITH_PLURAL = f"We used {MRI} (MRI). Two MRIs were lost."
PAGE = Path(__file__).parents[2] / "docs" / "scispacy.md"
USAGE, FIND = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def restored_extensions():
    saved = [(each, dict(each)) for each in (Underscore.doc_extensions, Underscore.span_extensions)]
    yield
    for extensions, before in saved:
        extensions.clear()
        extensions.update(before)


def pipeline(factory, **config):
    if factory == THEIRS:
        pytest.importorskip("scispacy.abbreviation")
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    return nlp


def tokens_of(span):
    return span.text, span.start, span.end


def linked(doc):
    return sorted((tokens_of(each), tokens_of(each._.long_form)) for each in doc._.abbreviations)


def test_spans_equal_scispacys():
    ours = linked(pipeline(OURS)(TEXT))
    assert ours == linked(pipeline(THEIRS)(TEXT))
    assert [short[0] for short, _ in ours] == ["CT", "MRI", "MRI"]


def test_serializable_dicts_equal_scispacys():
    ours = pipeline(OURS, make_serializable=True)(TEXT)._.abbreviations
    theirs = pipeline(THEIRS, make_serializable=True)(TEXT)._.abbreviations
    assert len(ours) == 3
    assert ours == sorted(theirs, key=lambda each: each["short_start"])


def test_make_serializable_holds_for_each_doc():
    as_dicts, as_spans = pipeline(OURS, make_serializable=True), pipeline(OURS)
    docs = [as_dicts(TEXT), as_spans(TEXT)]
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(as_spans.vocab)
    from_bytes = [Doc(as_spans.vocab).from_bytes(doc.to_bytes()) for doc in docs]
    for pair in (docs, stored, from_bytes, pickle.loads(pickle.dumps(docs))):
        assert [type(doc._.abbreviations[0]) for doc in pair] == [dict, Span]


def test_the_documented_usage_prints_what_it_says(capsys):
    exec(USAGE, {})
    assert capsys.readouterr().out.splitlines() == re.findall("^# (.*)", USAGE, re.MULTILINE)


@pytest.mark.filterwarnings("ignore:.W036")
@pytest.mark.parametrize(("word", "mentions"), [("MRI", 2), ("CT", 1), ("GPU", 0)])
def test_the_documented_find_equals_scispacys(word, mentions):
    def results(find, doc):
        index = [token.text for token in doc].index(word)
        long_form, shorts = find(doc[index : index + 1], doc)
        return tokens_of(long_form), set(map(tokens_of, shorts))

    documented = {}
    exec(FIND, documented)
    ours = results(documented["find"], pipeline(OURS)(TEXT))
    nlp = pipeline(THEIRS)
    assert ours == results(nlp.get_pipe(THEIRS).find, nlp(TEXT))
    assert len(ours[1]) == mentions


def assert_our_results_are_right(doc):
    assert [(each.short, each.long) for each in doc._.acronyms] == [("MRI", MRI), ("MRIs", MRI)]
    assert [span.text for span in doc.spans["acronyms"]] == [MRI, "MRI", "MRIs"]


def test_ours_constructed_last_warns_and_owns_the_extensions():
    theirs = pipeline(THEIRS)
    with pytest.warns(UserWarning, match="scispaCy.*now irf_acronyms"):
        ours = pipeline(OURS)
    doc = theirs(ours(WITH_PLURAL))
    assert_our_results_are_right(doc)
    assert [short[0] for short, _ in linked(doc)] == ["MRI", "MRIs"]
    assert theirs(WITH_PLURAL)._.abbreviations == []


def test_theirs_constructed_last_owns_the_extensions_and_we_warn():
    ours, theirs = pipeline(OURS), pipeline(THEIRS)
    with pytest.warns(UserWarning, match="scispaCy"):
        doc = ours(WITH_PLURAL)
    assert doc._.abbreviations == []
    assert [short[0] for short, _ in linked(theirs(doc))] == ["MRI"]
    assert_our_results_are_right(doc)


@pytest.mark.filterwarnings("error:.*scispaCy")
def test_two_of_ours_are_no_conflict():
    first, _ = pipeline(OURS), pipeline(OURS)
    assert_our_results_are_right(first(WITH_PLURAL))
