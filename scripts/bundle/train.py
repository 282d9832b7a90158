"""Training the bundled model.

The loop feeds texts straight to the network, since its data is new at every step and would
otherwise have to be tokenized and wrapped in Examples first.
"""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import torch

from scripts.bundle import sources
from scripts.bundle.choosing import Choosing
from scripts.bundle.material import prepare
from scripts.bundle.mixture import Mixture
from spacy_irf.core.bundled import BUNDLED_WEIGHTS
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.settings import Settings, TaggerSettings
from spacy_irf.core.storage import Weights
from spacy_irf.files import atomic_write
from spacy_irf.network.losses import Loss
from spacy_irf.network.network import Network
from spacy_irf.pipeline.registry import warmup_linear

SETTINGS = Settings(
    TaggerSettings("convolutions", width=64),
    width=64,
    word_rows=32768,
    gamma=28,
    lone_long_forms=False,
    skip_plain_text=True,
    doubts_undefined=True,
    features=2,
)
_STEPS = 17000
_BATCH_CHARACTERS = 9000
_RATE, _WEIGHT_DECAY, _DROPOUT = 3e-3, 0.05, 0.15
_LOSS = Loss(adversarial=0.1)
_CHECKPOINTS = 5


def train(
    mixture: Mixture, lexicon: Lexicon, steps: int, checkpoint: Callable[[int, Weights], None]
) -> None:
    network = Network(SETTINGS, lexicon)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    for step, rate in zip(range(1, steps + 1), warmup_linear(_RATE, steps), strict=False):
        batch = mixture.batch(_BATCH_CHARACTERS)
        texts, labels = [each.text for each in batch], [each.labels for each in batch]
        network.train().loss(texts, labels, _LOSS, dropout=_DROPOUT).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
        optimizer.zero_grad()
        if (steps - step) % max(steps // _CHECKPOINTS, 1) == 0:
            checkpoint(step, network.to_weights(torch.float16))


def bundle(
    steps: int = _STEPS, seed: int = 0, output: Path = BUNDLED_WEIGHTS, bioadi: bool = True
) -> None:
    """Train on one core. Checkpoints go to training/, and only the last one to `output`."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    started, random = time.monotonic(), Random(seed)
    documents, (abstracts, held_out) = sources.documents(), sources.abstracts()
    abstracts = abstracts if bioadi else []
    learnt = [each for each in documents if not each.is_for_choosing]
    material = prepare(learnt, abstracts, sources.listed_pairs(), random)
    choosing = Choosing([each for each in documents if each.is_for_choosing], held_out)

    def checkpoint(step: int, weights: Weights) -> None:
        path = output if step == steps else Path("training/bundle-checkpoint.safetensors")
        with atomic_write(path, binary=True) as stream:
            stream.write(weights.to_bytes())
        print(f"Step {step} of {steps}, {(time.monotonic() - started) / 60:.1f} minutes")
        print(choosing.describe(Runtime(weights)), flush=True)

    train(Mixture(material, abstracts, random), material.lexicon, steps, checkpoint)
