"""BiLSTM-CRF and transformer-CRF, behind the interface of IRF's own network."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.baselines.crf import OUTSIDE, TAGS, Crf, allowed_tags, tagged_spans
from benchmarks.baselines.flat import flatten, link_spans
from spacy_irf.core.candidates import IMPOSSIBLE
from spacy_irf.core.feature_versions import feature_reader
from spacy_irf.core.features import Features
from spacy_irf.core.settings import Decoding, Settings
from spacy_irf.core.units import PAD, Array
from spacy_irf.network.encoder import UnitEncoder
from spacy_irf.network.losses import Loss
from spacy_irf.network.network import TokenVectors
from spacy_irf.records import Detection, Extent, Labels, Prediction


class _BiLstm(nn.Module):
    """Two one-way LSTMs over padded input: on a CPU, packed sequences train far more slowly."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, width, batch_first=True)
        self.backwards = nn.LSTM(inputs, width, batch_first=True)

    def forward(self, vectors: Tensor, filled: Tensor) -> Tensor:
        places = torch.arange(filled.shape[1], device=filled.device)
        mirrored = torch.where(filled, filled.sum(1, keepdim=True) - 1 - places, places)[:, :, None]
        backwards = self.backwards(vectors.take_along_dim(mirrored, 1))[0]
        return torch.cat([self.forwards(vectors)[0], backwards.take_along_dim(mirrored, 1)], dim=2)


def _layout(features: Features) -> tuple[Array, Array]:
    """(texts, positions): each text's units in a row, and which places they fill."""
    live = np.flatnonzero(features.kinds != PAD)
    lengths = np.bincount(features.text_index[live], minlength=len(features.units.text_starts))
    filled = np.arange(lengths.max() + 1) < lengths[:, None]
    # The other places point to the first unit of all, which is padding.
    rows = np.zeros(filled.shape, np.int64)
    rows[filled] = live
    return rows, filled


class CrfNetwork(nn.Module):
    """`settings.depth` counts BiLSTM layers. No feature matches initials against letters."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.read = settings, feature_reader(settings)
        self.embed = UnitEncoder(replace(settings, depth=0, initials=False))
        widths = [settings.width] + [2 * settings.width] * settings.depth
        self.layers = nn.ModuleList(_BiLstm(inputs, settings.width) for inputs in widths[:-1])
        self.tagger = nn.Linear(widths[-1], len(TAGS))
        self.crf = Crf()

    @property
    def device(self) -> torch.device:
        return self.tagger.weight.device

    def _scores(self, features: Features, tokens: TokenVectors | None, dropout: float) -> Tensor:
        ids, rows, filled = (
            torch.as_tensor(array, device=self.device)
            for array in (features.ids, *_layout(features))
        )
        token_vectors = tokens.vectors[torch.as_tensor(tokens.rows(features))] if tokens else None
        vectors = self.embed(ids, torch.ones_like(ids[:, 0]), token_vectors, dropout)[rows]
        for layer in self.layers:
            vectors = functional.dropout(layer(vectors, filled), dropout, self.training)
        padding = torch.full((len(TAGS),), IMPOSSIBLE, device=self.device)
        padding[OUTSIDE] = 0
        return torch.where(filled[:, :, None], self.tagger(vectors).float(), padding)

    def loss(
        self,
        texts: Sequence[str],
        labels: Sequence[Labels],
        loss: Loss,
        *,
        tokens: TokenVectors | None = None,
        dropout: float = 0.0,
        gamma: int | None = None,
    ) -> Tensor:
        """For every 100 units, as IRF's is."""
        if loss != Loss():
            raise ValueError("A CRF trains on its own likelihood; leave out the `loss` setting")
        features = self.read(texts)
        rows, _ = _layout(features)
        allowed = allowed_tags(*flatten(features, labels))[rows]
        scores = self._scores(features, tokens, dropout)
        total = self.crf.loss(scores, torch.as_tensor(allowed, device=self.device))
        return total * 100 / len(features.units)

    @torch.no_grad()
    def predict(
        self, texts: Sequence[str], decoding: Decoding, tokens: TokenVectors | None = None
    ) -> list[Prediction]:
        self.eval()
        features = self.read(texts)
        rows, filled = _layout(features)
        tags = np.full(len(features.units), OUTSIDE)
        tags[rows[filled]] = self.crf.decode(self._scores(features, tokens, 0.0))[filled]
        found: list[list[tuple[Extent, str]]] = [[] for _ in texts]
        for span in tagged_spans(tags.tolist()):
            number = features.text_index[span.first]
            found[number].append((span.extent(features.units, number), span.label))
        return [_prediction(link_spans(*pair)) for pair in zip(texts, found, strict=True)]


def _prediction(found: Labels) -> Prediction:
    """The best path gives no score to a single span, so all count as certain."""
    links = dict(found.links)
    acronyms = [
        Detection(extent, 1.0, links.get(extent), 1.0 if extent in links else None)
        for extent in found.acronyms
    ]
    return Prediction(acronyms, sorted(set(found.long_forms) - set(links.values())))
