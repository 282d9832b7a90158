import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_irf.core.letters import acronym_letters, align_letters, fold, normalize


@pytest.mark.parametrize(
    ("short", "long", "offsets"),
    [
        ("HPs", "heat pumps", [0, 5]),
        ("TT", "total time", [0, 6]),
        ("EMG", "electromyogram", [0, 7, 10]),
        ("ENS", "École normale supérieure", [0, 6, 14]),
        ("IFN-γ", "interferon gamma", [0, 5, 9, 11]),
        ("XQ", "heat pump", []),
    ],
)
def test_alignment_prefers_initials(short, long, offsets):
    assert align_letters(short, long) == offsets


@given(st.text(max_size=8), st.text(max_size=30))
def test_alignment_is_an_ordered_match(short, long):
    offsets = align_letters(short, long)
    assert offsets == sorted(set(offsets))
    letters = iter(acronym_letters(short))
    assert all(fold(long)[offset] in letters for offset in offsets)


def test_normalize():
    assert normalize("Ampliﬁ-\n cation  Rate") == "amplification rate"
