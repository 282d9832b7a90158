"""Files saved as version 2 must give the same results in every later release. Never regenerate."""

import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_irf import Finder
from spacy_irf.core.feature_versions import feature_reader
from spacy_irf.core.neighbourhood import find_neighbourhoods
from spacy_irf.core.passages import promising_passage, whole_passage
from spacy_irf.core.storage import Weights
from spacy_irf.core.window_features import window_features
from spacy_irf.pipeline.wrapper import get_shim

SAVED = Path(__file__).parents[1] / "data/version-2"
PIPELINE = SAVED / "weights/compact"
TEXTS = json.loads((SAVED / "weights/inputs.json").read_text())["texts"]


def load():
    return spacy.load(PIPELINE, exclude=["vocab", "tokenizer"])


def test_features():
    weights = Weights.from_bytes(get_shim(load().get_pipe("irf_acronyms").model).to_bytes(), "")
    features = feature_reader(weights.settings, weights.lexicon)(TEXTS)
    rows = np.flatnonzero(features.acronym_like)
    windows = find_neighbourhoods(whole_passage(features), np.stack([rows, rows], axis=1), 8)
    found = {
        "ids": features.ids,
        "starts": features.units.starts,
        "ends": features.units.ends,
        "read": promising_passage(features, 12).rows,
        "windows": window_features(windows),
    }
    for name, saved in np.load(SAVED / "weights/features.npz").items():
        np.testing.assert_allclose(found[name], saved, atol=1e-6, rtol=0, err_msg=name)


def test_unsaturated_scores():
    saved = json.loads((PIPELINE / "mentions.json").read_text())
    for doc, rows in zip(load().pipe(TEXTS), saved, strict=True):
        found = [list(astuple(each)[:10]) for each in doc._.acronyms]
        assert found == [pytest.approx(row, abs=0.0015) for row in rows]


def test_results_keep_their_sources():
    (doc,) = DocBin().from_disk(SAVED / "results.spacy").get_docs(Vocab())
    assert [(each.short, each.long.lower(), each.source) for each in doc._.acronyms] == [
        ("GHP", "ground heat pump", "definition"),
        ("USB", "universal serial bus", "inventory"),
        ("QZB", "quiet zone board", "glossary"),
        ("WFT", "wind farm trust", "document"),
    ]


def test_a_glossary_keeps_its_evidence():
    finder = Finder(glossary=SAVED / "glossary.json", resolve=True)
    texts = "The GHP needs a borehole and a compressor.", "The insurer sets premiums for the GHP."
    found = [mention.long for (mention,) in finder.find_all(texts)]
    assert found == ["ground heat pump", "group health plan"]
