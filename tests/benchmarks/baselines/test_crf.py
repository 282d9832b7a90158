"""The CRF against an enumeration of every path."""

import re
from itertools import pairwise, product

import numpy as np
import pytest
import torch

from benchmarks.baselines.crf import OUTSIDE, TAGS, Crf, allowed_tags, tagged_spans
from benchmarks.baselines.flat import FlatSpan
from spacy_irf.core.candidates import IMPOSSIBLE

LENGTH = 3


def make_case(seed, padding=1):
    torch.manual_seed(seed)
    crf = Crf().requires_grad_(False)
    crf.transitions.normal_()
    scores = torch.full((LENGTH + padding, len(TAGS)), IMPOSSIBLE)
    scores[:LENGTH] = 2 * torch.randn(LENGTH, len(TAGS))
    scores[LENGTH:, OUTSIDE] = 0
    return crf, scores


def legal_paths(crf, scores):
    paths = {}
    for path in product(range(len(TAGS)), repeat=LENGTH):
        spelt = "".join(part + label[:1] for part, label in (TAGS[tag] for tag in path))
        if re.fullmatch(r"(O|S.|B(.)(I\2)*E\2)*", spelt):
            moves = sum(crf.transitions[pair] for pair in pairwise([OUTSIDE, *path, OUTSIDE]))
            paths[path] = moves + scores[range(LENGTH), path].sum()
    return paths


@pytest.mark.parametrize("padding", [1, 5])
@pytest.mark.parametrize("last_is_known", [True, False])
def test_loss_sums_over_the_paths_that_fit_the_labels(padding, last_is_known):
    crf, scores = make_case(0, padding)
    outside = np.array([False, False, last_is_known] + [True] * padding)
    allowed = allowed_tags([FlatSpan(0, 1, "LONG_FORM")], outside)
    paths = legal_paths(crf, scores)
    fitting = [score for path, score in paths.items() if allowed[range(LENGTH), path].all()]
    assert len(fitting) == (1 if last_is_known else 3)
    expected = torch.stack(list(paths.values())).logsumexp(0) - torch.stack(fitting).logsumexp(0)
    loss = crf.loss(scores[None], torch.tensor(allowed)[None])
    assert loss.item() == pytest.approx(expected.item(), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_decoding_finds_the_best_legal_path(seed):
    crf, scores = make_case(seed, padding=3)
    paths = legal_paths(crf, scores)
    assert crf.decode(scores[None])[0].tolist() == [*max(paths, key=paths.get), *[OUTSIDE] * 3]


def test_tags_keep_adjacent_spans_apart():
    spans = [FlatSpan(0, 0, "ACRONYM"), FlatSpan(1, 2, "ACRONYM"), FlatSpan(4, 7, "LONG_FORM")]
    assert tagged_spans(allowed_tags(spans, np.ones(9, bool)).argmax(1)) == spans
