"""The second stage: for each acronym, the slots of its window where the long form lies.

Targets and results are (k, 2) arrays of first and last slots, -1 where there is no long form.
"""

from abc import ABC, abstractmethod

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_irf.core.candidates import (
    HOPELESS,
    IMPOSSIBLE,
    LETTER_ROWS,
    MAX_DISTANCE,
    describe_candidates,
    distance_rows,
    pool_locants,
    propose_long_forms,
)
from spacy_irf.core.letters import MAX_LETTERS
from spacy_irf.core.neighbourhood import Neighbourhoods
from spacy_irf.core.pair_features import PAIR_FEATURES
from spacy_irf.core.position_features import POSITION_FEATURES, position_features
from spacy_irf.core.settings import WINDOW_DILATIONS, TaggerSettings
from spacy_irf.core.units import Array
from spacy_irf.core.window_features import KNOWN_COLUMNS, WINDOW_FEATURES, blocks, window_features
from spacy_irf.network.losses import Loss

_HOPELESS_IN_TRAINING = 8.0
# How often training hides that a pair is known, since most that users meet are not.
_FORGET_PAIRS = 0.3


def _on(like: Tensor, array: Array) -> Tensor:
    return torch.as_tensor(np.ascontiguousarray(array), device=like.device)


def _gather(vectors: Tensor, rows: Array) -> Tensor:
    return vectors.index_select(0, _on(vectors, rows.ravel())).reshape(*rows.shape, -1)


