"""Weights are read with the features that they were trained on."""

from collections.abc import Callable, Sequence
from functools import partial

from spacy_irf.core.features import Features
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.reader import Reader
from spacy_irf.core.settings import Settings
from spacy_irf.core.v1 import features as v1

FEATURE_VERSIONS = (1, 2)
ReadFeatures = Callable[[Sequence[str]], Features]


def feature_reader(settings: Settings, lexicon: Lexicon | None = None) -> ReadFeatures:
    if settings.features == 1:
        return partial(v1.extract_features, word_rows=settings.word_rows)
    return Reader(lexicon or Lexicon(), settings.word_rows)
