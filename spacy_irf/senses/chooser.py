"""The default chooser: a small network that scores each candidate against "none of these"."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from spacy_irf.core.units import Array
from spacy_irf.senses.candidates import Question
from spacy_irf.senses.evidence import describe
from spacy_irf.senses.inventory import bundled_inventory


@cache
def _bundled_weights() -> dict[str, Array]:
    return {name: np.array(each) for name, each in bundled_inventory().chooser.items()}


def probabilities(evidence: Array, weights: Mapping[str, Array]) -> Array:
    hidden = np.tanh(evidence @ weights["hidden"] + weights["bias"])
    scores = hidden @ weights["output"] + evidence @ weights["direct"]
    top = max(scores.max(), 0)
    odds = np.exp(scores - top)
    return odds / (odds.sum() + np.exp(-top))


def choose(question: Question) -> list[float]:
    return probabilities(describe(question), _bundled_weights()).tolist()
