"""The `irf_acronyms` pipe."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_irf.core.feature_versions import feature_reader
from spacy_irf.core.neighbourhood import learn_gamma
from spacy_irf.core.settings import Decoding
from spacy_irf.errors import InputError
from spacy_irf.network.losses import Loss
from spacy_irf.network.targets import link_distances
from spacy_irf.pipeline import annotations, extensions
from spacy_irf.pipeline.glossary_setting import as_setting, check_loadable, is_overridden
from spacy_irf.pipeline.gold import read_gold
from spacy_irf.pipeline.terms import BUNDLED, declare_terms, terms_of, write_terms
from spacy_irf.pipeline.wrapper import Batch, get_shim, initialize_model
from spacy_irf.records import Acronym, Extent, Labels
from spacy_irf.senses.candidates import Candidate, Chooser
from spacy_irf.senses.linker import Linker
from spacy_irf.senses.options import SenseOptions
from spacy_irf.senses.reading import GlossarySource, as_mapping, read_glossary

# In version 1 a glossary's value is one long form. Since 2 it may be a list of senses.
FORMAT_VERSION = 2
# Bounds memory however many Docs the caller puts in a batch.
_BATCH_TOKENS = 20_000

Result = tuple[list[Acronym], list[Extent]]


class AcronymPipe(TrainablePipe):
    """Finds acronyms and long forms, and links them. Make it with `nlp.add_pipe`."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        spans_key: str,
        decoding: Decoding,
        search_mentions: bool,
        glossary: GlossarySource | None,
        options: SenseOptions,
        chooser: Chooser,
        make_serializable: bool,
        loss: Loss,
        scorer: Callable[..., dict[str, Any]] | None,
        meta: dict[str, Any] | None = None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {
            "version": FORMAT_VERSION,
            "weights": get_shim(model).weights,
            "glossary": {},
            "glossary_setting": as_setting(glossary),
        }
        self._pipeline_meta = {} if meta is None else meta
        self._terms = BUNDLED if self.cfg["weights"] else None
        declare_terms(self._pipeline_meta, self._terms)
        self._spans_key = spans_key
        self._decoding = decoding
        self._search_mentions = search_mentions
        self._options, self._chooser = options, chooser
        self._make_serializable = make_serializable
        self._loss = loss
        self._glossary_error: InputError | None = None
        try:
            self.set_glossary(glossary)
        except InputError as error:
            # A saved pipeline names the file, but holds its entries and must load without it.
            self._glossary_error = error
        extensions.claim_extensions()

    @property
    def labels(self) -> tuple[str, ...]:
        return annotations.ACRONYM, annotations.LONG_FORM

    @property
    def gamma(self) -> int:
        """How many units on each side of an acronym are searched for its long form."""
        return self._decoding.gamma or get_shim(self.model).predictor.settings.gamma

    def set_glossary(self, glossary: GlossarySource | None) -> None:
        """Replace the glossary with a mapping, a CSV, JSON or Excel file, or nothing."""
        senses = {} if glossary is None else read_glossary(glossary)
        self._linker = Linker(
            senses, self._options, self._chooser, search_mentions=self._search_mentions
        )
        self.cfg["glossary"] = as_mapping(senses)
        self._glossary_error = None

    def _change_options(self, changes: dict[str, Any]) -> None:
        self._require_glossary()
        self._options = replace(self._options, **changes)
        self.set_glossary(self.cfg["glossary"])

    def candidates(self, doc: Doc, mention: Acronym) -> list[Candidate]:
        """What one of `doc._.acronyms` may mean, the likeliest first."""
        self._require_glossary()
        stored = annotations.find_stored(doc, self._spans_key)
        acronyms = annotations.stored_mentions(stored) if stored else doc._.acronyms
        return self._linker.candidates(doc.text, acronyms, mention)

    def _require_glossary(self) -> None:
        if self._glossary_error:
            raise self._glossary_error

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            for some in _bounded_batches(docs):
                yield from super().pipe(some, batch_size=len(some))

    def predict(self, docs: Iterable[Doc]) -> list[Result]:
        self._require_glossary()
        docs = list(docs)
        texts = [doc.text for doc in docs]
        if not any(text.strip() for text in texts):
            return [([], []) for _ in docs]
        predictions = self.model.predict(Batch(docs, texts, self._decoding))
        return [
            (self._linker.link(text, found.acronyms), found.lone_long_forms)
            for text, found in zip(texts, predictions, strict=True)
        ]

    def set_annotations(self, docs: Iterable[Doc], scores: list[Result]) -> None:
        extensions.check_extensions()
        for doc, result in zip(docs, scores, strict=True):
            annotations.write_acronyms(
                doc, *result, spans_key=self._spans_key, make_serializable=self._make_serializable
            )

    def _gold(self, example: Example, text: str) -> Labels:
        reference = example.reference
        if self._spans_key not in reference.spans:
            return Labels(masked=[(0, len(text))])
        if reference.text != text:
            raise ValueError(
                f"An example's predicted and reference texts differ, so its offsets cannot be "
                f"used: {text[:50]!r}. Turn off gold_preproc and augmenters that change the text."
            )
        return read_gold(reference, self._spans_key)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "AcronymPipe.update")
        docs = [example.predicted for example in examples]
        texts = [doc.text for doc in docs]
        if not any(text.strip() for text in texts):
            return losses
        labels = [self._gold(*pair) for pair in zip(examples, texts, strict=True)]
        set_dropout_rate(self.model, drop)
        batch = Batch(docs, texts, self._decoding, labels, self._loss)
        loss, backprop = self.model.begin_update(batch)
        backprop(None)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn γ and draw random weights. A model with bundled weights keeps what it has."""
        validate_get_examples(get_examples, "AcronymPipe.initialize")
        self._require_glossary()
        shim = get_shim(self.model)
        if shim.weights is not None:
            return
        distances, read = [], feature_reader(shim.settings)
        for example in get_examples():
            text = example.reference.text
            distances += link_distances(text, self._gold(example, text), read)
        gamma = self._decoding.gamma or (learn_gamma(distances) if distances else None)
        sample = [Doc(self.vocab, words=["sample", "text"])]
        initialize_model(self.model, sample, gamma or shim.settings.gamma)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self._spans_key) if self.scorer else {}

    def _check_savable(self) -> None:
        self._require_glossary()
        check_loadable(self.cfg["glossary_setting"])

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._check_savable()
        return super().to_bytes(exclude=exclude)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._check_savable()
        super().to_disk(path, exclude=exclude)
        write_terms(Path(path), self._terms)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "AcronymPipe":
        return self._load(lambda: TrainablePipe.from_bytes(self, bytes_data, exclude=exclude))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "AcronymPipe":
        return self._load(lambda: TrainablePipe.from_disk(self, path, exclude=exclude))

    def _load(self, read: Callable[[], object]) -> "AcronymPipe":
        configured = dict(self.cfg)
        read()
        if self.cfg["version"] > FORMAT_VERSION:
            raise ValueError("This pipeline was saved by a newer spacy-irf; upgrade spacy-irf")
        self.cfg["version"] = FORMAT_VERSION
        saved, asked = self.cfg["weights"], configured["weights"]
        if saved and asked and saved != asked:
            warnings.warn(
                f"A saved pipeline keeps its own weights. These come from the {saved!r} model, "
                f"and its licence applies, although the config names {asked!r}.",
                stacklevel=2,
            )
        if is_overridden(self.cfg["glossary_setting"], configured["glossary_setting"]):
            self.cfg = {**configured, "weights": saved}
        else:
            self.set_glossary(self.cfg["glossary"])
        self._take_saved_terms()
        return self

    def _take_saved_terms(self) -> None:
        shim, weights, replaced = get_shim(self.model), self.cfg["weights"], self._terms
        is_bundled = weights and shim.is_trained
        self._terms = terms_of(weights, shim.predictor.settings.features) if is_bundled else None
        declare_terms(self._pipeline_meta, self._terms, replaced)


def _bounded_batches(docs: list[Doc]) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        if batch and tokens + len(doc) > _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
        batch.append(doc)
        tokens += len(doc)
    yield batch
