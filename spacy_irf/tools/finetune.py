"""Train a model further on a user's labelled texts. The recipe is in finetune.cfg."""

import os
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, registry
from tqdm import tqdm

from spacy_irf.corpora.splitting import cut_into_pieces
from spacy_irf.errors import InputError
from spacy_irf.files import UNFINISHED_SUFFIX
from spacy_irf.pipeline.annotations import DEFAULT_SPANS_KEY, write_labels
from spacy_irf.pipeline.factory import FACTORY_NAME
from spacy_irf.pipeline.wrapper import get_shim
from spacy_irf.records import LabelledText

RECIPE = Path(__file__).with_suffix(".cfg")
# A few passes over a small corpus are too few steps to learn a word.
MIN_STEPS = 200


def reference_doc(nlp: Language, labelled: LabelledText, spans_key: str = DEFAULT_SPANS_KEY) -> Doc:
    doc = nlp.tokenizer(labelled.text)
    write_labels(doc, labelled.labels, spans_key=spans_key)
    return doc


def finetune(
    nlp: Language,
    texts: Sequence[LabelledText],
    *,
    epochs: int | None = None,
    learn_rate: float | None = None,
    seed: int = 0,
) -> None:
    """Train the pipeline's acronym components in place. Its other components stay as they are."""
    pieces = [piece for each in texts for piece in cut_into_pieces(each) if piece.text.strip()]
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).factory == FACTORY_NAME:
            fix_random_seed(seed)
            _train(nlp, name, pieces, epochs, learn_rate)
    # These were the scores of other weights.
    nlp.meta.pop("performance", None)


def _train(
    nlp: Language,
    name: str,
    texts: Sequence[LabelledText],
    epochs: int | None,
    learn_rate: float | None,
) -> None:
    recipe = load_config(RECIPE, interpolate=True)
    training = recipe["training"]
    spans_key = nlp.get_pipe_config(name)["spans_key"]
    references = [reference_doc(nlp, each, spans_key) for each in texts]
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in references]
    batcher = registry.resolve({"batcher": training["batcher"]})["batcher"]
    per_epoch = sum(1 for _ in batcher(examples))
    steps = per_epoch * epochs if epochs else max(per_epoch * recipe["vars"]["epochs"], MIN_STEPS)

    schedule = training["optimizer"]["learn_rate"]
    word_rate = schedule["rate"] * recipe["components"][FACTORY_NAME]["model"]["word_rate_scale"]
    schedule.update(rate=learn_rate or schedule["rate"], total_steps=steps)
    optimizer = registry.resolve({"optimizer": training["optimizer"]})["optimizer"]
    component: Any = nlp.get_pipe(name)
    get_shim(component.model).word_rate_scale = max(word_rate / schedule["rate"], 1)

    frozen = [other for other in nlp.pipe_names if other != name]
    encoders = [
        other for other, pipe in nlp.pipeline if name in getattr(pipe, "listening_components", ())
    ]
    batches = islice(_batches(examples, batcher), steps)
    for batch in tqdm(batches, "Training", steps, leave=False, unit="step", disable=None):
        nlp.update(
            batch, drop=training["dropout"], sgd=optimizer, exclude=frozen, annotates=encoders
        )
        optimizer.step_schedules()


def _batches(examples: list[Example], batcher: Any) -> Iterator[list[Example]]:
    while examples:
        random.shuffle(examples)
        yield from batcher(examples)


def claim_folder(folder: Path) -> None:
    """Fail before the training, if its result could not be saved without loss."""
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(folder, "already exists; name a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    os.rmdir(mkdtemp(UNFINISHED_SUFFIX, ".", folder))


def save_pipeline(nlp: Language, folder: Path) -> None:
    """Fill an empty folder. It does not load as a pipeline until it is complete."""
    unfinished = Path(mkdtemp(UNFINISHED_SUFFIX, ".", folder))
    nlp.to_disk(unfinished)
    parts = sorted(unfinished.iterdir(), key=lambda part: part.name == "config.cfg")
    if any(os.path.lexists(folder / part.name) for part in parts):
        raise InputError(folder, f"was filled during the training; the model is in {unfinished}")
    for part in parts:
        part.rename(folder / part.name)
    unfinished.rmdir()
