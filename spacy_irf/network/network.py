"""The two-stage network: acronyms first, then each one's long form nearby."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from spacy_irf.core import decoding as d
from spacy_irf.core.features import Features, extract_features
from spacy_irf.core.neighbourhood import find_neighbourhoods
from spacy_irf.core.passages import Passage, pieces, promising_passage, whole_passage
from spacy_irf.core.settings import Decoding, Settings
from spacy_irf.core.units import Array
from spacy_irf.network.encoder import UnitEncoder
from spacy_irf.network.long_form_taggers import TAGGERS
from spacy_irf.network.losses import Loss
from spacy_irf.network.targets import NO_LONG_FORM, Targets, UnitSpan, make_targets
from spacy_irf.records import Detection, Extent, Labels, Prediction

# The second stage looks at spans this likely to be acronyms, and this likely to be defined.
# Training casts a wider net, so that it covers all that prediction will meet.
_PROPOSAL_FLOOR, _DEFINED_FLOOR, _TRAINING_FLOOR = 0.03, 0.04, 0.005
_RESTING_MARGIN = 1.25
_WINDOWS_AT_ONCE = 256
_LONE_THRESHOLD = 0.6
# Rounding hides the last bits, which can differ with the shape of a batch.
_SCORE_DIGITS = 3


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
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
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
        features = extract_features(texts, self.settings.word_rows)
        passage = whole_passage(features)
        targets = make_targets(features, labels, gamma)
        vectors = tokens.vectors[self._tensor(tokens.rows(features))] if tokens else None
        embedded = self._embed(passage, vectors, dropout)
        stages = partial(self._loss_of_stages, passage, targets, loss, dropout, gamma)
        return loss.with_adversary(stages, embedded) * 100 / len(passage.rows)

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
        if not self.long_form_tagger.verifies_acronyms:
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
        gamma = decoding.gamma or self.settings.gamma
        features = extract_features(texts, self.settings.word_rows)
        if self.settings.skip_plain_text:
            passage = promising_passage(features, gamma + 4)
        else:
            passage = whole_passage(features)
        token_rows = tokens.rows(features) if tokens else np.zeros(0)
        margin = self.encoder.reach + max(gamma + d.MAX_ACRONYM_UNITS, d.MAX_LONE_UNITS)
        detections: list[Detection] = []
        lone: list[Detection] = []
        for piece, own in pieces(passage, margin):
            vectors = tokens.vectors[self._tensor(token_rows[piece.rows])] if tokens else None
            encoded, _, chances = self._encode(piece, self._embed(piece, vectors))
            chances[: own.start, d.OPENING] = 0
            chances[own.stop :, d.OPENING] = 0
            detections += self._detect(piece, encoded, chances, decoding, gamma)
            if self.settings.lone_long_forms:
                spans, scores = d.propose_spans(
                    chances[:, d.LONG_START :], _LONE_THRESHOLD, d.MAX_LONE_UNITS
                )
                lone += map(Detection, _extents(piece, spans), scores.tolist())
        return _split_by_text(features, detections, lone)

    def _detect(
        self, piece: Passage, encoded: Tensor, chances: Array, decoding: Decoding, gamma: int
    ) -> list[Detection]:
        verifies = self.long_form_tagger.verifies_acronyms
        noise = decoding.resting_chance * _RESTING_MARGIN
        defined_floor = (_DEFINED_FLOOR + noise) * verifies
        if verifies:
            floor = min(decoding.threshold, _PROPOSAL_FLOOR + noise)
            spans, scores = d.propose_acronyms(piece, chances, floor, defined_floor)
        else:
            spans, scores = d.propose_spans(chances[:, :3], decoding.threshold, d.MAX_ACRONYM_UNITS)
        long_spans, link_scores = spans.copy(), np.zeros(len(spans))
        searched = np.flatnonzero(chances[spans[:, 0], d.DEFINED] >= defined_floor)
        for start in range(0, len(searched), _WINDOWS_AT_ONCE):
            some = searched[start : start + _WINDOWS_AT_ONCE]
            windows = find_neighbourhoods(piece, spans[some], gamma)
            slots, link_scores[some] = self.long_form_tagger.decode(encoded, windows)
            long_spans[some] = np.take_along_axis(windows.positions, slots, axis=1)
        if verifies:
            scores = np.maximum(scores, link_scores)
        return [
            Detection(extent, score, long_form, link_score)
            if link_score >= decoding.link_threshold
            else Detection(extent, score)
            for extent, score, long_form, link_score in zip(
                _extents(piece, spans),
                scores.round(_SCORE_DIGITS).tolist(),
                _extents(piece, long_spans),
                link_scores.round(_SCORE_DIGITS).tolist(),
                strict=True,
            )
            if score >= decoding.threshold
        ]


def _extents(passage: Passage, spans: Array) -> list[Extent]:
    starts, ends = passage.offsets(spans[:, 0], spans[:, 1])
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _split_by_text(
    features: Features, detections: list[Detection], lone: list[Detection]
) -> list[Prediction]:
    """Settle overlaps, and count offsets from the start of each text."""
    length, bases = len(features.units.text), features.units.text_starts
    predictions = [Prediction() for _ in bases]

    def localise(extent: Extent) -> tuple[Prediction, Extent]:
        number = int(bases.searchsorted(extent[0], side="right")) - 1
        base = int(bases[number])
        return predictions[number], (extent[0] - base, extent[1] - base)

    detections = d.without_overlaps(detections, length)
    for extent, score, long_form, link_score in detections:
        prediction, extent = localise(extent)
        long_form = localise(long_form)[1] if long_form else None
        prediction.acronyms.append(Detection(extent, score, long_form, link_score))
    linked = d.Coverage(length, (found.long_form for found in detections if found.long_form))
    for found in d.without_overlaps(lone, length):
        if linked.claim(found.extent):
            prediction, extent = localise(found.extent)
            prediction.lone_long_forms.append(extent)
    return predictions
