"""Version 1 weights must give the numbers that they gave when they were saved.

The data was written by the first release. Never regenerate it.
"""

import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_irf.core.feature_versions import feature_reader
from spacy_irf.core.neighbourhood import find_neighbourhoods
from spacy_irf.core.pair_features import pair_features
from spacy_irf.core.passages import promising_passage, whole_passage
from spacy_irf.core.position_features import position_features
from spacy_irf.core.settings import Settings
from spacy_irf.core.storage import Weights
from spacy_irf.pipeline.wrapper import get_shim

SAVED = Path(__file__).parents[1] / "data/version-1/weights"
INPUTS = json.loads((SAVED / "inputs.json").read_text())
PIPELINES = ["compact", "encoded", "published"]


def load(name):
    return spacy.load(SAVED / name, exclude=["vocab", "tokenizer"])


def assert_same_mentions(nlp, name):
    saved = json.loads((SAVED / name / "mentions.json").read_text())
    for doc, rows in zip(nlp.pipe(INPUTS["texts"]), saved, strict=True):
        found = [list(astuple(each)[:9]) for each in doc._.acronyms]
        assert found == [pytest.approx(row, abs=0.0015) for row in rows]


def test_features():
    features = feature_reader(Settings(word_rows=256, features=1))(INPUTS["texts"])
    rows = np.flatnonzero(features.acronym_like)
    windows = find_neighbourhoods(whole_passage(features), np.stack([rows, rows], axis=1), 8)
    found = {
        "ids": features.ids,
        "starts": features.units.starts,
        "ends": features.units.ends,
        "read": promising_passage(features, 12).rows,
        "positions": position_features(windows),
        "pairs": np.array([pair_features(*pair) for pair in INPUTS["pairs"]]),
    }
    for name, saved in np.load(SAVED / "features.npz").items():
        np.testing.assert_allclose(found[name], saved, atol=1e-6, rtol=0, err_msg=name)


@pytest.mark.parametrize("name", PIPELINES)
def test_logits_and_scores(name):
    nlp, saved, logits = load(name), np.load(SAVED / name / "logits.npz"), {}
    network = get_shim(nlp.get_pipe("irf_acronyms").model).network
    for layer in saved:
        network.get_submodule(layer).register_forward_hook(
            lambda _, __, output, layer=layer: logits.update({layer: output.numpy().copy()})
        )
    assert_same_mentions(nlp, name)
    for layer in saved:
        np.testing.assert_allclose(logits[layer], saved[layer], atol=1e-3, err_msg=layer)


@pytest.mark.parametrize("name", PIPELINES)
def test_saving_again_keeps_the_feature_version(name, tmp_path):
    load(name).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    stored = get_shim(nlp.get_pipe("irf_acronyms").model).to_bytes()
    assert Weights.from_bytes(stored, name).settings.features == 1
    assert_same_mentions(nlp, name)
