"""The thinc side of the CRF taggers, which lets `irf_acronyms` train and run them."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import srsly
from safetensors.torch import load, save
from thinc.api import Model
from thinc.types import Ragged

from benchmarks.baselines.crf_network import CrfNetwork
from spacy_irf.core.settings import Settings
from spacy_irf.pipeline.wrapper import NetworkShim

FORMAT_VERSION = 1


class CrfShim(NetworkShim):
    def reset(self, **learnt: Any) -> None:
        self._build(replace(self.settings, **learnt))
        self.is_trained = False

    def _build(self, settings: Settings) -> None:
        self._model = CrfNetwork(settings).to(self.device)

    def to_bytes(self) -> bytes:
        if not self.is_trained:
            return b""
        tensors = {name: value.cpu().clone() for name, value in self._model.state_dict().items()}
        stored = {"format": FORMAT_VERSION, "settings": asdict(self._model.settings)}
        return srsly.msgpack_dumps({**stored, "weights": save(tensors)})

    def from_bytes(self, data: bytes) -> "CrfShim":
        if data:
            stored = srsly.msgpack_loads(data)
            if stored["format"] > FORMAT_VERSION:
                raise ValueError("This CRF was saved by a newer spacy-irf; upgrade spacy-irf")
            self._build(Settings.from_dict(stored["settings"]))
            self._model.load_state_dict(load(stored["weights"]))
            self.is_trained = True
        return self


def pool_first_piece(model: Model, pieces: Ragged, is_train: bool) -> tuple[Any, Callable]:
    """Unlike thinc's `reduce_first`, this accepts tokens without a piece, such as line breaks."""
    data, lengths = pieces.dataXd, pieces.lengths
    present = lengths > 0
    firsts = (lengths.cumsum() - lengths)[present]
    pooled: Any = model.ops.alloc2f(len(lengths), data.shape[-1])
    pooled[present] = data[firsts]

    def backprop(d_pooled: Any) -> Ragged:
        d_data = model.ops.xp.zeros_like(data)
        d_data[firsts] = d_pooled[present]
        return Ragged(d_data, lengths)

    return pooled, backprop
