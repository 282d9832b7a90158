"""Linking spans by their ids alone: a user's own spans, or what `Doc.from_docs` leaves."""

import html
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from spacy.tokens import Span

from spacy_irf.core.letters import mention_key
from spacy_irf.records import Acronym, Extent

_MEANING_ID = re.compile(r"(definition|glossary|document|inventory) ([01](?:\.\d+)?): (.+)", re.S)


def meaning_id(mention: Acronym) -> str:
    """The `kb_id` that carries a long form which has no span. displaCy would not escape it."""
    if not mention.long or (mention.source == "definition" and mention.long_start_char is not None):
        return ""
    score = 1 if mention.link_score is None else round(mention.link_score, 3)
    return f"{mention.source} {score:g}: {html.escape(mention.long)}"


class _Neighbours:
    """Finds the nearest of some spans by bisection. Of two as near, the first wins."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._outermost: list[Span] = []
        self._by_end: dict[int, Span] = {}
        for span in sorted(spans, key=lambda span: span.start):
            self._by_end.setdefault(span.end, span)
            if not self._outermost or span.end > self._outermost[-1].end:
                self._outermost.append(span)
        self._ends = sorted(self._by_end)

    def nearest(self, span: Span) -> Span:
        after = bisect_left(self._outermost, span.start + span.end, key=lambda o: o.start + o.end)
        around = self._outermost[max(after - 1, 0) : after + 1]
        return min(around, key=lambda o: max(o.start - span.end, span.start - o.end))

    def last_before(self, span: Span) -> Span | None:
        earlier = bisect_right(self._ends, span.start)
        return self._by_end[self._ends[earlier - 1]] if earlier else None


def _neighbours_by(keyed: Iterable[tuple[object, Span]]) -> dict[object, _Neighbours]:
    groups = defaultdict(list)
    for key, span in keyed:
        groups[key].append(span)
    return {key: _Neighbours(spans) for key, spans in groups.items()}


def link_spans(shorts: Sequence[Span], longs: Sequence[Span]) -> tuple[list[Acronym], list[Extent]]:
    """A whole-token mention for each of `shorts`, and the long forms that have no acronym."""

    # Unspaced text can put thousands of spans on one long token.
    @cache
    def read(start: int, end: int) -> tuple[str, str]:
        text = shorts[0].doc[start:end].text
        return text, mention_key(text)

    def meaning(short: Span) -> tuple[int, str]:
        return short.id, read(short.start, short.end)[1]

    shorts_of = _neighbours_by((short.id, short) for short in shorts if short.id)
    definers = {shorts_of[long.id].nearest(long): long for long in longs if long.id in shorts_of}
    longs_of = _neighbours_by((long.id, long) for long in longs if long.id)
    own_longs_of = _neighbours_by((meaning(short), long) for short, long in definers.items())
    mentions = []
    for short in shorts:
        place = read(short.start, short.end)[0], short.start_char, short.end_char
        # Merged Docs reuse ids, so prefer a long form of the same acronym, and an earlier one.
        if near := own_longs_of.get(meaning(short)) or longs_of.get(short.id):
            long = definers.get(short) or near.last_before(short) or near.nearest(short)
            link = read(long.start, long.end)[0], long.start_char, long.end_char
            mentions.append(Acronym(*place, *link, short in definers, 1.0, 1.0))
        elif _has_readable_id(short) and (kept := _MEANING_ID.fullmatch(short.kb_id_)):
            source, score, text = kept.groups()
            mentions.append(
                Acronym(*place, html.unescape(text), link_score=float(score), source=source)
            )
        else:
            mentions.append(Acronym(*place))
    lone = [(long.start_char, long.end_char) for long in longs if long.id not in shorts_of]
    return mentions, lone


def _has_readable_id(span: Span) -> bool:
    """A Doc that was stored without its strings keeps only the hash."""
    return span.kb_id in span.vocab.strings  # type: ignore[operator]
