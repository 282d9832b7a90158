"""NumPy's prediction must equal that of the torch network which it stands in for."""

import json

import numpy as np
import pytest

from spacy_irf.core.neighbourhood import find_neighbourhoods
from spacy_irf.core.passages import whole_passage
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.settings import Decoding
from spacy_irf.core.storage import load_bundled
from spacy_irf.network.network import Network


@pytest.fixture(scope="module")
def texts(project_root):
    lines = (project_root / "tests/data/hard_cases.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines] + ["", "世界（WHO）\n\nA\tb"]


@pytest.fixture(scope="module")
def both():
    weights = load_bundled()
    return Runtime(weights), Network.from_weights(weights).eval().requires_grad_(False)


@pytest.mark.parametrize("count", [1, None])
def test_both_stages_give_the_same_numbers(both, texts, count):
    runtime, network = both
    passage = whole_passage(network.read(texts[:count]))
    encoded, chances = runtime.tag_acronyms(passage)
    expected, _, expected_chances = network._encode(passage, network._embed(passage, None))
    np.testing.assert_allclose(encoded, expected, atol=1e-3)
    np.testing.assert_allclose(chances, expected_chances, atol=1e-4)

    rows = np.flatnonzero(passage.live)[::3]
    windows = find_neighbourhoods(passage, np.stack([rows, rows], axis=1), 28)
    _, logits = runtime._read_windows(encoded, windows)
    _, expected_logits = network.long_form_tagger._read_windows(expected, windows)
    np.testing.assert_allclose(logits, expected_logits, atol=1e-2)


def test_predictions_are_the_same(both, texts):
    ours, theirs = (each.predict(texts, Decoding(0.05, 0.05)) for each in both)
    ours, theirs = ([each for text in found for each in text.acronyms] for found in (ours, theirs))
    assert any(0.1 < (each.link_score or 0) < 0.99 for each in ours)
    assert [each[::2] for each in ours] == [each[::2] for each in theirs]
    assert [each[1::2] for each in ours] == [pytest.approx(e[1::2], abs=0.002) for e in theirs]
