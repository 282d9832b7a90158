"""The two-stage network: acronyms first, then each one's long form nearby."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from spacy_irf.core import decoding as d
from spacy_irf.core import prediction
from spacy_irf.core.doubts import looks_like_an_acronym
from spacy_irf.core.feature_versions import feature_reader
from spacy_irf.core.features import Features
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.neighbourhood import find_neighbourhoods
from spacy_irf.core.passages import Passage, near, whole_passage
from spacy_irf.core.settings import Decoding, Settings
from spacy_irf.core.storage import Weights
from spacy_irf.core.units import UPPER, Array
from spacy_irf.network.encoder import UnitEncoder
from spacy_irf.network.long_form_taggers import TAGGERS
from spacy_irf.network.losses import Loss
from spacy_irf.network.targets import NO_LONG_FORM, Targets, UnitSpan, make_targets
from spacy_irf.records import Labels, Prediction

# Training casts a wider net than prediction, so that it covers all that prediction will meet.
_TRAINING_FLOOR = 0.005


@dataclass
class TokenVectors:
    """The output of a transformer or tok2vec for the texts of a batch."""

    vectors: Tensor  # (all tokens, width)
    starts: Sequence[Array]  # The tokens' character offsets, for each text.

    def rows(self, features: Features) -> Array:
        """The token that holds each unit's first character."""
        units = features.units
        shifted = [own + base for own, base in zip(self.starts, units.text_starts, strict=True)]
        return (np.concatenate(shifted).searchsorted(units.starts, side="right") - 1).clip(0)


