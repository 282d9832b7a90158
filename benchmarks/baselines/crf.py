"""A linear-chain CRF over BIOES tags that can learn from partly labelled sequences.

Every sequence must end with at least one position where only OUTSIDE is possible. Such padding
adds the same score to every path, so sequences of any lengths share a batch without a mask.
"""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.baselines.flat import FlatSpan
from spacy_irf.core.candidates import IMPOSSIBLE
from spacy_irf.core.units import Array
from spacy_irf.pipeline.annotations import ACRONYM, LONG_FORM

TAGS = [("O", ""), *((part, label) for label in (ACRONYM, LONG_FORM) for part in "BIES")]
OUTSIDE = 0
_FORBIDDEN = [
    [
        (next_part not in "IE" or next_label != label) if part in "BI" else next_part in "IE"
        for next_part, next_label in TAGS
    ]
    for part, label in TAGS
]


def allowed_tags(spans: Iterable[FlatSpan], outside: Array) -> Array:
    """(units, tags): one tag where the label is known, and all of them elsewhere."""
    one_hot = np.eye(len(TAGS), dtype=bool)
    allowed = np.where(outside[:, None], one_hot[OUTSIDE], True)
    for first, last, label in spans:
        parts = "S" if first == last else "B" + "I" * (last - first - 1) + "E"
        allowed[first : last + 1] = one_hot[[TAGS.index((part, label)) for part in parts]]
    return allowed


def tagged_spans(tags: Iterable[int]) -> list[FlatSpan]:
    spans, first = [], 0
    for position, tag in enumerate(tags):
        part, label = TAGS[tag]
        if part in "BS":
            first = position
        if part in "ES":
            spans.append(FlatSpan(first, position, label))
    return spans


class Crf(nn.Module):
    """Scores have the shape (sequences, positions, tags)."""

    def __init__(self) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(len(TAGS), len(TAGS)))

    def _legal_transitions(self) -> Tensor:
        forbidden = torch.tensor(_FORBIDDEN, device=self.transitions.device)
        return self.transitions.masked_fill(forbidden, IMPOSSIBLE)

    def loss(self, scores: Tensor, allowed: Tensor) -> Tensor:
        """Minus the log probability of all the paths that keep to the allowed tags, summed."""
        transitions = self._legal_transitions()
        first, *rest = torch.cat([scores, scores.masked_fill(~allowed, IMPOSSIBLE)]).unbind(1)
        paths = transitions[OUTSIDE] + first
        for step in rest:
            paths = (paths[:, :, None] + transitions).logsumexp(1) + step
        every, permitted = paths.logsumexp(1).chunk(2)
        return (every - permitted).sum()

    def decode(self, scores: Tensor) -> Array:
        """(sequences, positions): the best path of each sequence, by Viterbi."""
        transitions = self._legal_transitions().detach().cpu().numpy()
        first, *rest = scores.detach().cpu().double().numpy().swapaxes(0, 1)
        paths, choices = transitions[OUTSIDE] + first, []
        for step in rest:
            extended = paths[:, :, None] + transitions
            choices.append(extended.argmax(1))
            paths = extended.max(1) + step
        tags = [paths.argmax(1)]
        for choice in reversed(choices):
            tags.append(choice[np.arange(len(choice)), tags[-1]])
        return np.stack(tags[::-1], axis=1)
