import pytest

from benchmarks.baselines.rule import apply_rule
from spacy_irf.pipeline.scoring import linked_pairs


@pytest.mark.parametrize(
    "text, acronyms, pairs",
    [
        ("We use a heat pump (HP) here.", ["HP"], {("hp", "heat pump")}),
        ("la Unión Económica(UE)y más", ["UE"], {("ue", "unión económica")}),
        ("two low-noise amplifiers (LNAs)", ["LNAs"], {("lnas", "low-noise amplifiers")}),
        ("the Bank of England (BE)", ["BE"], set()),
        ("HP (heat pump)", ["HP"], set()),
        ("EU's og FN-støtten", ["EU", "FN"], set()),
        ("A cat and I saw ABCde, but mRNA.", ["mRNA"], set()),
        ("", [], set()),
    ],
)
def test_rule(text, acronyms, pairs):
    found = apply_rule(text)
    assert [text[start:end] for start, end in found.acronyms] == acronyms
    assert linked_pairs(text, found) == pairs
    assert found.long_forms == [long_form for _, long_form in found.links]
