"""The extensions read a Doc's mentions once, and follow its changes."""

import pickle
import weakref

import pytest
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_irf import Acronym
from spacy_irf.pipeline import annotations, extensions, mention_index


def defining(pairs, vocab=None, *, one_token=False, **options):
    """A Doc of `long0 S0 long1 S1 ...`."""
    extensions.claim_extensions()
    words, mentions, offset = [], [], 0
    for number in range(pairs):
        long, short = f"long{number}", f"S{number}"
        start = offset + len(long) + 1
        link = long, offset, start - 1, True, 1.0, 1.0
        mentions.append(Acronym(short, start, start + len(short), *link))
        words += [long, short]
        offset = start + len(short) + 1
    doc = Doc(Vocab() if vocab is None else vocab, ["、".join(words)] if one_token else words)
    annotations.write_acronyms(doc, mentions, **options)
    return doc


def merged(copies):
    vocab = Vocab()
    return Doc.from_docs([defining(2, vocab) for _ in range(copies)])


def count_calls(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or original(*args))
    return calls


@pytest.mark.parametrize("make", [defining, merged])
def test_records_are_built_once_and_leave_no_trace(make):
    doc = make(2)
    before = doc.to_bytes()
    assert doc._.acronyms is doc._.acronyms
    assert doc[1:2]._.long_form.text == "long0"
    assert doc.to_bytes() == before
    assert pickle.loads(pickle.dumps(doc))._.acronyms == doc.copy()._.acronyms == doc._.acronyms
    reference = weakref.ref(doc)
    del doc
    assert reference() is None


def test_records_follow_a_new_or_deleted_group():
    doc = defining(2)
    annotations.write_acronyms(doc, doc._.acronyms[:1])
    assert len(doc._.acronyms) == 1
    doc.spans["acronyms"] = [Span(doc, 3, 4, "ACRONYM")]
    assert [each.short for each in doc._.acronyms] == ["S1"]
    del doc.spans["acronyms"]
    assert doc._.acronyms == ()


def test_long_forms_follow_retokenizing():
    doc = defining(2)
    assert doc[2:4]._.long_form is None and doc[3:4]._.long_form.start == 2
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert (doc[2:3]._.long_form.start, doc[2:3]._.long_form.text) == (1, "long1")


@pytest.mark.parametrize("copies", [1, 100])
def test_bare_spans_can_be_edited_in_place(copies):
    doc = merged(copies)
    group = doc.spans["acronyms"]
    assert group[1]._.long_form.text == "long0"
    group[0] = Span(doc, 2, 3, "LONG_FORM", span_id=group[0].id)
    assert group[1]._.long_form.text == doc._.acronyms[0].long == "long1"
    group[1] = Span(doc, 1, 2, "ACRONYM")
    assert doc[1:2]._.long_form is None
    group.append(Span(doc, 0, 1, "ACRONYM", span_id="irf-2"))
    assert doc[:1]._.long_form.text == "long1"


def test_a_merged_doc_is_not_read_again_for_each_span(monkeypatch):
    doc = merged(100)
    passes = count_calls(monkeypatch, mention_index, "_content")
    found = [span._.long_form for span in doc.spans["acronyms"]]
    assert [long.start for long in found if long] == list(range(0, 400, 2))
    assert len(passes) == 1


@pytest.mark.parametrize("make_serializable", [False, True])
def test_mentions_on_one_token_are_not_compared_in_pairs(monkeypatch, make_serializable):
    doc = defining(100, one_token=True, make_serializable=make_serializable)
    lookups = count_calls(monkeypatch, mention_index, "enclosing")
    assert len(doc._.abbreviations) == 100
    assert all(span._.long_form for span in doc.spans["acronyms"])
    assert len(lookups) == 100
