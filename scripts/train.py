"""Running `spacy train` with a schedule that fits the corpus, and scoring the result."""

import math
from pathlib import Path
from typing import Any

import spacy
from spacy.cli.evaluate import evaluate as spacy_evaluate
from spacy.cli.train import train as spacy_train
from spacy.training import Corpus
from spacy.util import load_config, registry

from scripts.convert import corpus_name, docbin_path, read_parts
from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.pipeline.annotations import DEFAULT_SPANS_KEY
from spacy_irf.pipeline.factory import FACTORY_NAME
from spacy_irf.tools.finetune import MIN_STEPS, finetune

_CONFIGS = Path("configs")
_EVALUATIONS = 8


def training_folder(corpus: str) -> Path:
    return Path("training") / corpus_name(corpus)


def _choose_config(corpus: str, encoder: str) -> tuple[Path, dict[str, Any]]:
    if encoder == "auto":
        encoder = "none" if corpus == "sample" else "minilm"
    named = _CONFIGS / f"{'compact' if encoder == 'none' else encoder}.cfg"
    if encoder.endswith(".cfg") or named.is_file():
        return Path(encoder) if encoder.endswith(".cfg") else named, {}
    return _CONFIGS / "transformer.cfg", {"components.transformer.model.name": encoder}


def _schedule(config: Any, epochs: int) -> dict[str, int]:
    """The decay must end with the last step, which must be evaluated."""
    batcher = registry.resolve({"batcher": config["training"]["batcher"]})["batcher"]
    examples = Corpus(config["paths"]["train"])(spacy.blank(config["nlp"]["lang"]))
    steps = sum(1 for _ in batcher(examples)) * (epochs or config["vars"]["epochs"])
    frequency = math.ceil((steps if epochs else max(steps, MIN_STEPS)) / _EVALUATIONS)
    return {"training.eval_frequency": frequency, "training.max_steps": frequency * _EVALUATIONS}


def _fit_bundled(corpus: str, base: str, lang: str, seed: int, gpu: int, epochs: int) -> None:
    if gpu >= 0:
        spacy.require_gpu(gpu)
    nlp = spacy.blank(lang)
    nlp.add_pipe(FACTORY_NAME, config={"model": {"weights": base}})
    finetune(nlp, read_parts(corpus)[0], epochs=epochs, seed=seed)
    training_folder(corpus).mkdir(parents=True, exist_ok=True)
    nlp.to_disk(training_folder(corpus) / "model-best")


def fit(
    corpus: str,
    encoder: str = "auto",
    lang: str = "xx",
    seed: int = 0,
    gpu: int = -1,
    epochs: int = 0,
) -> None:
    (training_folder(corpus) / "metrics.json").unlink(missing_ok=True)
    if encoder in BUNDLED_NAMES:
        _fit_bundled(corpus, encoder, lang, seed, gpu, epochs)
        return
    path, overrides = _choose_config(corpus, encoder)
    overrides |= {
        "paths.train": str(docbin_path(corpus, "train")),
        "paths.dev": str(docbin_path(corpus, "choose")),
        "nlp.lang": lang,
        "system.seed": seed,
    }
    if gpu >= 0 and "transformer" in load_config(path)["components"]:
        overrides["components.transformer.model.mixed_precision"] = True
    overrides |= _schedule(load_config(path, overrides, interpolate=True), epochs)
    spacy_train(path, training_folder(corpus), use_gpu=gpu, overrides=overrides)


def evaluate(corpus: str, gpu: int = -1) -> None:
    folder = training_folder(corpus)
    scores = spacy_evaluate(
        str(folder / "model-best"),
        docbin_path(corpus, "dev"),
        output=folder / "metrics.json",
        use_gpu=gpu,
        spans_key=DEFAULT_SPANS_KEY,
        silent=False,
    )
    print(f"{corpus_name(corpus)} dev macro F1: {100 * scores['spans_acronyms_f']:.2f}")
