"""The words that a corpus has around each sense, in bounded memory."""

import heapq
import math
import sys
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Set

# For one sense, and for all together: while reading, and in the finished glossary.
_HELD, _ALL_HELD = 600, 2_000_000
_KEPT, _ALL_KEPT = 150, 1_000_000
_VOCABULARY = 200_000


class WordCounts:
    """Where room is short, a sense's share of it grows with the documents that define it."""

    def __init__(self) -> None:
        self.documents: Counter[Hashable] = Counter()
        self._contexts: dict[Hashable, Counter[str]] = {}
        self._size = 0
        self._corpus: Counter[str] = Counter()
        self._corpus_documents = 0

    def add_document(self, words_by_sense: dict[Hashable, Set[str]]) -> None:
        if not words_by_sense:
            return
        self._corpus_documents += 1
        self._corpus.update(map(sys.intern, set().union(*words_by_sense.values())))
        if len(self._corpus) > _VOCABULARY:
            rarest = sorted(self._corpus.values())[len(self._corpus) // 2]
            self._corpus = Counter({word: n for word, n in self._corpus.items() if n > rarest})
        for sense, words in words_by_sense.items():
            self.documents[sense] += 1
            context = self._contexts.setdefault(sense, Counter())
            self._size -= len(context)
            context.update(map(sys.intern, words))
            self._size += len(context)
            if len(context) > 2 * _HELD:
                self._prune(sense, _HELD)
        if self._size > _ALL_HELD:
            self._fit(self._contexts, _HELD, _ALL_HELD // 2)

    def forget(self, sense: Hashable) -> None:
        self.documents.pop(sense, None)
        self._size -= len(self._contexts.pop(sense, ()))

    def finish(self, ambiguous: Set[Hashable]) -> dict[Hashable, Counter[str]]:
        """The senses that have rivals are served first, since only they need evidence."""
        rivalled = [sense for sense in self._contexts if sense in ambiguous]
        left = _ALL_KEPT - self._fit(rivalled, _KEPT, _ALL_KEPT)
        self._fit([sense for sense in self._contexts if sense not in ambiguous], _KEPT, left)
        return self._contexts

    def _fit(self, senses: Collection[Hashable], most: int, budget: int) -> int:
        def sizes(room_a_document: float) -> Iterable[int]:
            for sense in senses:
                room = int(room_a_document * self.documents[sense])
                yield min(room, most, len(self._contexts[sense]))

        room_a_document = float(most)
        while (total := sum(sizes(room_a_document))) > budget:
            room_a_document *= 0.7
        for sense, size in zip(senses, list(sizes(room_a_document)), strict=True):
            self._prune(sense, size)
        return total

    def _prune(self, sense: Hashable, size: int) -> None:
        context = self._contexts[sense]
        if len(context) <= size:
            return

        def dullness(word: str) -> tuple[float, str]:
            # A word of every document says nothing, and one of a single document will not recur.
            spread = max(self._corpus[word], context[word])
            rarity = math.log((self._corpus_documents + 1) / spread)
            return -context[word] * rarity * spread / (spread + 1), word

        kept = heapq.nsmallest(size, context, key=dullness)
        self._contexts[sense] = Counter({word: context[word] for word in kept})
        self._size -= len(context) - len(kept)
