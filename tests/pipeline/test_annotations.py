import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_irf import Acronym
from spacy_irf.pipeline.annotations import read_labels, write_acronyms, write_labels
from spacy_irf.pipeline.extensions import claim_extensions
from spacy_irf.records import Labels


@pytest.fixture
def doc():
    claim_extensions()
    return Doc(
        spacy.blank("xx").vocab,
        words=["heat", "pump", "HP", "and", "solar", "cell", "SC", ":", "HP/SC"],
    )


def mention(short, start, long, long_start, defines):
    end, long_end = start + len(short), long_start + len(long)
    return Acronym(short, start, end, long, long_start, long_end, defines, 1.0, 1.0)


MENTIONS = [
    mention("HP", 10, "heat pump", 0, True),
    mention("SC", 28, "solar cell", 17, True),
    mention("HP", 33, "heat pump", 0, False),
    mention("SC", 36, "solar cell", 17, False),
]


def test_acronyms_that_share_a_token_keep_their_own_long_forms(doc):
    write_acronyms(doc, MENTIONS)
    last_two = list(doc.spans["acronyms"])[-2:]
    assert [span._.long_form.text for span in last_two] == ["heat pump", "solar cell"]
    assert [span._.long_form.text for span in doc._.abbreviations[-2:]] == [
        "heat pump",
        "solar cell",
    ]


def test_a_lone_long_form_has_id_zero(doc):
    write_acronyms(doc, [], [(17, 27)])
    assert [(s.text, s.label_, s.id) for s in doc.spans["acronyms"]] == [
        ("solar cell", "LONG_FORM", 0)
    ]


def test_an_unprocessed_doc_has_no_acronyms(doc):
    assert (doc._.acronyms, doc[:1]._.long_form) == ((), None)


def test_merged_docs_keep_their_links(doc):
    write_acronyms(doc, MENTIONS[:1])
    other = Doc(doc.vocab, words=["high", "pressure", "HP"])
    write_acronyms(other, [mention("HP", 14, "high pressure", 0, True)])
    merged = Doc.from_docs([doc, other])
    assert [(m.long, m.is_definition) for m in merged._.acronyms] == [
        ("heat pump", True),
        ("high pressure", True),
    ]


def test_bare_spans_are_gold_labels(doc):
    doc.spans["acronyms"] = [
        Span(doc, 0, 2, "LONG_FORM", span_id="a"),
        Span(doc, 2, 3, "ACRONYM", span_id="a"),
        Span(doc, 6, 7, "ACRONYM"),
    ]
    assert read_labels(doc) == Labels([(10, 12), (28, 30)], [(0, 9)], [((10, 12), (0, 9))])


def test_gold_labels_survive_a_docbin(doc):
    labels = Labels([(10, 12)], [(1, 9)], [((10, 12), (1, 9))], True, True, [(1, 9)], [(0, 3)])
    write_labels(doc, labels)
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)
    assert read_labels(copy) == labels


def test_a_newer_format_is_refused(doc):
    write_acronyms(doc, MENTIONS)
    doc.spans["acronyms"].attrs["spacy-irf"]["version"] = 3
    with pytest.raises(ValueError, match="newer spacy-irf"):
        _ = doc._.acronyms


@pytest.mark.parametrize("key", ["acronyms", "mine"])
def test_merged_docs_do_not_borrow_another_acronyms_long_form(doc, key):
    first = Doc(doc.vocab, words=["heat", "pump", "HP"])
    write_acronyms(first, [mention("HP", 10, "heat pump", 0, True)], spans_key=key)
    second = Doc(doc.vocab, words=["WF", "is", "a", "wind", "farm", "WF"])
    mentions = [mention("WF", 0, "wind farm", 8, False), mention("WF", 18, "wind farm", 8, True)]
    write_acronyms(second, mentions, spans_key=key)
    merged = Doc.from_docs([first, second])
    assert [each.long for each in merged._.acronyms] == ["heat pump", "wind farm", "wind farm"]
