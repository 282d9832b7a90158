"""Fitting the chooser's network. The likelihood that it maximises also calibrates it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch

from scripts.inventory.questions import Example
from spacy_irf.core.units import Array
from spacy_irf.senses.chooser import probabilities
from spacy_irf.senses.resolver import DEFAULT_THRESHOLD

_HIDDEN, _STEPS, _RATE, _PENALTY = 24, 400, 0.02, 4e-4


def fit(examples: Sequence[Example], seed: int) -> dict[str, Array]:
    torch.manual_seed(seed)
    evidence = torch.from_numpy(np.concatenate([each.evidence for each in examples]))
    right = torch.from_numpy(np.concatenate([each.right for each in examples]))
    owners = torch.arange(len(examples)).repeat_interleave(
        torch.tensor([len(each.right) for each in examples])
    )
    none_is_right = torch.tensor([float(not each.right.any()) for each in examples])
    shares = torch.tensor([float(each.weight) for each in examples])
    columns = evidence.shape[1]
    weights = {
        "hidden": torch.randn(columns, _HIDDEN) * 0.1,
        "bias": torch.zeros(_HIDDEN),
        "output": torch.randn(_HIDDEN) * 0.1,
        "direct": torch.zeros(columns),
    }
    optimizer = torch.optim.Adam([each.requires_grad_() for each in weights.values()], _RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.05, _STEPS)
    for _ in range(_STEPS):
        hidden = torch.tanh(evidence @ weights["hidden"] + weights["bias"])
        odds = (hidden @ weights["output"] + evidence @ weights["direct"]).clamp(-30, 30).exp()
        total = torch.ones(len(examples)).index_add(0, owners, odds)
        wanted = none_is_right.index_add(0, owners, odds * right)
        loss = (total / wanted).log() @ shares / shares.sum()
        penalty = sum(weights[name].square().sum() for name in ("hidden", "output", "direct"))
        (loss + _PENALTY * penalty).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return {name: each.detach().double().numpy().round(4) for name, each in weights.items()}


def describe_scores(examples: Sequence[Example], weights: Mapping[str, Array]) -> str:
    by_kind = defaultdict(list)
    for example in examples:
        chances = probabilities(example.evidence, weights)
        by_kind[example.kind].append((chances.max(), example.right[chances.argmax()]))
    lines = []
    for kind, outcomes in sorted(by_kind.items()):
        chances, right = np.array(outcomes).T
        answered = chances >= DEFAULT_THRESHOLD
        lines.append(
            f"{kind:22} {len(right):5} questions, {answered.mean():.0%} answered, "
            f"{right[answered].mean():.0%} right, {chances[answered].mean():.0%} claimed"
        )
    return "\n".join(lines)
