from collections import Counter
from random import Random

import pytest

from scripts.bundle.draft import Draft
from scripts.bundle.east_asian import EastAsian
from scripts.bundle.edits import in_capitals, roughen, tokenize
from scripts.bundle.generator import Generator
from scripts.bundle.rules import Rules
from scripts.bundle.wording import east_asian

RULES = Rules(Counter(), Counter(), {})


def generated(seed, count):
    random = Random(seed)
    generator = Generator(RULES, {}, {}, random)
    return [roughen(generator.generate(), random) for _ in range(count)]


def linked(labelled):
    text = labelled.text
    return [(text[slice(*short)], text[slice(*long)]) for short, long in labelled.labels.links]


def definition(before, long, short, after=""):
    draft = Draft(RULES)
    draft.plain(before)
    long_form = draft.plain(long)
    draft.plain(" (")
    draft.link(draft.acronym(short), long_form)
    draft.prose(")" + after)
    return draft.finish()


def test_a_seed_fixes_the_examples():
    assert generated(1, 100) == generated(1, 100) != generated(2, 100)


def test_labels_are_whole_stretches_of_their_text():
    for example in generated(0, 2000):
        labels = example.labels
        for start, end in labels.acronyms + labels.long_forms:
            span = example.text[start:end]
            assert span and span == span.strip() and len(span) == end - start, example
        for short, long in labels.links:
            assert short in labels.acronyms and long in labels.long_forms
            assert short[1] <= long[0] or long[1] <= short[0]


def test_capitals_keep_offsets_and_mask_acronyms_that_are_words():
    shouted = in_capitals(definition("Die große ", "Straßenbahn", "SB", " in the US and the EU"))
    assert linked(shouted) == [("SB", "STRAßENBAHN")]
    assert [shouted.text[slice(*each)] for each in shouted.labels.acronyms] == ["SB", "EU"]
    assert [shouted.text[slice(*each)] for each in shouted.labels.masked] == ["US"]


def test_tokenizing_keeps_links():
    tokenized = tokenize(definition("A ", "long-term plan", "LTP", ", too."))
    assert tokenized.text == "A long - term plan ( LTP ) , too ."
    assert linked(tokenized) == [("LTP", "long - term plan")]


@pytest.mark.parametrize("code", ["zh", "ja", "ko"])
def test_native_short_forms_are_made_of_their_long_forms(code):
    listed = [entry.split("=")[::-1] for entry in east_asian(code)["short_forms"]]
    writer, draft = EastAsian(code, [], [], Random(0)), Draft(RULES)
    for _ in range(50):
        writer.native(draft)
    assert len(draft.labels.links) == 50
    for short, long in listed + linked(draft.finish()):
        # Korean changes a syllable's sound inside a word: 연 becomes 련, and 이 becomes 리.
        assert set(short.replace("련", "연").replace("리", "이")) <= set(long.replace("리", "이"))
        assert len(short) < len(long)
