"""Batches large enough to keep the network busy, and small enough to keep memory flat."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

BATCH_CHARACTERS = 100_000
BATCH_TEXTS = 256

Item = TypeVar("Item")


def in_batches(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Group texts in order. One that is longer than a batch stays whole."""
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += size_of(item)
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_TEXTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
