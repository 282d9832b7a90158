"""A BERT encoder's matrix products in float32, in about half the time on an AMD processor."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn


def _product(left: Tensor, right: Tensor) -> Tensor:
    # NumPy's OpenBLAS has kernels for these processors, and torch's MKL has not.
    return torch.from_numpy(np.matmul(left.detach().numpy(), right.detach().numpy()))


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, weight: Tensor, bias: Tensor, rows: Tensor) -> Tensor:
        context.save_for_backward(weight, rows)
        return _product(rows, weight.T).add_(bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        (weight, rows), gradient = context.saved_tensors, gradients[0].contiguous()
        return _product(gradient.T, rows), gradient.sum(0), _product(gradient, weight)


def speed_up_products(transformer: Any) -> None:
    """Also passes over padding, to which nothing attends."""
    real = torch.empty(0)

    def note_padding(_: nn.Module, __: tuple, inputs: dict[str, Tensor]) -> None:
        nonlocal real
        real = inputs["attention_mask"].flatten().nonzero()[:, 0]

    def without_padding(step: Callable[[Tensor], Tensor], states: Tensor) -> Tensor:
        rows = states.flatten(0, 1)
        done = step(rows.index_select(0, real))
        return torch.zeros_like(rows).index_copy_(0, real, done).view_as(states)

    transformer.register_forward_pre_hook(note_padding, with_kwargs=True)
    for layer in transformer.encoder.layer:
        for name, module in layer.named_modules():
            if isinstance(module, nn.Linear):
                linear = partial(_Linear.apply, module.weight, module.bias)
                is_alone = name.startswith("attention")
                module.forward = partial(without_padding, linear) if is_alone else linear  # type: ignore[method-assign]
        layer.feed_forward_chunk = partial(without_padding, layer.feed_forward_chunk)
