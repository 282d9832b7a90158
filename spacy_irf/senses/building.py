"""Merge the acronyms of many documents into one glossary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.long_forms import sense_key, tidy_long_form

_ENDING = re.compile(r"['’]?s$")


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """One sense of one acronym."""

    short: str
    long: str
    # Mentions, definitions included.
    count: int
    # The ids of the documents that use this sense, in the order read.
    sources: tuple[str, ...]
    # The other spellings, commonest first.
    short_variants: tuple[str, ...] = ()
    long_variants: tuple[str, ...] = ()


def build_glossary(results: Iterable[tuple[Document, Sequence[Acronym]]]) -> list[GlossaryEntry]:
    """An entry for each sense, in alphabetical order, with an acronym's commonest sense first.

    Mentions without a long form are left out: nothing says which sense they have.
    """
    senses: defaultdict[tuple[str, str], _Sense] = defaultdict(_Sense)
    for document, acronyms in results:
        for acronym in acronyms:
            if acronym.long and (long := tidy_long_form(acronym.short, acronym.long)):
                senses[sense_of(acronym.short, long)].add(document, acronym, long)
    entries = [sense.to_entry() for sense in senses.values()]
    return sorted(entries, key=_listing_order)


def sense_of(short: str, long: str) -> tuple[str, str]:
    """Equal for the mentions that share a glossary entry."""
    return mention_key(_tidy_short(short)), sense_key(tidy_long_form(short, long))


def _tidy_short(short: str) -> str:
    return tidy_long_form("", short)


def _listing_order(entry: GlossaryEntry) -> tuple[str, str, int, str]:
    key = mention_key(entry.short)
    return key.casefold(), key, -entry.count, entry.long


@dataclass
class _Sense:
    shorts: Counter[str] = field(default_factory=Counter)
    longs: Counter[str] = field(default_factory=Counter)
    definitions: Counter[tuple[str, str]] = field(default_factory=Counter)
    sources: dict[str, None] = field(default_factory=dict)

    def add(self, document: Document, acronym: Acronym, long: str) -> None:
        short = _tidy_short(acronym.short)
        self.shorts[short] += 1
        self.longs[long] += 1
        self.definitions[short, long] += acronym.is_definition
        file = document.source_at(acronym.start_char)
        self.sources[document.id if file == document.source else file] = None

    def to_entry(self) -> GlossaryEntry:
        shorts = [short for short, _ in self.shorts.most_common()]
        # "CNN" heads the entry even where "CNNs" is commoner.
        short = next(each for each in shorts if not self._is_inflected(each))
        long = max(
            self.longs,
            # On a tie the capital is more likely that of a sentence than of a name.
            key=lambda each: (self.definitions[short, each], self.longs[each], each[0].islower()),
        )
        return GlossaryEntry(
            short=short,
            long=long,
            count=self.shorts.total(),
            sources=tuple(self.sources),
            short_variants=tuple(each for each in shorts if each != short),
            long_variants=tuple(each for each, _ in self.longs.most_common() if each != long),
        )

    def _is_inflected(self, short: str) -> bool:
        stem = _ENDING.sub("", short)
        return stem != short and stem in self.shorts
