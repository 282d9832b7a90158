"""Questions with known answers for the chooser, asked of an inventory that has not seen them.

Cutting a definition out of its document makes an answer free. But texts define the rarer senses
and leave the usual ones undefined, so undefined acronyms count for more: those that the authors
list, and those in assets/labels/meanings.tsv, which are model-labelled.
"""

import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.meanings import same_meaning
from scripts.bundle.open_text import OpenDocument
from scripts.bundle.verdicts import labelled_meanings
from scripts.inventory.merging import Merger, context_of
from scripts.inventory.mining import Use
from spacy_irf.core.letters import mention_key
from spacy_irf.core.units import Array
from spacy_irf.senses.candidates import Question, Setting
from spacy_irf.senses.evidence import describe
from spacy_irf.senses.inventory import lookup_key
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.senses.resolver import gather_candidates
from spacy_irf.senses.sense import Sense

_CUTS_A_SOURCE = 800
_GLOSSARY_WORDS = 150
# Questions are asked of a stretch of a long document, which is quicker.
_STRETCH = 60_000


class Example(NamedTuple):
    kind: str
    document: OpenDocument
    evidence: Array
    right: Array
    weight: float


def is_asked(document: OpenDocument) -> bool:
    return document.is_for_choosing or zlib.crc32(document.id.encode()) // 60 % 4 == 0


def without_definitions(use: Use) -> Use:
    """The document with each definition reduced to its acronym."""
    text = use.document.text
    cuts = []
    for long, short in use.definitions:
        start, end = (long[0], short[0]) if long < short else (short[1], long[1])
        closing = short[1] if long < short else long[1]
        cuts += [(start, end), (closing, closing + text.startswith((")", "）"), closing))]
    cuts = sorted(set(cuts))
    ends, removed = [end for _, end in cuts], [0, *accumulate(end - start for start, end in cuts)]
    kept = zip([0, *ends], [*(start for start, _ in cuts), len(text)], strict=True)
    shifts = (removed[bisect_right(ends, start)] for start, _ in use.mentions)
    mentions = tuple((a - by, b - by) for (a, b), by in zip(use.mentions, shifts, strict=True))
    document = replace(use.document, text="".join(text[start:end] for start, end in kept))
    return Use(document, use.short, mentions, use.long, ())


def _stretch(use: Use, size: int) -> tuple[str, tuple[tuple[int, int], ...]]:
    start = max(use.mentions[0][0] - size // 2, 0)
    mentions = tuple((a - start, b - start) for a, b in use.mentions if 0 <= a - start < size)
    return use.document.text[start : start + size + 20], mentions or ((0, 0),)


class Examiner:
    def __init__(self, merger: Merger, uses: Sequence[Use], random: Random) -> None:
        self._merger, self._uses, self._random = merger, uses, random
        self._senses = cache(self._senses_without)

    def _senses_without(self, key: str, source: str | None) -> tuple[Sense, ...]:
        """Without a whole source, the inventory meets it as it will a new field."""
        return self._merger.senses(key, lambda each: not is_asked(each) and each.source != source)

    def _ask(
        self,
        kind: str,
        use: Use,
        weight: float,
        known: tuple[Sense, ...],
        own: Sequence[Sense] = (),
    ) -> Iterator[Example]:
        # Some questions are as short as a query.
        size = self._random.choices([_STRETCH, 6000, 200], [7, 2, 1])[0]
        text, mentions = _stretch(use, size)
        setting = Setting(text, self._merger.background)
        if candidates := gather_candidates(setting, use.short, own, known):
            evidence = describe(Question(text, use.short, mentions, candidates, setting))
            right = np.array([same_meaning(each.long, use.long or "") for each in candidates])
            yield Example(kind, use.document, evidence, right, weight)

    def _at_home_and_away(self, kind: str, use: Use, weight: float) -> Iterator[Example]:
        key = lookup_key(use.short)
        yield from self._ask(kind, use, weight, self._senses(key, None))
        yield from self._ask(
            f"{kind}, new field", use, weight, self._senses(key, use.document.source)
        )

    def _own_glossary(self, use: Use) -> list[Sense]:
        """What a user would learn from the rest of this source."""
        groups = defaultdict(list)
        for other in self._merger.claims[lookup_key(use.short)].uses:
            if other.document.source == use.document.source and not is_asked(other.document):
                groups[sense_key(other.long or "")].append(other)
        background = self._merger.background
        return [
            Sense(
                use.short, own[0].long or "", len(own), context_of(own, background, _GLOSSARY_WORDS)
            )
            for own in groups.values()
        ]

    def _from_glossaries(self, use: Use) -> Iterator[Example]:
        own = self._own_glossary(use)
        right = [each for each in own if same_meaning(each.long, use.long or "")]
        if len(own) > len(right) and (right or self._random.random() < 0.15):
            yield from self._ask("glossary", use, 0.5, (), own)
            # A list that a person wrote has a few senses and no evidence.
            few = {*right[:1], *self._random.sample(own, 2 if len(own) > 1 else 1)}
            plain = [Sense(each.short, each.long) for each in own if each in few]
            known = self._senses(lookup_key(use.short), use.document.source)
            yield from self._ask("plain glossary", use, 0.3, known, plain)

    def examples(self) -> Iterator[Example]:
        meanings, defined = labelled_meanings(), defaultdict(list)
        for use in self._uses:
            label = use.document.source, use.document.id, mention_key(use.short)
            if not is_asked(use.document):
                continue
            if use.long and use.definitions:
                defined[use.document.source].append(use)
            elif label in meanings:
                yield from self._at_home_and_away(
                    "undefined", replace(use, long=meanings[label]), 1
                )
            elif use.long:
                yield from self._at_home_and_away("listed", use, 0.6)
        for uses in defined.values():
            for use in self._random.sample(uses, min(len(uses), _CUTS_A_SOURCE)):
                cut = without_definitions(use)
                yield from self._at_home_and_away("cut", cut, 0.15)
                yield from self._from_glossaries(cut)
