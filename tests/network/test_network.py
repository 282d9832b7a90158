import numpy as np
import pytest
import torch

from spacy_irf import InputError
from spacy_irf.core import storage
from spacy_irf.core import units as u
from spacy_irf.core.decoding import DEFINED, LONG_START, START
from spacy_irf.core.neighbourhood import learn_gamma
from spacy_irf.core.passages import promising_passage
from spacy_irf.core.settings import Settings
from spacy_irf.core.v1.features import extract_features
from spacy_irf.core.v1.units import split_units
from spacy_irf.network.losses import Loss
from spacy_irf.network.targets import make_targets
from spacy_irf.records import Labels


def split(text):
    units = split_units([text])
    inner = slice(u.PADDING, -u.PADDING)
    return [units.text[a:b] for a, b in zip(units.starts[inner], units.ends[inner], strict=True)]


def test_units_are_word_runs_or_single_marks():
    assert split("EU's radar(SAR)x") == ["EU", "'", "s", "radar", "(", "SAR", ")", "x"]
    assert split("cafe\u0301 co\u00adop 使用MRI") == ["cafe\u0301", "co\u00adop", "使", "用", "MRI"]


def test_features_of_a_text_ignore_its_neighbours():
    alone = extract_features(["(HP) x"], 64).ids[u.PADDING : -u.PADDING]
    among = extract_features(["heat pump", "(HP) x"], 64).ids[-u.PADDING - 4 : -u.PADDING]
    assert np.array_equal(alone, among)


def test_plain_prose_is_skipped():
    features = extract_features(["it rained on us. " * 100 + "A heat pump (HP)."], 64)
    assert 5 < promising_passage(features, 10).live.sum() < 30


def targets_for(text, labels, gamma=8):
    targets = make_targets(extract_features([text], 64), [labels], gamma)
    return targets.known[u.PADDING : -u.PADDING], targets.links


def test_a_link_becomes_window_slots():
    _, links = targets_for("heat pump (HP)", Labels([(11, 13)], [(0, 9)], [((11, 13), (0, 9))]))
    assert list(links.values()) == [(5, 6)]


@pytest.mark.parametrize(
    ("long", "gamma", "gapped"), [((1, 9), 8, []), ((0, 9), 2, []), ((0, 9), 8, [(0, 9)])]
)
def test_inexpressible_links_are_masked(long, gamma, gapped):
    labels = Labels([(11, 13)], [long], [((11, 13), long)], discontinuous=gapped)
    known, links = targets_for("heat pump (HP)", labels, gamma)
    assert not links
    assert known[3, START] and not known[3, DEFINED]
    assert known[0, LONG_START] == (gamma == 2)


def test_other_acronyms_are_masked_where_only_definitions_are_labelled():
    known, _ = targets_for("rpm and DNA or rpm", Labels([(0, 3)], defined_only=True))
    assert known[:, START].tolist() == [True, True, False, True, False]


def test_one_stray_label_does_not_blow_up_gamma():
    assert learn_gamma([4, 5, 6, 12, 900]) == 12
    assert learn_gamma([900]) == 64


@pytest.mark.parametrize("beta", [0.8, -0.8])
def test_in_trust_matches_its_formula(beta):
    logits, target = torch.tensor([[0.2, 0.8]]).log(), torch.tensor([1])
    dce = -(0.2 * np.log(0.1) + 0.8 * np.log(0.9))
    expected = pytest.approx(-np.log(0.8) + beta * dce, abs=1e-5)
    assert Loss(beta=beta).categorical(logits, target).item() == expected
    assert Loss(beta=beta).binary(torch.tensor([4.0]).log(), target).item() == expected


def test_the_adversary_steps_uphill_by_its_share_of_the_embeddings():
    embedded, slope = (
        torch.tensor([[3.0], [4.0]], requires_grad=True),
        torch.tensor([[0.0], [-2.0]]),
    )
    loss = Loss(adversarial=0.1).with_adversary(lambda each: (each * slope).sum(), embedded)
    assert loss.item() == pytest.approx(-2 * (4 + 3.5) / 2)
    assert embedded.grad is None
    loss.backward()
    assert torch.equal(embedded.grad, slope)


def test_the_adversary_stays_put_on_level_ground():
    embedded = torch.ones(2, 2, requires_grad=True)
    assert Loss(adversarial=0.1).with_adversary(lambda each: 0 * each.sum(), embedded) == 0


@pytest.mark.parametrize("size", [-0.1, 2, float("nan")])
def test_a_senseless_adversary_is_refused(size):
    with pytest.raises(ValueError, match="adversarial must lie between 0 and 1"):
        Loss(adversarial=size)


def test_bundled_weights_are_small():
    assert storage.BUNDLED_WEIGHTS.stat().st_size <= 12_000_000


def test_damaged_or_newer_weights_are_refused():
    with pytest.raises(InputError, match="here: damaged"):
        storage.Weights.from_bytes(storage.load_bundled().to_bytes()[:1000], "here")
    with pytest.raises(InputError, match="newer spacy-irf"):
        storage.Weights.from_bytes(storage.Weights(Settings(features=99), {}).to_bytes(), "here")
