"""Training the bundled models.

The loop feeds texts straight to the network, since generated data is new at every step and
would otherwise have to be tokenized and wrapped in Examples first.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

import torch

from scripts.bundle.mixture import Mixture
from scripts.bundle.sources import Labelled, labelled_corpora, plain_paragraphs
from spacy_irf.core.bundled import BUNDLED_FOLDER, BUNDLED_NAMES
from spacy_irf.core.linking import link_mentions
from spacy_irf.core.settings import Decoding, Settings
from spacy_irf.files import atomic_write
from spacy_irf.network.losses import Loss
from spacy_irf.network.network import Network
from spacy_irf.pipeline.annotations import labels_of
from spacy_irf.pipeline.registry import warmup_linear
from spacy_irf.pipeline.scoring import Counts, Tally, gold_pairs, linked_pairs

_SETTINGS = Settings(
    width=64, word_rows=24576, gamma=28, lone_long_forms=False, skip_plain_text=True
)
_STEPS = {"default": 10500, "open": 9000}
_BATCH_CHARACTERS = 9000
_RATE, _WEIGHT_DECAY, _DROPOUT = 3e-3, 0.05, 0.15
_REPORTS = 4


def describe_scores(network: Network, corpora: dict[str, Labelled]) -> str:
    """On the slices kept for choosing, against the corpora's unrepaired labels."""
    lines = []
    for name, corpus in corpora.items():
        tally, pairs = Tally(), Counts()
        predictions = network.predict([each.text for each in corpus.choose], Decoding())
        for gold, prediction in zip(corpus.choose, predictions, strict=True):
            found = labels_of(link_mentions(gold.text, prediction.acronyms, {}))
            tally.add(gold.labels, found)
            pairs.add(gold_pairs(gold), linked_pairs(gold.text, found))
        lines.append(
            f"  {name:20} macro F1 {100 * tally.scores()['macro']['f']:.1f}  pairs "
            f"P {100 * pairs.precision:.1f} R {100 * pairs.recall:.1f} F1 {100 * pairs.f1:.1f}"
        )
    return "\n".join(lines)


def train_model(model: str, steps: int, seed: int, folder: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    started = time.monotonic()
    corpora = labelled_corpora(model)
    mixture = Mixture(corpora, plain_paragraphs(model), Random(seed))
    network = Network(_SETTINGS)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    for step, rate in zip(range(1, steps + 1), warmup_linear(_RATE, steps), strict=False):
        if step == steps // 2:
            mixture.self_label(network)
            mixture.favour_clean_sources()
        batch = mixture.batch(_BATCH_CHARACTERS)
        texts, labels = [each.text for each in batch], [each.labels for each in batch]
        network.train().loss(texts, labels, Loss(), dropout=_DROPOUT).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.param_groups[0]["lr"] = rate
        optimizer.step()
        optimizer.zero_grad()
        if (steps - step) % max(steps // _REPORTS, 1) == 0:
            minutes = (time.monotonic() - started) / 60
            scores = describe_scores(network, corpora)
            print(f"{model}: step {step} of {steps}, {minutes:.1f} minutes\n{scores}", flush=True)
    with atomic_write(folder / f"{model}.safetensors", binary=True) as stream:
        stream.write(network.to_weights(torch.float16).to_bytes())


def bundle(
    model: str = "both", steps: int = 0, seed: int = 0, folder: Path = BUNDLED_FOLDER
) -> None:
    """Train the models side by side, one process each. They share no weights and no labels."""
    names = BUNDLED_NAMES if model == "both" else (model,)
    with ProcessPoolExecutor(len(names), get_context("spawn")) as pool:
        runs = [pool.submit(train_model, n, steps or _STEPS[n], seed, folder) for n in names]
        for run in runs:
            run.result()