class Network(nn.Module):
    def __init__(self, settings: Settings, lexicon: Lexicon | None = None) -> None:
        super().__init__()
        self.settings, self.lexicon = settings, lexicon or Lexicon()
        self.read = feature_reader(settings, self.lexicon)
        self.encoder = UnitEncoder(settings)
        self.acronym_tagger = nn.Linear(settings.width, d.OUTPUTS)
        nn.init.constant_(self.acronym_tagger.bias, -4.0)
        self.long_form_tagger = TAGGERS[settings.tagger.kind](settings.width, settings.tagger)

    @property
    def device(self) -> torch.device:
        return self.acronym_tagger.weight.device

    def _tensor(self, array: Array) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def _embed(self, passage: Passage, vectors: Tensor | None, dropout: float = 0.0) -> Tensor:
        ids = self._tensor(passage.features.ids[passage.rows])
        return self.encoder.embed(ids, vectors, dropout)

    def _encode(
        self, passage: Passage, embedded: Tensor, dropout: float = 0.0
    ) -> tuple[Tensor, Tensor, Array]:
        """The encoded units, and the first stage's logits and probabilities."""
        encoded = self.encoder.in_context(embedded, self._tensor(passage.live).float(), dropout)
        logits = self.acronym_tagger(encoded).float()
        chances = logits.detach().cpu().double().sigmoid().numpy() * passage.live[:, None]
        return encoded, logits, chances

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
        """Both stages' loss, for every 100 units."""
        gamma = gamma or self.settings.gamma
        features = self.read(texts)
        passage = whole_passage(features)
        targets = make_targets(features, labels, gamma)
        vectors = tokens.vectors[self._tensor(tokens.rows(features))] if tokens else None
        embedded = self._embed(passage, vectors, dropout)
        stages = partial(self._loss_of_stages, passage, targets, loss, dropout, gamma)
        return loss.with_adversary(stages, embedded) * 100 / len(passage.rows)

    def stop_skipping_if_labelled(self, texts: Sequence[str], labels: Sequence[Labels]) -> None:
        """Prediction must read plain prose once the labels show that it holds acronyms."""
        if self.settings.skip_plain_text:
            features = self.read(texts)
            starts = make_targets(features, labels, self.settings.gamma).answers[:, d.START] > 0
            # Beside a name or a bracket, such a form is read only by luck.
            cued = features.may_define | (features.kinds >= UPPER)
            if (starts & ~near(cued, 2, features.text_index)).any():
                self.settings = replace(self.settings, skip_plain_text=False)

    def stop_doubting_if_labelled(self, texts: Sequence[str], labels: Sequence[Labels]) -> None:
        """Undefined forms that look like words must pass once the labels hold some."""
        for text, own in zip(texts, labels, strict=True) if self.settings.doubts_undefined else ():
            defined = {text[slice(*short)] for short, _ in own.links}
            undefined = {text[slice(*short)] for short in own.acronyms} - defined
            if not all(map(looks_like_an_acronym, undefined)):
                self.settings = replace(self.settings, doubts_undefined=False)

    def _loss_of_stages(
        self,
        passage: Passage,
        targets: Targets,
        loss: Loss,
        dropout: float,
        gamma: int,
        embedded: Tensor,
    ) -> Tensor:
        encoded, logits, chances = self._encode(passage, embedded, dropout)
        weights = targets.known.astype(np.float32)
        weights[:, d.LONG_START :] *= 0.3 * self.settings.lone_long_forms
        total = (loss.binary(logits, self._tensor(targets.answers)) * self._tensor(weights)).sum()
        if links := self._links_to_learn(passage, targets, chances):
            windows = find_neighbourhoods(passage, np.array(list(links)), gamma)
            answers = np.array(list(links.values()))
            total = total + self.long_form_tagger.loss(encoded, windows, answers, loss)
        return total

    def _links_to_learn(
        self, passage: Passage, targets: Targets, chances: Array
    ) -> dict[UnitSpan, tuple[int, int]]:
        """Every definition, and the non-definitions that would reach the second stage."""
        if not self.settings.tagger.verifies_acronyms:
            return targets.links
        links = {span: slots for span, slots in targets.links.items() if slots != NO_LONG_FORM}
        spans, scores = d.propose_acronyms(passage, chances, _TRAINING_FLOOR, _TRAINING_FLOOR)
        defined = chances[spans[:, 0], d.DEFINED]
        ranked = np.argsort(-(scores + defined) * defined, kind="stable")[: 2 * len(links) + 8]
        for first, last in spans[ranked[defined[ranked] >= _TRAINING_FLOOR]].tolist():
            if targets.known[first : last + 1, d.DEFINED].all():
                links.setdefault((first, last), NO_LONG_FORM)
        for span in list(targets.links)[::10]:
            links.setdefault(span, NO_LONG_FORM)
        return links

    @torch.no_grad()
    def predict(
        self, texts: Sequence[str], decoding: Decoding, tokens: TokenVectors | None = None
    ) -> list[Prediction]:
        self.eval()
        prepared = prediction.prepare(self.read(texts), self.settings, decoding)
        token_rows = tokens.rows(prepared.features) if tokens else np.zeros(0)

        def tag_acronyms(piece: Passage) -> tuple[Tensor, Array]:
            vectors = tokens.vectors[self._tensor(token_rows[piece.rows])] if tokens else None
            encoded, _, chances = self._encode(piece, self._embed(piece, vectors))
            return encoded, chances

        candidates = prediction.forward(prepared, tag_acronyms, self.long_form_tagger.decode)
        return prediction.decode(prepared, candidates)

    def to_weights(self, dtype: torch.dtype = torch.float32) -> Weights:
        arrays = {name: value.to("cpu", dtype).numpy() for name, value in self.state_dict().items()}
        return Weights(self.settings, arrays, self.lexicon)

    @classmethod
    def from_weights(cls, weights: Weights) -> "Network":
        # Building draws random weights, which must not disturb the caller's seeded run.
        with torch.random.fork_rng(devices=[]):
            network = cls(weights.settings, weights.lexicon)
        network.load_state_dict({name: torch.tensor(each) for name, each in weights.arrays.items()})
        return network
