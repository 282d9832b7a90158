"""Losses over classes, and over independent yes-or-no decisions."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Loss:
    """alpha * CE + beta * DCE (In-trust; Huang et al. 2021). The default is cross-entropy."""

    alpha: float = 1.0
    beta: float = 0.0
    delta: float = 0.5
    # The length of the adversary's step, as a share of the length of a batch's embeddings.
    adversarial: float = 0.0

    def __post_init__(self) -> None:
        if not 0 <= self.adversarial <= 1:
            raise ValueError(f"adversarial must lie between 0 and 1, not {self.adversarial}")

    def with_adversary(self, loss_of: Callable[[Tensor], Tensor], embedded: Tensor) -> Tensor:
        """The mean loss as embedded and after a step uphill (Miyato et al. 2017)."""
        plain = loss_of(embedded)
        if not self.adversarial:
            return plain
        (slope,) = torch.autograd.grad(plain, embedded, retain_graph=True)
        uphill = functional.normalize(slope.float().flatten(), dim=0).view_as(slope)
        return (
            plain + loss_of(embedded + self.adversarial * embedded.detach().norm() * uphill)
        ) / 2

    def resting_chance(self) -> float:
        """The best answer to a certain "no". Above 0 when beta is negative, as in smoothing."""
        chances = torch.arange(50) / 100
        return float(chances[self.binary(chances.logit(1e-6), torch.zeros(50)).argmin()])

    def categorical(self, logits: Tensor, targets: Tensor) -> Tensor:
        """(n, classes) logits and (n,) class numbers to (n,) losses."""
        logits = logits.float()
        loss = self.alpha * functional.cross_entropy(logits, targets, reduction="none")
        if self.beta:
            predicted = logits.softmax(-1)
            labels = functional.one_hot(targets, logits.shape[-1])
            trusted = self.delta * predicted + (1 - self.delta) * labels
            loss = loss - self.beta * (predicted * trusted.clamp_min(1e-7).log()).sum(-1)
        return loss

    def binary(self, logits: Tensor, targets: Tensor) -> Tensor:
        """Logits and 0/1 targets of one shape to losses of that shape."""
        if not self.beta:
            return self.alpha * functional.binary_cross_entropy_with_logits(
                logits.float(), targets.float(), reduction="none"
            )
        classes = torch.stack([torch.zeros_like(logits), logits], dim=-1).reshape(-1, 2)
        return self.categorical(classes, targets.long().reshape(-1)).reshape(logits.shape)
