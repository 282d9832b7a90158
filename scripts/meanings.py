"""Scoring what a system takes each acronym to mean in a document, wherever it learnt that."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

from spacy_irf.pipeline.scoring import Counts, Pair

_SMALL_WORDS = frozenset({"the", "of", "and", "for"})
_STEM_LETTERS, _MIN_SIMILARITY = 4, 0.9


def acronym_key(short: str) -> str:
    """Without case, dots, spaces or a plural s."""
    letters = re.sub(r"[.\s]", "", short)
    is_plural = len(letters) > 2 and letters.endswith("s") and not letters.islower()
    return (letters[:-1] if is_plural else letters).lower()


def _words(long: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", long.lower()) if word not in _SMALL_WORDS]


def same_meaning(one: str, other: str) -> bool:
    first, second = _words(one), _words(other)
    if [word[:_STEM_LETTERS] for word in first] == [word[:_STEM_LETTERS] for word in second]:
        return True
    return SequenceMatcher(None, " ".join(first), " ".join(second)).ratio() >= _MIN_SIMILARITY


def _by_key(pairs: Iterable[tuple[str, str | None]]) -> dict[str, list[str]]:
    long_forms = defaultdict(list)
    for short, long in pairs:
        if long:
            long_forms[acronym_key(short)].append(long)
    return long_forms


def answers(mentions: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """For each key, the long form that most of one document's mentions get."""
    return {key: Counter(longs).most_common(1)[0][0] for key, longs in _by_key(mentions).items()}


def score_every_acronym(gold: Iterable[Pair], given: dict[str, str]) -> Counts:
    """Against a full list, so an answer for an acronym that is not in it is wrong."""
    wanted = _by_key(gold)
    right = sum(
        any(same_meaning(answer, long) for long in wanted.get(key, ()))
        for key, answer in given.items()
    )
    return Counts(right, len(given), len(wanted))


def score_listed(text: str, listed: Iterable[Pair], given: dict[str, str]) -> Counts:
    """Against an incomplete list, of which only the acronyms that stand in the text count.

    The share that is right is the result's recall.
    """
    gold = [pair for pair in listed if _stands_in(pair[0], text)]
    keys = {acronym_key(short) for short, _ in gold}
    return score_every_acronym(gold, {key: given[key] for key in keys & given.keys()})


def _stands_in(word: str, text: str) -> bool:
    # A plural counts. The look-behind comes last, so that the search can skip to the word.
    escaped = re.escape(word)
    return bool(re.search(rf"{escaped}(?<!\w{escaped})s?(?!\w)", text))
