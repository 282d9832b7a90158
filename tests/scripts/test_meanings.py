import pytest

from scripts.meanings import (
    acronym_key,
    answers,
    same_meaning,
    score_every_acronym,
    score_listed,
)
from spacy_irf.pipeline.scoring import Counts


def test_a_key_ignores_case_dots_spaces_and_a_plural():
    assert set(map(acronym_key, ["N.G.O.", "NGOs", "N G O", "ngo"])) == {"ngo"}
    assert acronym_key("DNS") == acronym_key("dns") != acronym_key("DN")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The Bureau of Statistics", "bureau statistical", True),
        ("health care network", "Healthcare network", True),
        ("heart rate", "hazard ratio", False),
        ("body mass index", "mass index", False),
    ],
)
def test_long_forms_match_loosely(one, other, same):
    assert same_meaning(one, other) is same


def test_the_answer_is_what_most_mentions_get():
    mentions = [("HR", "hazard ratio"), ("HRs", "heart rate"), ("HR", "heart rate"), ("CT", None)]
    assert answers(mentions) == {"hr": "heart rate"}


def test_an_incomplete_list_judges_only_its_acronyms_in_the_text():
    listed = [("HR", "heart rate"), ("BP", "blood pressure"), ("CI", "interval"), ("OR", "odds")]
    given = {"hr": "heart rate", "bp": "base pair", "ct": "computed tomography"}
    assert score_listed("HR, BP, CIs, CT and FORT", listed, given) == Counts(1, 2, 3)
    assert score_every_acronym(listed, given) == Counts(1, 3, 4)
