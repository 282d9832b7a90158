"""The compact network's prediction in NumPy, so that it starts at once. `network/` trains it."""

from collections.abc import Sequence

import numpy as np

from spacy_irf.core import candidates as c
from spacy_irf.core import prediction
from spacy_irf.core.feature_versions import feature_reader
from spacy_irf.core.neighbourhood import Neighbourhoods
from spacy_irf.core.passages import Passage
from spacy_irf.core.settings import WINDOW_DILATIONS, Decoding, Settings, TaggerSettings
from spacy_irf.core.storage import Weights
from spacy_irf.core.units import Array
from spacy_irf.core.window_features import blocks, window_features
from spacy_irf.records import Prediction

# OpenBLAS starts threads for more multiplications than this, and on a busy machine waits for them.
_ONE_THREAD = 2**18
_NORM_EPSILON = 1e-5
_FEW_UNITS = 128


def _product(rows: Array, matrix: Array) -> Array:
    block = max(_ONE_THREAD // matrix.size, 1)
    whole = len(rows) // block * block
    if not whole:
        return rows @ matrix
    result = np.empty((len(rows), matrix.shape[1]), np.float32)
    stacked = result[:whole].reshape(-1, block, matrix.shape[1])
    np.matmul(rows[:whole].reshape(-1, block, len(matrix)), matrix, out=stacked)
    np.matmul(rows[whole:], matrix, out=result[whole:])
    return result


def _relu(values: Array) -> Array:
    # Against a row, this is twice as fast as against a scalar.
    return np.maximum(values, np.zeros(values.shape[-1], np.float32), out=values)


def _standardise(vectors: Array) -> Array:
    width = vectors.shape[1]
    centred = vectors - np.einsum("ij->i", vectors)[:, None] / width
    centred *= ((np.einsum("ij,ij->i", centred, centred) / width + _NORM_EPSILON) ** -0.5)[:, None]
    return centred


class Runtime:
    def __init__(self, weights: Weights) -> None:
        self.weights, self.settings = weights, weights.settings
        self._read = feature_reader(weights.settings, weights.lexicon)
        # A matrix of a linear layer is turned, to be multiplied from the left.
        self._arrays = {
            name: np.ascontiguousarray(array.T if name.endswith(".weight") else array, np.float32)
            for name, array in weights.arrays.items()
        }

    @staticmethod
    def can_run(settings: Settings) -> bool:
        tagger = TaggerSettings("convolutions", width=settings.tagger.width)
        return settings.tagger == tagger and settings.initials and not settings.token_width

    def predict(self, texts: Sequence[str], decoding: Decoding) -> list[Prediction]:
        prepared = prediction.prepare(self._read(texts), self.settings, decoding)
        candidates = prediction.forward(prepared, self.tag_acronyms, self.tag_long_forms)
        return prediction.decode(prepared, candidates)

    def _linear(self, name: str, rows: Array) -> Array:
        result = _product(rows, self._arrays[f"{name}.weight"])
        result += self._arrays[f"{name}.bias"]
        return result

    def _norm(self, name: str, vectors: Array) -> Array:
        normal = _standardise(vectors)
        normal *= self._arrays[f"{name}.weight"]
        normal += self._arrays[f"{name}.bias"]
        return normal

    def _convolve(self, name: str, vectors: Array, step: int) -> Array:
        matrix, width = self._arrays[f"{name}.weight"], vectors.shape[1]
        total = _product(vectors, matrix[width:-width])
        total += self._arrays[f"{name}.bias"]
        total[step:] += _product(vectors[:-step], matrix[:width])
        total[:-step] += _product(vectors[step:], matrix[-width:])
        return total

    def _embed(self, ids: Array) -> Array:
        table = self._arrays["encoder.table"]
        if len(ids) <= _FEW_UNITS:
            return table.take(ids.T, axis=0).sum(0)
        # A column at a time stays in the processor's cache.
        vectors = table.take(ids[:, 0], axis=0)
        for column in ids.T[1:]:
            vectors += table.take(column, axis=0)
        return vectors

    def tag_acronyms(self, piece: Passage) -> tuple[Array, Array]:
        vectors = self._embed(piece.features.ids.take(piece.rows, axis=0))
        padding = np.flatnonzero(~piece.live)
        for number, step in enumerate(self.settings.dilations):
            normal = self._norm(f"encoder.layers.{number}.norm", vectors)
            normal[padding] = 0
            vectors += _relu(self._convolve(f"encoder.layers.{number}.linear", normal, step))
        encoded = self._norm("encoder.norm", vectors)
        chances = np.tanh(self._linear("acronym_tagger", encoded) / 2) / 2 + 0.5
        chances[padding] = 0
        return encoded, chances

    def _acronym_vectors(self, encoded: Array, windows: Neighbourhoods) -> Array:
        table, present = self._arrays["long_form_tagger.acronym.letters"], windows.letters > 0
        letters = (table[windows.letters % c.LETTER_ROWS] * present[:, :, None]).sum(1)
        own = (encoded[windows.firsts] + encoded[windows.lasts]) / 2
        return own + letters + table[c.LETTER_ROWS + present.sum(1)]

    def _read_windows(self, encoded: Array, windows: Neighbourhoods) -> tuple[Array, Array]:
        """(k, slots, width) states and (k, slots, 2) logits."""
        name, gamma = "long_form_tagger", windows.gamma
        count, slots = windows.valid.shape
        inputs = self._linear(f"{name}.from_unit", encoded.take(windows.positions.ravel(), axis=0))
        features = window_features(windows).reshape(count * slots, -1)
        inputs += _product(features, 3 * self._arrays[f"{name}.from_letters.weight"])
        inputs = inputs.reshape(count, slots, -1)
        acronyms = self._acronym_vectors(encoded, windows)
        inputs += self._linear(f"{name}.from_acronym", acronyms)[:, None]
        inputs += self._arrays[f"{name}.distances"][c.distance_rows(gamma)]

        # The windows lie end to end, with blank slots that keep them apart.
        states = np.zeros((count, slots + max(WINDOW_DILATIONS), inputs.shape[2]), np.float32)
        blank = np.ones(states.shape[:2], bool)
        states[:, :slots], blank[:, :slots], blank[:, gamma] = _relu(inputs), ~windows.valid, False
        flat, blanks = states.reshape(blank.size, -1), np.flatnonzero(blank)
        for number, step in enumerate(WINDOW_DILATIONS):
            flat[blanks] = 0
            total = self._convolve(f"{name}.context.layers.{number}", flat, step)
            total = total.reshape(states.shape)
            if number == len(WINDOW_DILATIONS) - 1:
                whole = np.concatenate([states[:, gamma], states.max(1)], axis=1)
                total += self._linear(f"{name}.context.summary", whole)[:, None]
            states += _relu(total)
        logits = 3 * self._linear(f"{name}.boundaries", flat)
        logits[blanks] = c.IMPOSSIBLE
        return states, logits.reshape(count, -1, 2)[:, :slots]

    def _perceptron(self, name: str, rows: Array) -> Array:
        return self._linear(f"{name}.2", _relu(self._linear(f"{name}.0", rows)))[:, 0]

    def tag_long_forms(self, encoded: Array, windows: Neighbourhoods) -> tuple[Array, Array]:
        states, logits = self._read_windows(encoded, windows)
        count, gamma = self.settings.tagger.candidates, windows.gamma
        slots, kept = c.propose_long_forms(logits, count, c.HOPELESS, blocks(windows))
        owners, ranks = np.nonzero(kept)
        firsts, lasts = slots[owners, ranks].T
        pairs = c.describe_candidates(windows, owners, slots[owners, ranks])
        seen = [states[owners, firsts], states[owners, lasts], states[owners, gamma], pairs]
        judged = self._perceptron("long_form_tagger.judge", np.concatenate(seen, axis=1))
        judged += self._perceptron("long_form_tagger.judge_letters", pairs)
        scores = np.full((len(slots), kept.shape[1] + 1), c.IMPOSSIBLE)
        totals = logits[owners, firsts, 0] + logits[owners, lasts, 1]
        scores[owners, ranks], scores[:, -1] = totals / 2 + 2 * judged, logits[:, gamma].sum(1) / 2
        odds = np.exp(scores - scores.max(1, keepdims=True))
        chances = odds[:, :-1] / odds.sum(1, keepdims=True)
        c.pool_locants(windows, slots, chances)
        return slots[np.arange(len(slots)), chances.argmax(1)], chances.max(1)
