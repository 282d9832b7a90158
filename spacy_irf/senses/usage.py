"""What one document shows of each sense. A worker can work this out by itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.context import words_around
from spacy_irf.senses.long_forms import sense_key, tidy_long_form

_TRUST = {"definition": 3, "glossary": 2, "document": 1, "inventory": 0}
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{2}|.[)\]\d])[.!?]\s+(?=[^a-z])|[。！？]|\n\s*\n")
_EXAMPLE_BEFORE, _EXAMPLE_AFTER = 110, 60


class Witness(NamedTuple):
    """The mention that speaks best for a sense."""

    source: str
    confidence: float
    example: str

    @property
    def strength(self) -> tuple[int, float]:
        return _TRUST[self.source], self.confidence


class Usage(NamedTuple):
    key: tuple[str, str]
    # The document's id, or the files that it includes.
    sources: list[str]
    # Both by (acronym, long form), as they are spelt.
    mentions: Counter[tuple[str, str]]
    definitions: Counter[tuple[str, str]]
    guesses: int
    witness: Witness
    # Around the mentions. None unless the document defines the sense: a guess is no evidence.
    words: set[str] | None


def sense_of(short: str, long: str) -> tuple[str, str]:
    """Equal for the mentions that share a glossary entry."""
    return mention_key(_tidy_short(short)), sense_key(tidy_long_form(short, long))


def _tidy_short(short: str) -> str:
    return tidy_long_form("", short)


def usages_in(document: Document, acronyms: Sequence[Acronym]) -> list[Usage]:
    by_sense = defaultdict(list)
    for acronym in acronyms:
        if acronym.long and (long := tidy_long_form(acronym.short, acronym.long)):
            by_sense[sense_of(acronym.short, long)].append(acronym)
    return [_usage(document, key, mentions) for key, mentions in by_sense.items()]


def _usage(document: Document, key: tuple[str, str], mentions: list[Acronym]) -> Usage:
    def spelling(each: Acronym) -> tuple[str, str]:
        return _tidy_short(each.short), tidy_long_form(each.short, each.long or "")

    def strength(each: Acronym) -> tuple[int, float, bool]:
        return _TRUST.get(each.source or "", 0), each.link_score or 1.0, each.is_definition

    text = document.text
    files = dict.fromkeys(document.source_at(each.start_char) for each in mentions)
    best = max(mentions, key=strength)
    source = best.source if best.source in _TRUST else "inventory"
    defined = [(each.start_char, each.end_char) for each in mentions if each.source == "definition"]
    return Usage(
        key,
        [document.id if file == document.source else file for file in files],
        Counter(map(spelling, mentions)),
        Counter(spelling(each) for each in mentions if each.is_definition),
        sum(map(_is_guess, mentions)),
        Witness(source, best.link_score or 1.0, _sentence(text, best)),
        words_around(text, defined) if defined else None,
    )


def _is_guess(mention: Acronym) -> bool:
    is_chosen = mention.source == "glossary" and (mention.link_score or 1.0) < 1
    return is_chosen or mention.source in ("document", "inventory")


def _sentence(text: str, mention: Acronym) -> str:
    """On one line. A long one is cut between words."""
    start, end = mention.start_char, mention.end_char
    left, right = max(start - _EXAMPLE_BEFORE, 0), end + _EXAMPLE_AFTER
    before, after = text[left:start], text[end:right]
    if stops := list(_SENTENCE_END.finditer(text, left, start)):
        before = text[stops[-1].end() : start]
    elif left:
        before = "…" + before.split(" ", 1)[-1]
    if stop := _SENTENCE_END.search(text, end, right):
        after = text[end : stop.end()]
    elif right < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    return tidy_long_form("", before + mention.short + after)
