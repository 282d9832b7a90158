"""Questions with known answers for the chooser, asked of an inventory that has not seen them.

Cutting a definition out of its document makes an answer free. But texts define the rarer senses
and leave the usual ones undefined, so undefined acronyms count for more: those that the authors
list, and those in assets/labels/meanings.tsv, which are model-labelled.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

import numpy as np

from scripts.bundle.verdicts import labelled_meanings
from scripts.inventory.merging import Merger, context_of
from scripts.inventory.mining import Use
from scripts.inventory.passages import written_uses
from scripts.meanings import same_meaning
from spacy_irf.core.letters import mention_key
from spacy_irf.core.units import Array
from spacy_irf.senses.candidates import Candidate, Question, Setting
from spacy_irf.senses.evidence import describe
from spacy_irf.senses.inventory import lookup_key
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.senses.resolver import gather_candidates
from spacy_irf.senses.sense import Sense

_CUTS_A_SOURCE = 400
_GLOSSARY_WORDS = 150
# A cut is asked of a stretch of its document, which is quicker.
_STRETCH = 20_000
_MOST_GLOSSARY_QUESTIONS = 1200
Senses = tuple[Sense, ...]


class Example(NamedTuple):
    kind: str
    use: Use
    candidates: tuple[Candidate, ...]
    evidence: Array
    right: Array
    weight: float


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
    if len(use.document.text) <= size:
        return use.document.text, use.mentions
    start = max(use.mentions[0][0] - size // 2, 0)
    mentions = tuple((a - start, b - start) for a, b in use.mentions if 0 <= a - start < size)
    return use.document.text[start : start + size + 20], mentions or ((0, 0),)


class Examiner:
    def __init__(self, merger: Merger, uses: Sequence[Use], random: Random) -> None:
        self._merger, self._uses, self._random = merger, uses, random
        self._setting = lru_cache(8)(lambda text: Setting(text, merger.background))
        self._away = cache(self._senses_without_source)
        self._learnt = cache(self._learn)

    def _senses_without_source(self, key: str, source: str) -> tuple[Sense, ...]:
        """So the inventory meets that source as it will a new field."""
        return self._merger.senses(key, lambda each: each.source != source)

    def _ask(
        self, kind: str, use: Use, weight: float, size: int, known: Senses, own: Senses = ()
    ) -> Iterator[Example]:
        text, mentions = _stretch(use, size)
        setting = self._setting(text)
        if candidates := gather_candidates(setting, use.short, own, known):
            evidence = describe(Question(text, use.short, mentions, candidates, setting))
            right = np.array([same_meaning(each.long, use.long or "") for each in candidates])
            yield Example(kind, use, candidates, evidence, right, weight)

    def _at_home_and_away(self, kind: str, use: Use, weight: float, size: int) -> Iterator[Example]:
        key, document = lookup_key(use.short), use.document
        home = self._merger.senses(key, lambda each: each.id != document.id)
        away = self._away(key, document.source)
        yield from self._ask(kind, use, weight, size, home)
        yield from self._ask(f"{kind}, new field", use, weight * 0.7, size, away)
        if self._random.random() < 0.3:
            # As short as a query or a ticket.
            known, size = self._random.choice([home, away]), self._random.choice([80, 200, 800])
            yield from self._ask(f"{kind}, short", use, weight, size, known)

    def _learn(self, uses: tuple[Use, ...]) -> Sense:
        context = context_of(uses, self._merger.background, _GLOSSARY_WORDS)
        return Sense(uses[0].short, uses[0].long or "", len(uses), context)

    def _own_glossary(self, use: Use) -> list[tuple[Use, ...]]:
        """The uses of each sense that a user would learn from the rest of this source."""
        groups = defaultdict(list)
        for other in self._merger.claims[lookup_key(use.short)].uses:
            if (
                other.document.source == use.document.source
                and other.document.id != use.document.id
            ):
                groups[sense_key(other.long or "")].append(other)
        return list(map(tuple, groups.values()))

    def _from_glossaries(self, use: Use, groups: list[tuple[Use, ...]]) -> Iterator[Example]:
        own, cut = tuple(map(self._learnt, groups)), without_definitions(use)
        size = self._random.choices([_STRETCH, 200], [5, 1])[0]
        yield from self._ask("glossary", cut, 0.4, size, (), own)
        if self._random.random() < 0.4:
            # A list that a person wrote has a few senses and no evidence.
            right = [each for each in own if same_meaning(each.long, use.long or "")]
            few = {*right[:1], *self._random.sample(own, 2)}
            plain = tuple(Sense(each.short, each.long) for each in own if each in few)
            known = self._away(lookup_key(use.short), use.document.source)
            yield from self._ask("plain glossary", cut, 0.3, size, known, plain)

    def _glossary_examples(self, uses: list[Use]) -> Iterator[Example]:
        for use in uses:
            groups = self._own_glossary(use)
            right = {same_meaning(each[0].long or "", use.long or "") for each in groups}
            # A user's glossary usually has the sense.
            if (
                len(groups) > 1
                and False in right
                and (True in right or self._random.random() < 0.1)
            ):
                yield from self._from_glossaries(use, groups)

    def _written_examples(self) -> Iterator[Example]:
        """A writer recalls the acronyms that the list's writer did, so some lose their sense."""
        for use in written_uses():
            known, size = self._away(lookup_key(use.short), ""), len(use.document.text)
            others = tuple(each for each in known if not same_meaning(each.long, use.long or ""))
            yield from self._ask("written", use, 1.5, size, known)
            yield from self._ask("written, short", use, 0.5, 100, known)
            if len(others) < len(known) and not any(
                each.rank == 1 for each in known if each not in others
            ):
                yield from self._ask("written, unlisted", use, 0.4, size, others)

    def examples(self) -> Iterator[Example]:
        yield from self._written_examples()
        meanings, defined = labelled_meanings(), defaultdict(list)
        for use in self._uses:
            label = use.document.source, use.document.id, mention_key(use.short)
            whole = len(use.document.text)
            if use.long and use.definitions:
                defined[use.document.source].append(use)
            elif use.long and use.mentions:
                yield from self._at_home_and_away("listed", use, 0.5, whole)
            elif use.mentions and label in meanings:
                labelled = replace(use, long=meanings[label])
                yield from self._at_home_and_away("undefined", labelled, 1, whole)
        for uses in defined.values():
            self._random.shuffle(uses)
            for use in uses[:_CUTS_A_SOURCE]:
                yield from self._at_home_and_away("cut", without_definitions(use), 0.2, _STRETCH)
            most = min(len(uses) // 6, _MOST_GLOSSARY_QUESTIONS)
            yield from islice(self._glossary_examples(uses), most)
