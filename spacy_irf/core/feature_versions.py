"""Weights are read with the features that they were trained on."""

from collections.abc import Sequence

from spacy_irf.core.features import Features
from spacy_irf.core.settings import Settings
from spacy_irf.core.v1 import features as v1

FEATURE_VERSIONS = {1: v1.extract_features}


def extract_features(texts: Sequence[str], settings: Settings) -> Features:
    return FEATURE_VERSIONS[settings.features](texts, settings.word_rows)
