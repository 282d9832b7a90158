"""Merge the acronyms of many documents into one glossary."""

import heapq
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.usage import Usage, Witness, usages_in
from spacy_irf.senses.usage import sense_of as sense_of
from spacy_irf.senses.word_counts import WordCounts

_ENDING = re.compile(r"['’]?s$")
_MAX_SPELLINGS = 100
# For the ids of all senses' sources together.
_SOURCE_CHARACTERS = 6_000_000


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """One sense of one acronym."""

    short: str
    long: str
    # Mentions, definitions included.
    count: int
    # The ids of the documents that use this sense, in the order read. Of very many, the first.
    sources: tuple[str, ...]
    # The other spellings, commonest first.
    short_variants: tuple[str, ...] = ()
    long_variants: tuple[str, ...] = ()
    # How many documents use it.
    documents: int = field(default=0, compare=False)
    # The `link_score`, the sentence and the `source` of its most trusted mention.
    confidence: float = field(default=1.0, compare=False)
    example: str = field(default="", compare=False)
    source: str = field(default="definition", compare=False)
    # How many documents define it, and for each telling word how many of those have it nearby.
    defined_in: int = field(default=0, compare=False)
    context: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "documents", max(self.documents, len(self.sources)))


def build_glossary(
    results: Iterable[tuple[Document, Sequence[Acronym]]], *, max_senses: int | None = None
) -> list[GlossaryEntry]:
    """An entry for each sense, in alphabetical order, with an acronym's commonest sense first.

    Mentions without a long form are left out: nothing says which sense they have.
    """
    builder = GlossaryBuilder(max_senses)
    for document, acronyms in results:
        builder.add(usages_in(document, acronyms))
    return builder.finish()


class GlossaryBuilder:
    """With `max_senses`, its memory is bounded however many documents it is given."""

    def __init__(self, max_senses: int | None = None) -> None:
        if max_senses is not None and max_senses < 1:
            raise ValueError(f"max_senses must be at least 1, not {max_senses}")
        self._max_senses = max_senses
        self._senses: dict[tuple[str, str], _Sense] = {}
        self._words = WordCounts()
        self._has_dropped_senses = False
        self._sources_a_sense = _SOURCE_CHARACTERS
        self._source_characters = 0

    def add(self, usages: Sequence[Usage]) -> None:
        for usage in usages:
            sense = self._senses.get(usage.key) or _Sense(usage.witness)
            self._senses[usage.key] = sense
            sense.add(usage)
            self._list_sources(sense, usage.sources)
        self._words.add_document(
            {each.key: each.words for each in usages if each.words is not None}
        )
        # The slack gives a new sense time to be met again.
        if self._max_senses and len(self._senses) > self._max_senses * 1.5:
            self._drop_rarest(self._max_senses)
        if self._source_characters > _SOURCE_CHARACTERS and self._sources_a_sense > 1:
            self._shorten_sources()

    def finish(self) -> list[GlossaryEntry]:
        if self._max_senses and len(self._senses) > self._max_senses:
            self._drop_rarest(self._max_senses)
        if self._has_dropped_senses:
            limit = f"the limit of {self._max_senses:,} senses"
            warnings.warn(f"the rarest senses are left out, to keep to {limit}", stacklevel=3)
        rivals = Counter(short for short, _ in self._senses)
        contexts = self._words.finish({key for key in self._senses if rivals[key[0]] > 1})
        entries = [
            (sense.to_entry(self._words.documents[key], contexts.get(key, {})), sense.guesses)
            for key, sense in self._senses.items()
        ]
        return [entry for entry, _ in sorted(entries, key=lambda each: _listing_order(*each))]

    def _list_sources(self, sense: "_Sense", sources: Iterable[str]) -> None:
        for source in sources:
            if source not in sense.sources:
                sense.documents += 1
                if len(sense.sources) < self._sources_a_sense:
                    sense.sources[source] = None
                    self._source_characters += _listed_length([source])

    def _drop_rarest(self, keep: int) -> None:
        """Of those as rare, the oldest go: they have had the longest to recur."""

        def support(key: tuple[str, str]) -> tuple[int, int]:
            sense = self._senses[key]
            return self._words.documents[key], sense.count - sense.guesses

        for key in heapq.nsmallest(len(self._senses) - keep, self._senses, key=support):
            self._source_characters -= _listed_length(self._senses.pop(key).sources)
            self._words.forget(key)
        self._has_dropped_senses = True

    def _shorten_sources(self) -> None:
        senses = self._senses.values()
        self._sources_a_sense = max(len(sense.sources) for sense in senses)
        while self._source_characters > _SOURCE_CHARACTERS and self._sources_a_sense > 1:
            self._sources_a_sense //= 2
            for sense in senses:
                sense.sources = dict.fromkeys(islice(sense.sources, self._sources_a_sense))
            self._source_characters = sum(_listed_length(sense.sources) for sense in senses)


def _listed_length(sources: Iterable[str]) -> int:
    return sum(len(each) + len('"", ') for each in sources)


def _listing_order(entry: GlossaryEntry, guesses: int) -> tuple[str, str, int, int, str]:
    key = mention_key(entry.short)
    return key.casefold(), key, guesses - entry.count, -entry.count, entry.long


@dataclass(slots=True)
class _Sense:
    witness: Witness
    count: int = 0
    guesses: int = 0
    documents: int = 0
    mentions: Counter[tuple[str, str]] = field(default_factory=Counter)
    definitions: Counter[tuple[str, str]] = field(default_factory=Counter)
    sources: dict[str, None] = field(default_factory=dict)

    def add(self, usage: Usage) -> None:
        self.count += usage.mentions.total()
        self.guesses += usage.guesses
        self.witness = max(self.witness, usage.witness, key=lambda each: each.strength)
        for spelling, count in usage.mentions.items():
            if spelling in self.mentions or len(self.mentions) < _MAX_SPELLINGS:
                self.mentions[spelling] += count
                self.definitions[spelling] += usage.definitions[spelling]

    def to_entry(self, defined_in: int, context: Mapping[str, int]) -> GlossaryEntry:
        shorts: Counter[str] = Counter()
        longs: Counter[str] = Counter()
        for (short, long), count in self.mentions.items():
            shorts[short] += count
            longs[long] += count
        ranked = [short for short, _ in shorts.most_common()]
        # "CNN" heads the entry even where "CNNs" is commoner.
        short = next(each for each in ranked if not _is_inflected(each, shorts))
        long = max(
            longs,
            # On a tie the capital is more likely that of a sentence than of a name.
            key=lambda each: (self.definitions[short, each], longs[each], each[0].islower()),
        )
        return GlossaryEntry(
            short=short,
            long=long,
            count=self.count,
            sources=tuple(self.sources),
            short_variants=tuple(each for each in ranked if each != short),
            long_variants=tuple(each for each, _ in longs.most_common() if each != long),
            documents=self.documents,
            defined_in=defined_in,
            context=dict(sorted(context.items(), key=lambda each: (-each[1], each[0]))),
            **self.witness._asdict(),
        )


def _is_inflected(short: str, spellings: Counter[str]) -> bool:
    stem = _ENDING.sub("", short)
    return stem != short and stem in spellings
