import pickle
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_irf.core import units as u
from spacy_irf.core.features import table_rows
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.neighbourhood import find_neighbourhoods
from spacy_irf.core.passages import whole_passage
from spacy_irf.core.reader import Reader
from spacy_irf.core.window_features import KNOWN_COLUMNS, window_features

LEXICON = Lexicon.build({"état": 100, "must": 2}, {"HPs": 5}, [("HP", "heat pump")])
READ = Reader(LEXICON, 64)
INNER = slice(u.PADDING, -u.PADDING)


def split(text):
    units = READ([text]).units
    return [units.text[a:b] for a, b in zip(units.starts[INNER], units.ends[INNER], strict=True)]


@pytest.mark.parametrize(
    "units",
    [
        "EU|'|s|(|SAR|)|x|_|y",
        "は|MRI|を|検|査|サーバー|・|DNS",
        "CNN|은|(|세계보건기구|)",
        "cafe\u0301|-|co\u00adop|/|हिंदी",
    ],
)
def test_units(units):
    assert split(units.replace("|", "")) == units.split("|")


@given(
    st.lists(
        st.text(st.sampled_from("aB1 (\n\0\u0301\u00ad\u200bのก") | st.characters()), max_size=3
    )
)
def test_units_cover_any_text_and_ignore_its_neighbours(texts):
    together = READ(texts)
    assert 0 <= together.ids.min() <= together.ids.max() < table_rows(64)
    assert (together.kinds == u.PAD).sum() == u.PADDING * (len(texts) + 1)
    for number, text in enumerate(texts):
        own = (together.text_index == number) & (together.kinds != u.PAD)
        assert np.array_equal(together.ids[own], READ([text]).ids[INNER])
        assert [c for c in "".join(split(text)) if c.isalnum()] == [c for c in text if c.isalnum()]


def test_spellings_of_one_text_have_the_same_features():
    text = "L'École ﬁne (ÉF) と ガイド\n\n한국"
    other = unicodedata.normalize("NFD", text).replace("\n", "\r\n").replace("ﬁ", "f\u00adi")
    assert np.array_equal(READ([text]).ids, READ([other]).ids)


def test_initials_on_each_side_are_told_apart():
    rows = [
        READ([text]).ids[u.PADDING + 2, -2:] for text in ("a b AB x y", "x y AB a b", "b a AB x y")
    ]
    assert rows[0][0] != rows[1][0] != rows[2][0] != rows[0][0]
    assert rows[0][1] == rows[2][1] != rows[1][1]


def test_the_lexicon_knows_words_in_capitals_and_plurals():
    assert [LEXICON.as_word(key) for key in ("etat", "must", "other")] == [4, 1, 0]
    assert [LEXICON.as_acronym(short) for short in ("HP", "HPs", "hp")] == [2, 2, 0]
    assert not np.array_equal(READ(["MUST"]).ids, Reader(Lexicon(), 64)(["MUST"]).ids)
    assert np.array_equal(READ(["MUST"]).ids, pickle.loads(pickle.dumps(READ))(["MUST"]).ids)


def test_known_pairs_mark_their_first_and_last_words():
    passage = whole_passage(READ(["a Heat pump (HPs)"]))
    windows = find_neighbourhoods(passage, np.array([[u.PADDING + 4] * 2]), 4)
    known = window_features(windows)[0, :4, -KNOWN_COLUMNS:]
    assert known.tolist() == [[0, 0], [1, 0], [0, 1], [0, 0]]
