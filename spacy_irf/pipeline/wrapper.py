"""The thinc model around the torch network and its optional token encoder."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import Model, Optimizer, Shim, get_torch_default_device, torch2xp, xp2torch
from thinc.types import FloatsXd

from spacy_irf.core.features import lexical_rows
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.settings import Decoding, Settings
from spacy_irf.core.storage import Weights, load_bundled
from spacy_irf.network.losses import Loss
from spacy_irf.network.network import Network, TokenVectors
from spacy_irf.network.threads import one_thread
from spacy_irf.records import Labels

_NO_VECTORS = (
    "irf_acronyms listens to a transformer or tok2vec component, but this Doc has none of its "
    "output. Add or enable that component before irf_acronyms. If it is frozen during training, "
    "list it in [training] annotating_components."
)
_UNTRAINED = (
    "This irf_acronyms model is untrained. Train it (nlp.initialize with labelled examples, "
    "then nlp.update; or `spacy project run train`), load a trained pipeline, or leave out "
    "the `model` setting to use the bundled weights."
)
_TRUNCATED = (
    "The transformer dropped word pieces beyond its length limit, so irf_acronyms read some "
    'words by their surface alone. Set its get_spans to "spacy-irf.byte_windows.v1".'
)


@dataclass
class Batch:
    """The model's input. With labels the output is a loss; without, a Prediction for each Doc."""

    docs: list[Doc]
    texts: list[str]
    decoding: Decoding
    labels: Sequence[Labels] | None = None
    loss: Loss = Loss()


class NetworkShim(Shim):
    """Holds the network, which is built late: its sizes come from data or from saved weights."""

    def __init__(
        self,
        settings: Settings,
        weights: str | None,
        learn_rate_scale: float = 1.0,
        word_rate_scale: float = 1.0,
    ) -> None:
        super().__init__(None)
        self.settings = settings
        self.weights = weights
        self.learn_rate_scale = learn_rate_scale
        self.word_rate_scale = word_rate_scale
        self.is_trained = weights is not None
        # Stored weights, until something needs them as a torch network.
        self._stored: Weights | None = None
        self._runtime: Runtime | None = None
        # thinc's default device belongs to the calling thread, and another may predict.
        self.device = get_torch_default_device()

    @property
    def network(self) -> Network:
        """The trainable network. From its first use it also predicts, as it may change."""
        if self._model is None:
            with one_thread():
                self._model = Network.from_weights(self._weights()).to(self.device)
            self._stored = self._runtime = None
        return self._model

    @property
    def predictor(self) -> Network | Runtime:
        if self._model is None and self.device.type == "cpu":
            if self._runtime is None and Runtime.can_run(self._weights().settings):
                self._runtime = Runtime(self._weights())
            return self._runtime or self.network
        return self.network

    def _weights(self) -> Weights:
        if self._stored is None:
            if self.weights is None:
                raise ValueError(_UNTRAINED)
            self._stored = load_bundled()
        return self._stored

    def reset(self, **learnt: Any) -> None:
        settings = replace(self.settings, **learnt)
        # A new network with these features starts from what the bundled one knows of words.
        lexicon = load_bundled().lexicon if settings.features > 1 else None
        self._model = Network(settings, lexicon).to(self.device)
        self.is_trained = False

    def _rates(self, name: str) -> list[tuple[slice, float]]:
        """A parameter's rows, in parts that each learn at one multiple of the optimizer's rate."""
        scale = self.learn_rate_scale
        if name != "encoder.table" or self.word_rate_scale == 1:
            return [(slice(None), scale)]
        words = lexical_rows(self._model.settings.word_rows)
        return [(slice(words), scale * self.word_rate_scale), (slice(words, None), scale)]

    def _parts(self) -> Iterator[tuple[tuple[int, str], torch.Tensor, slice, float]]:
        """Each part's key in the optimizer, its parameter, its rows and its rate."""
        for name, parameter in self._model.named_parameters() if self._model else ():
            for part, (rows, scale) in enumerate(self._rates(name)):
                yield (self.id, f"{name}.{part}"), parameter, rows, scale

    def finish_update(self, optimizer: Optimizer) -> None:
        with one_thread():
            for key, parameter, rows, scale in self._parts():
                if parameter.grad is not None:
                    weights, _ = optimizer(
                        key,
                        cast(FloatsXd, torch2xp(parameter.data[rows])),
                        cast(FloatsXd, torch2xp(parameter.grad[rows])),
                        lr_scale=scale,
                    )
                    parameter.data[rows] = xp2torch(weights, device=self.device)
        if self._model:
            self._model.zero_grad()

    @contextmanager
    def use_params(self, params: Mapping[tuple[int, str], FloatsXd]) -> Iterator[None]:
        """Swap in other values, such as the optimizer's averages."""
        parts = [(key, each.data[rows]) for key, each, rows, _ in self._parts() if key in params]
        own = [values.clone() for _, values in parts]
        for key, values in parts:
            values.copy_(xp2torch(params[key]))
        try:
            yield
        finally:
            for (_, values), before in zip(parts, own, strict=True):
                values.copy_(before)

    def to_device(self, device_type: str, device_id: int) -> None:
        self.device = torch.device("cpu" if device_type == "cpu" else f"cuda:{device_id}")
        if self._model:
            self._model.to(self.device)

    def to_bytes(self) -> bytes:
        if not self.is_trained:
            return b""
        return (self._model.to_weights() if self._model else self._weights()).to_bytes()

    def from_bytes(self, data: bytes) -> "NetworkShim":
        if data:
            self._stored = Weights.from_bytes(data, "saved model")
            self._model = self._runtime = None
            self.is_trained = True
        return self


