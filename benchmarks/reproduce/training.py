"""Training one run in its own folder. Nothing here reads the dev set."""

import math
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin
from spacy.training import Corpus
from spacy.training.initialize import init_nlp
from spacy.util import load_config, load_model_from_config, registry
from thinc.api import Config

import benchmarks.baselines.factory
import benchmarks.baselines.registry
import benchmarks.reproduce.precision  # noqa: F401
from benchmarks.reproduce.grid import JOINT, SYSTEMS, Run
from scripts.convert import reference_doc
from spacy_irf.pipeline.factory import FACTORY_NAME
from spacy_irf.records import LabelledText

_CONFIGS = Path(__file__).parents[2] / "configs"
_EVALUATIONS = 8


@registry.readers("spacy-irf.CorpusInMemory.v1")
def _corpus_in_memory(path: Path, augmenter: Callable | None = None) -> Callable:
    """spaCy decodes the file several times before the first update, and each time is slow."""
    corpus = Corpus(path, augmenter=augmenter)
    return cache(lambda nlp: tuple(corpus(nlp)))


def compose_config(run: Run, gpu: int = -1) -> Config:
    """The run's layers as one config, with its variables not yet filled in."""
    system = SYSTEMS[run.system]
    config, *layers = (load_config(_CONFIGS / f"{name}.cfg") for name in system.configs)
    for layer in layers:
        config = config.merge(layer)
    overrides = {**system.overrides, "system.seed": run.seed}
    if config["components"][FACTORY_NAME].get("factory") == FACTORY_NAME:
        # Score what the tagger itself finds, in the manner of the corpus's labels.
        overrides[f"components.{FACTORY_NAME}.search_mentions"] = False
    if run.corpus == JOINT:
        overrides.update(system.joint_stage or {})
    if gpu >= 0 and "transformer" in config["components"]:
        overrides["components.transformer.model.mixed_precision"] = True
    for name, value in overrides.items():
        *sections, key = name.split(".")
        section = config
        for part in sections:
            section = section.setdefault(part, {})
        section[key] = value
    config["components"] = {name: config["components"][name] for name in config["nlp"]["pipeline"]}
    return config


def _resolve(section: dict[str, Any]) -> Any:
    return registry.resolve({"function": section})["function"]


def prepare(
    config: Config, folder: Path, train: Sequence[LabelledText], choose: Sequence[LabelledText]
) -> None:
    """Write the data and a complete config.cfg."""
    folder.mkdir(parents=True, exist_ok=True)
    blank = spacy.blank(config["nlp"]["lang"])
    for key, name, texts in (("train", "train", train), ("dev", "choose", choose)):
        config["paths"][key] = str(folder / f"{name}.spacy")
        DocBin(docs=(reference_doc(blank, each) for each in texts)).to_disk(config["paths"][key])
    reader = config.setdefault("corpora", {}).setdefault("train", {"path": "${paths.train}"})
    reader["@readers"] = "spacy-irf.CorpusInMemory.v1"
    # Batches count the system's own tokens, so equal epochs are not equal steps.
    if tokenizer := config["nlp"].get("tokenizer"):
        blank.tokenizer = _resolve(tokenizer)(blank)
    batches = _resolve(config["training"]["batcher"])(Corpus(config["paths"]["train"])(blank))
    steps = sum(1 for _ in batches) * config["vars"]["epochs"]
    frequency = math.ceil(steps / _EVALUATIONS)
    config["training"].update(eval_frequency=frequency, max_steps=frequency * _EVALUATIONS)
    config.to_disk(folder / "config.cfg", interpolate=False)


def fit(folder: Path, gpu: int = -1) -> None:
    """Leave the checkpoint that is best on `choose` as model-best."""
    config = load_config(folder / "config.cfg")
    if config["vars"]["epochs"]:
        spacy_train(folder / "config.cfg", folder, use_gpu=gpu)
        shutil.rmtree(folder / "model-last")
    else:
        load_model_from_config(config, auto_fill=True).to_disk(folder / "model-best")


def first_updates(folder: Path, count: int, gpu: int = -1) -> Iterator[tuple[float, float]]:
    """The loss and the seconds of each of a run's first updates. Nothing is saved."""
    nlp = init_nlp(load_config(folder / "config.cfg"), use_gpu=gpu)
    config = nlp.config.interpolate()
    optimizer, batcher = (_resolve(config["training"][name]) for name in ("optimizer", "batcher"))
    corpus = _resolve(config["corpora"]["train"])
    for batch in islice(cycle(batcher(corpus(nlp))), count):
        # Stepped first, as the warm-up begins at a rate of zero.
        optimizer.step_schedules()
        start = time.perf_counter()
        losses = nlp.update(batch, drop=config["training"]["dropout"], sgd=optimizer)
        losses.pop("transformer", None)
        yield float(sum(losses.values())), time.perf_counter() - start
