"""Passages of real documents, labelled by their authors, by rules and by our verdicts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from scripts.bundle.definition_rules import (
    BRACKETED,
    Link,
    could_define,
    may_be_defined,
    spells_last_word,
)
from scripts.bundle.evidence import Evidence, pairs_of
from scripts.bundle.open_text import OpenDocument
from scripts.bundle.rules import CANDIDATE, ROMAN, Rules, Verdict, overlaps
from scripts.bundle.verdicts import Site
from spacy_irf.core.letters import singular
from spacy_irf.records import Extent, LabelledText, Labels

Anchor = tuple[OpenDocument, int]

_SENTENCE_START = re.compile(r"(?<=[.!?]) +(?=[A-ZÀ-ÝА-Я가-힣])|(?<=。) *|\n+")
_BREAK = re.compile(r"\s|(?<=[、，。])")
# Rules read this much beyond a passage, so that its edges do not mislead them.
_MARGIN = 120
_REPEATS = 5
_NOTABLE = re.compile(r"[A-ZА-Я][A-ZА-Я\d]|[a-z][A-Z]")
_TRUSTED_PAIR = 3
# Here an unknown word in capitals is nearly always an acronym. Elsewhere only a verdict can say.
_FEW_CODES = ("arxiv", "craft", "govuk", "pmc-trials", "us-crs-gao")


@dataclass
class _Known:
    """What a whole document says."""

    links: dict[Extent, Extent]
    sites: Sequence[Site]
    long_forms: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def _listed_links(document: OpenDocument) -> Iterator[Link]:
    """Where a pair of the authors' list stands in the text as a definition."""
    text, listed = document.text, {singular(short): long for short, long in document.listed}
    for bracket in BRACKETED.finditer(text) if listed else ():
        long = listed.get(singular(bracket[1]), "")
        if len(long) > len(bracket[1]) and not long.lower().startswith("the "):
            pattern = re.compile(rf"(?<![\w-])({re.escape(long)}s?) ?$", re.IGNORECASE)
            if found := pattern.search(text, max(bracket.start() - 200, 0), bracket.start()):
                yield bracket.span(1), found.span(1)