class _AcronymVector(nn.Module):
    """V + E: the acronym's encoded vector and the embedding of its letters."""

    def __init__(self, width: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.settings = settings
        self.letters = nn.Parameter(torch.randn(LETTER_ROWS + MAX_LETTERS + 1, width) * 0.05)

    def forward(self, encoded: Tensor, windows: Neighbourhoods) -> Tensor:
        vector = encoded.new_zeros(len(windows.firsts), encoded.shape[1])
        if self.settings.acronym_vector:
            vector = (_gather(encoded, windows.firsts) + _gather(encoded, windows.lasts)) / 2
        if self.settings.initials:
            present = windows.letters > 0
            letters = _gather(self.letters, windows.letters.astype(np.int64) % LETTER_ROWS)
            vector = vector + (letters * _on(encoded, present)[:, :, None]).sum(1)
            vector = vector + _gather(self.letters, LETTER_ROWS + present.sum(1))
        return vector


class PublishedTagger(nn.Module):
    """p = sigmoid(W (h + V + E) + b), for starts and for ends."""

    def __init__(self, width: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.acronym = _AcronymVector(width, settings)
        self.boundaries = nn.Linear(width, 2)

    def _logits(self, encoded: Tensor, windows: Neighbourhoods) -> Tensor:
        summed = _gather(encoded, windows.positions) + self.acronym(encoded, windows)[:, None]
        invalid = ~_on(encoded, windows.valid)[:, :, None]
        return self.boundaries(summed).float().masked_fill(invalid, IMPOSSIBLE)

    def loss(self, encoded: Tensor, windows: Neighbourhoods, targets: Array, loss: Loss) -> Tensor:
        is_boundary = np.arange(windows.valid.shape[1])[None, :, None] == targets[:, None]
        return loss.binary(self._logits(encoded, windows), _on(encoded, is_boundary)).sum()

    def decode(self, encoded: Tensor, windows: Neighbourhoods) -> tuple[Array, Array]:
        """The likeliest start, closed by the nearest end that passes, else by the likeliest."""
        starts, ends = self._logits(encoded, windows).sigmoid().cpu().numpy().transpose(2, 0, 1)
        firsts = starts.argmax(1)[:, None]
        slots = np.arange(starts.shape[1])
        ends = ends * ((slots >= firsts) & ((slots < windows.gamma) == (firsts < windows.gamma)))
        lasts = np.minimum(ends, 0.5).argmax(1)
        scores = np.minimum(starts.max(1), ends[np.arange(len(ends)), lasts])
        return np.stack([firsts[:, 0], lasts], axis=1), scores


class _JudgingTagger(nn.Module, ABC):
    """The acronym's letters meet each position, then the best few spans are judged whole.

    "No long form" competes with the spans. It is trained on the first stage's false proposals
    too, so a confident link also vouches for a doubtful acronym such as `rpm`.
    """

    def __init__(
        self, width: int, settings: TaggerSettings, features: int, inner: int, states: int
    ) -> None:
        super().__init__()
        self.settings = settings
        hidden = settings.width
        self.acronym = _AcronymVector(width, settings)
        self.from_acronym = nn.Linear(width, inner)
        self.from_unit = nn.Linear(width, inner)
        self.from_letters = nn.Linear(features, inner, bias=False)
        self.distances = nn.Parameter(torch.randn(2 * MAX_DISTANCE + 1, inner) * 0.05)
        self.context = self._build_context(inner)
        self.boundaries = nn.Linear(states, 2)
        self.judge = nn.Sequential(
            nn.Linear(3 * states + PAIR_FEATURES, 2 * hidden), nn.ReLU(), nn.Linear(2 * hidden, 1)
        )
        self.judge_letters = nn.Sequential(
            nn.Linear(PAIR_FEATURES, hidden), nn.ReLU(), nn.Linear(hidden, 1)
        )

    @abstractmethod
    def _build_context(self, inner: int) -> nn.Module: ...

    @abstractmethod
    def _features(self, windows: Neighbourhoods) -> Array: ...

    @abstractmethod
    def _in_context(self, inputs: Tensor, mask: Tensor) -> Tensor: ...

    def _blocks(self, windows: Neighbourhoods) -> Array | None:
        return None

    def _read_windows(self, encoded: Tensor, windows: Neighbourhoods) -> tuple[Tensor, Tensor]:
        """(k, slots, hidden) states and (k, slots, 2) logits. The middle slot means "none"."""
        usable = windows.valid.copy()
        usable[:, windows.gamma] = True
        mask = _on(encoded, usable)[:, :, None]
        inputs = (
            self.from_unit(_gather(encoded, windows.positions))
            + self.from_acronym(self.acronym(encoded, windows))[:, None]
            + _gather(self.distances, distance_rows(windows.gamma))
        )
        if self.settings.initials:
            inputs = inputs + 3 * self.from_letters(_on(encoded, self._features(windows)))
        states = self._in_context(torch.relu(inputs) * mask, mask)
        return states, (3 * self.boundaries(states).float()).masked_fill(~mask, IMPOSSIBLE)

    def _propose(self, logits: Tensor, windows: Neighbourhoods) -> tuple[Array, Array]:
        margin = _HOPELESS_IN_TRAINING if self.training else HOPELESS
        values = logits.detach().cpu().numpy()
        return propose_long_forms(
            values, self.settings.candidates, margin, self._blocks(windows), self.training
        )

    def _judge(
        self, states: Tensor, logits: Tensor, windows: Neighbourhoods, slots: Array, kept: Array
    ) -> Tensor:
        """(k, candidates + 1) logits; the last one is "no long form"."""
        owners, ranks = np.nonzero(kept)
        firsts, lasts = slots[owners, ranks].T
        pairs = np.zeros((len(owners), PAIR_FEATURES), np.float32)
        if self.settings.initials:
            pairs = describe_candidates(windows, owners, slots[owners, ranks])
        places = np.stack([firsts, lasts, np.full_like(firsts, windows.gamma)], axis=1)
        places += owners[:, None] * states.shape[1]
        rows = _on(states, places.ravel())
        ends = states.flatten(0, 1).index_select(0, rows).reshape(len(owners), 3 * states.shape[2])
        letters = _on(states, pairs)
        judged = self.judge(torch.cat([ends, letters], dim=1)) + self.judge_letters(letters)
        flat = logits.flatten(0, 1)
        totals = flat[rows[0::3], 0] + flat[rows[1::3], 1]
        scores = logits.new_full(kept.shape, IMPOSSIBLE)
        scores[_on(states, owners), _on(states, ranks)] = totals / 2 + 2 * judged[:, 0].float()
        return torch.cat([scores, logits[:, windows.gamma].mean(1, keepdim=True)], dim=1)

    def loss(self, encoded: Tensor, windows: Neighbourhoods, targets: Array, loss: Loss) -> Tensor:
        states, logits = self._read_windows(encoded, windows)
        linked = targets[:, 0] >= 0
        boundaries = _on(encoded, np.where(linked[:, None], targets, windows.gamma))
        by_position = loss.categorical(logits.transpose(1, 2).flatten(0, 1), boundaries.flatten())

        slots, kept = self._propose(logits, windows)
        overlooked = linked & ~(slots == targets[:, None]).all(2).any(1)
        slots[overlooked, -1] = targets[overlooked]
        is_gold = (slots == targets[:, None]).all(2)
        answers = np.where(linked, is_gold.argmax(1), slots.shape[1])
        scores = self._judge(states, logits, windows, slots, kept | is_gold)
        return by_position.sum() / 2 + loss.categorical(scores, _on(encoded, answers)).sum()

    def decode(self, encoded: Tensor, windows: Neighbourhoods) -> tuple[Array, Array]:
        states, logits = self._read_windows(encoded, windows)
        slots, kept = self._propose(logits, windows)
        scores = self._judge(states, logits, windows, slots, kept).cpu().double()
        chances = functional.softmax(scores, dim=1)[:, :-1].numpy()
        if self.settings.kind == "convolutions":
            pool_locants(windows, slots, chances)
        return slots[np.arange(len(slots)), chances.argmax(1)], chances.max(1)


class RecurrentTagger(_JudgingTagger):
    """Reads each window with a BiLSTM."""

    def __init__(self, width: int, settings: TaggerSettings) -> None:
        hidden = settings.width
        super().__init__(width, settings, POSITION_FEATURES, hidden * 4 // 3, 2 * hidden)

    def _build_context(self, inner: int) -> nn.Module:
        return nn.LSTM(inner, self.settings.width, batch_first=True, bidirectional=True)

    def _features(self, windows: Neighbourhoods) -> Array:
        return position_features(windows)

    def _in_context(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.context(inputs)[0]


class _WindowConvolutions(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in WINDOW_DILATIONS)
        self.summary = nn.Linear(2 * width, width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        gamma = states.shape[1] // 2
        for number, (layer, step) in enumerate(zip(self.layers, WINDOW_DILATIONS, strict=True)):
            padded = functional.pad(states, (0, 0, step, step))
            total = layer(torch.cat([padded[:, : -2 * step], states, padded[:, 2 * step :]], dim=2))
            if number == len(self.layers) - 1:
                # Every slot learns what surrounds the acronym, and the best of its rivals.
                whole = torch.cat([states[:, gamma], states.amax(1)], dim=1)
                total = total + self.summary(whole)[:, None]
            states = states + torch.relu(total) * mask
        return states


class ConvolutionalTagger(_JudgingTagger):
    """Reads each window with convolutions, which are faster, and knows attested pairs."""

    def __init__(self, width: int, settings: TaggerSettings) -> None:
        super().__init__(width, settings, WINDOW_FEATURES, settings.width, settings.width)

    def _build_context(self, inner: int) -> nn.Module:
        return _WindowConvolutions(inner)

    def _features(self, windows: Neighbourhoods) -> Array:
        features = window_features(windows)
        if self.training:
            features[(torch.rand(len(features)) < _FORGET_PAIRS).numpy(), :, -KNOWN_COLUMNS:] = 0
        return features

    def _in_context(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.context(inputs, mask)

    def _blocks(self, windows: Neighbourhoods) -> Array:
        return blocks(windows)


TAGGERS: dict[str, type[RecurrentTagger | ConvolutionalTagger | PublishedTagger]] = {
    "letters": RecurrentTagger,
    "convolutions": ConvolutionalTagger,
    "published": PublishedTagger,
}