def build_model(shim: NetworkShim, tok2vec: Model | None = None) -> Model:
    return Model(
        "irf_acronyms",
        _forward,
        layers=[tok2vec] if tok2vec else [],
        refs={"tok2vec": tok2vec} if tok2vec else {},
        shims=[shim],
        attrs={"dropout_rate": 0.0},
    )


def get_shim(model: Model) -> NetworkShim:
    shim = model.shims[0] if model.shims else None
    if not isinstance(shim, NetworkShim):
        raise ValueError("irf_acronyms needs a spacy-irf architecture, like spacy-irf.Compact.v1")
    return shim


def initialize_model(model: Model, sample: list[Doc], gamma: int) -> None:
    """Start from random weights, sized to the token encoder's output."""
    token_width = 0
    for tok2vec in model.layers:
        for node in tok2vec.walk():
            if node.name == "transformer-listener" and not node.has_dim("nO"):
                raise ValueError(_NO_VECTORS)
        tok2vec.initialize(X=sample)
        token_width = tok2vec.predict(sample)[0].shape[1]
    get_shim(model).reset(token_width=token_width, gamma=gamma)


def _check_upstream(tok2vec: Model, docs: list[Doc]) -> None:
    """Listeners answer with zeros when their component has not run."""
    for node in tok2vec.walk():
        if node.name == "transformer-listener":
            if any(getattr(doc._, "trf_data", None) is None for doc in docs):
                raise ValueError(_NO_VECTORS)
        elif node.name == "tok2vec-listener" and any(doc.tensor.size == 0 for doc in docs):
            raise ValueError(_NO_VECTORS)


def _warn_of_truncation(docs: list[Doc], vectors: torch.Tensor) -> None:
    blank = (~vectors.any(dim=1)).nonzero()[:, 0].tolist()
    tokens = [token for doc in docs for token in doc] if blank else []
    if any(tokens[row].text[0].isascii() and tokens[row].text[0].isalnum() for row in blank):
        warnings.warn(_TRUNCATED, stacklevel=2)


def _encode_tokens(model: Model, batch: Batch, is_train: bool) -> tuple[TokenVectors, Callable]:
    tok2vec = model.layers[0]
    # In training a listener must be given the very batch that its component saw.
    docs = batch.docs if is_train else [doc for doc in batch.docs if len(doc)]
    if not is_train:
        _check_upstream(tok2vec, docs)
    arrays, backprop = tok2vec(docs, is_train)
    joined = model.ops.xp.concatenate([array for array in arrays if len(array)])
    vectors = xp2torch(joined, device=get_shim(model).device)
    _warn_of_truncation(docs, vectors)
    vectors.requires_grad_(is_train)

    def backprop_tokens() -> None:
        assert vectors.grad is not None
        ends = np.cumsum([len(doc) for doc in docs])[:-1]
        backprop(model.ops.xp.split(torch2xp(vectors.grad), ends.tolist()))

    starts = [doc.to_array("IDX").astype(np.int64) for doc in batch.docs]
    return TokenVectors(vectors, starts), backprop_tokens


def _forward(model: Model, batch: Batch | list[Doc], is_train: bool) -> tuple[Any, Callable]:
    if not isinstance(batch, Batch):
        # As `spacy debug model` calls it.
        batch = Batch(batch, [doc.text for doc in batch], Decoding())
    shim = get_shim(model)
    if batch.labels is None and not shim.is_trained:
        raise ValueError(_UNTRAINED)
    network = shim.predictor if batch.labels is None else shim.network
    if isinstance(network, Runtime):
        return network.predict(batch.texts, batch.decoding), lambda _: None
    tokens, backprop_tokens = None, None
    if model.layers:
        tokens, backprop_tokens = _encode_tokens(model, batch, is_train)
    if batch.labels is None:
        with one_thread():
            return network.predict(batch.texts, batch.decoding, tokens), lambda _: None

    network.train()
    if isinstance(network, Network):
        network.stop_skipping_if_labelled(batch.texts, batch.labels)
        network.stop_doubting_if_labelled(batch.texts, batch.labels)
    on_gpu = network.device.type == "cuda"
    # bfloat16 has the range of float32, so it needs no gradient scaling.
    halved = on_gpu and torch.cuda.is_bf16_supported()
    with one_thread(), torch.autocast("cuda", torch.bfloat16, enabled=halved):
        loss = network.loss(
            batch.texts,
            batch.labels,
            batch.loss,
            tokens=tokens,
            dropout=model.attrs["dropout_rate"],
            gamma=batch.decoding.gamma,
        )

    def backprop(_: object) -> None:
        with one_thread():
            loss.backward()
        shim.is_trained = True
        if backprop_tokens:
            backprop_tokens()

    return loss.item(), backprop
