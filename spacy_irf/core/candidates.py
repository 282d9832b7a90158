"""The few spans of each window that the letter taggers judge whole."""

import re
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from spacy_irf.core.neighbourhood import Neighbourhoods
from spacy_irf.core.pair_features import MAX_CHARS, PAIR_FEATURES, pair_features
from spacy_irf.core.units import Array

# Stands for minus infinity, which would turn masked gradients into NaN.
IMPOSSIBLE = -1e4
# Candidates whose logit is this far behind the best are not worth aligning.
HOPELESS = 4.0
MAX_DISTANCE = 24
LETTER_ROWS = 251
_LOCANT = re.compile(r"[A-Z]?(\d)[\d,′'’]*[-‐]")
_SETTLED = 0.95


@cache
def _span_slots(gamma: int) -> Array:
    """(spans, 2): every first and last slot that lie on one side of the acronym."""
    left = np.stack(np.triu_indices(gamma), axis=1)
    return np.concatenate([left, left + gamma + 1])


def distance_rows(gamma: int) -> Array:
    return np.arange(-gamma, gamma + 1).clip(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE


def propose_long_forms(
    logits: Array, count: int, margin: float, blocks: Array | None = None, every_rank: bool = False
) -> tuple[Array, Array]:
    """(k, count, 2) slots, best first, and which of them deserve a closer look.

    `logits` are (k, slots, 2), for starts and ends. The middle slot means "no long form".
    """
    gamma = logits.shape[1] // 2
    spans = _span_slots(gamma)
    firsts, lasts = spans.T
    totals = logits[:, :, 0].take(firsts, axis=1) + logits[:, :, 1].take(lasts, axis=1)
    if blocks is not None:
        totals[blocks.take(firsts, axis=1) != blocks.take(lasts, axis=1)] = 2 * IMPOSSIBLE
    count, owners = min(count, len(spans)), np.arange(len(logits))
    chosen, kept = np.zeros((len(logits), count), np.int64), np.zeros((len(logits), count), bool)
    floor = np.maximum(totals.max(1), logits[:, gamma].sum(1)) - margin
    for rank in range(count):
        chosen[:, rank] = places = totals.argmax(1)
        kept[:, rank] = is_close = totals[owners, places] > floor
        totals[owners, places] = -np.inf
        if not (every_rank or is_close.any()):
            break
    return spans[chosen], kept


@lru_cache(2**15)
def _remembered(short: str, long: str) -> Array:
    return np.array(pair_features(short, long), np.float32)


def describe_candidates(windows: Neighbourhoods, owners: Array, slots: Array) -> Array:
    """(n, PAIR_FEATURES), for n windows' numbers and (n, 2) slots in them."""
    longs = windows.passage.texts(*windows.positions[owners[:, None], slots].T)
    pairs = np.zeros((len(owners), PAIR_FEATURES), np.float32)
    for row, (owner, long) in enumerate(zip(owners.tolist(), longs, strict=True)):
        pairs[row] = _remembered(windows.shorts[owner][:MAX_CHARS], long[:MAX_CHARS])
    return pairs


def pool_locants(windows: Neighbourhoods, slots: Array, chances: Array) -> None:
    """Give the chance of "methyladenosine" to "N6-methyladenosine", where the acronym has the 6."""
    for owner in np.flatnonzero(chances.max(1) < _SETTLED).tolist():
        short = windows.shorts[owner]
        if not any(map(str.isdigit, short)):
            continue
        ranks = np.flatnonzero(chances[owner])
        longs = windows.passage.texts(*windows.positions[owner, slots[owner, ranks]].T)
        for (whole, long), (cut, rest) in permutations(zip(ranks, longs, strict=True), 2):
            locant = _LOCANT.match(long)
            if locant and locant[1] in short and long[locant.end() :] == rest:
                chances[owner, [whole, cut]] = chances[owner, [whole, cut]].sum(), 0