class RealText:
    def __init__(
        self,
        documents: Sequence[OpenDocument],
        evidence: Evidence,
        sites: Mapping[OpenDocument, Sequence[Site]],
        rules: Rules,
    ) -> None:
        self._rules, self._known = rules, {}
        for document in documents:
            text, pairs = document.text, evidence.pairs[document.language]
            # One word can hold the letters by chance, so others must have used the pair too.
            links = {
                short: long
                for short, long in evidence.links[document]
                if not text[slice(*long)].isalpha()
                or pairs[text[slice(*short)], text[slice(*long)]] >= _TRUSTED_PAIR
            }
            known = _Known(dict(_listed_links(document)) | links, sites.get(document, ()))
            labelled = [(site.extent, site.long_form) for site in known.sites if site.long_form]
            for short, long in pairs_of(document, [*known.links.items(), *labelled]):
                known.long_forms[singular(short)].append(long)
            self._known[document] = known

    def anchors(self, judged: Mapping[str, Verdict], random: Random) -> dict[str, list[Anchor]]:
        """Places worth reading, by kind. No pair or string is taken more than a few times."""
        kinds: dict[str, list[Anchor]] = defaultdict(list)
        taken = Counter[object]()

        def take(kind: str, key: object, document: OpenDocument, position: int) -> None:
            taken[key] += 1
            if taken[key] <= _REPEATS:
                kinds[kind].append((document, position))

        for document in random.sample(list(self._known), len(self._known)):
            text, known = document.text, self._known[document]
            kinds["sites"] += [(document, site.extent[0]) for site in known.sites]
            for short, long in known.links.items():
                take("definitions", (text[slice(*short)], text[slice(*long)]), document, short[0])
            seen, end = set(), 0
            for notable in _NOTABLE.finditer(text):
                position = notable.start()
                if position < end:
                    continue
                start = position
                while start and text[start - 1].isascii() and text[start - 1].isalnum():
                    start -= 1
                word = CANDIDATE.match(text, start)
                end = word.end() if word else position
                if word and word[0] not in seen:
                    seen.add(word[0])
                    kind = "judged" if word[0] in judged else "mentions"
                    take(kind, word[0], document, position)
            kinds["anywhere"] += [
                (document, random.randrange(len(text))) for _ in range(len(text) // 5000)
            ]
        return dict(kinds)

    def passage(self, anchor: Anchor, reach: int, random: Random) -> LabelledText:
        """About `reach` characters around the anchor, most often from a sentence's start."""
        document, position = anchor
        text = document.text
        reach //= 2 if document.language in ("ja", "ko", "zh") else 1
        earliest = max(position - random.randint(reach // 2, reach), 0)
        opening = (
            _SENTENCE_START.search(text, earliest, position) if random.random() < 0.6 else None
        )
        opening = opening or _BREAK.search(text, earliest, position)
        start = opening.end() if opening and earliest else earliest
        latest = position + 16 + random.randint(0, reach // 2)
        closing = _BREAK.search(text, latest, latest + 40)
        end = closing.start() if closing else min(latest, len(text))
        base = max(start - _MARGIN, 0)
        labels = self._label(document, base, end + _MARGIN)
        return LabelledText(
            document.source, text[start:end], _crop(labels, start - base, end - base)
        )

    def _label(self, document: OpenDocument, start: int, end: int) -> Labels:
        text, known = document.text[start:end], self._known[document]

        def local(extent: Extent) -> Extent:
            return extent[0] - start, extent[1] - start

        labels = self._rules.mentions(text, known.long_forms)
        if document.source not in _FEW_CODES:
            guessed = [e for e in labels.acronyms if not self._is_attested(text[slice(*e)], known)]
            labels.acronyms = [each for each in labels.acronyms if each not in guessed]
            labels.masked += guessed
        links = {local(s): local(long) for s, long in known.links.items() if start <= s[0] < end}
        settled = dict.fromkeys(links, True)
        for marked in document.marked:
            if start <= marked[0] < end and not overlaps(local(marked), labels.acronyms):
                labels.acronyms.append(local(marked))
        for site in known.sites:
            if start <= site.extent[0] < end:
                settled[local(site.extent)] = site.is_acronym
                links.pop(local(site.extent), None)
                if site.long_form:
                    links[local(site.extent)] = local(site.long_form)
        labels.masked += self._doubtful_brackets(text, labels)
        labels.masked = [each for each in labels.masked if not overlaps(each, settled)]
        labels.acronyms = [each for each in labels.acronyms if not overlaps(each, settled)]
        labels.masked_links = [
            each for each in labels.acronyms if _link_is_open(text, each, known.long_forms)
        ]
        labels.acronyms += [extent for extent, is_acronym in settled.items() if is_acronym]
        labels.links = list(links.items())
        return labels

    def _is_attested(self, short: str, known: _Known) -> bool:
        words = (short, short.split("-")[0])
        return any(singular(w) in known.long_forms or self._rules.is_attested(w) for w in words)

    def _doubtful_brackets(self, text: str, labels: Labels) -> Iterator[Extent]:
        """Short forms that no spelling rule accepts, but that the words before could define."""
        for bracket in BRACKETED.finditer(text):
            inside, before = bracket[1], text[max(bracket.start() - 200, 0) : bracket.start()]
            if bracket.span(1) in labels.acronyms or ROMAN.fullmatch(inside.upper()):
                continue
            if len(inside) > 4 and self._rules.is_ordinary(inside) and not inside.isupper():
                continue
            if (
                spells_last_word(re.escape(inside), before)
                if len(inside) == 1
                else could_define(inside, before)
            ):
                yield bracket.span(1)


def _link_is_open(text: str, extent: Extent, long_forms: Mapping[str, list[str]]) -> bool:
    """An acronym that its document defines with other words is not being defined here."""
    if not may_be_defined(text, extent):
        return False
    nearby = text[max(extent[0] - 150, 0) : extent[1] + 150].lower()
    meanings = long_forms.get(singular(text[slice(*extent)]))
    words = (word[:4].lower() for long in meanings or () for word in long.split() if len(word) > 3)
    return not meanings or not nearby.isascii() or any(word in nearby for word in words)


def _crop(labels: Labels, start: int, end: int) -> Labels:
    def inside(extent: Extent) -> bool:
        return start <= extent[0] and extent[1] <= end

    def moved(extent: Extent) -> Extent:
        return max(extent[0], start) - start, min(extent[1], end) - start

    cut = [each for each in labels.acronyms if not inside(each)]
    whole = [(short, long) for short, long in labels.links if inside(short) and inside(long)]
    broken = [short for short, long in labels.links if not inside(long)]
    return Labels(
        acronyms=sorted(moved(each) for each in labels.acronyms if inside(each)),
        long_forms=[moved(long) for _, long in whole],
        links=[(moved(short), moved(long)) for short, long in whole],
        masked=[moved(each) for each in labels.masked + cut if overlaps(each, [(start, end)])],
        masked_links=[moved(each) for each in labels.masked_links + broken if inside(each)],
    )
