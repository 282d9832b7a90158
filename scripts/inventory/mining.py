"""What our own model, and the authors' lists, say that each document's acronyms mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from scripts.bundle.open_text import OpenDocument
from spacy_irf import Finder
from spacy_irf.core.letters import letter_match, mention_key
from spacy_irf.core.linking import whole_word_mentions
from spacy_irf.records import Acronym, Extent
from spacy_irf.senses.context import words_around
from spacy_irf.senses.long_forms import tidy_long_form

_SURE = 0.9
_REACH = 350
_MAX_SHORT, _MAX_LONG = 12, 120
_REMARK = re.compile(r"\s+(?:\(|specified in |defined in ).*|\.$")


@dataclass(eq=False)
class Use:
    """One acronym in one document."""

    document: OpenDocument
    short: str
    mentions: tuple[Extent, ...]
    long: str | None
    # Each definition's long form and acronym. A pair that is only listed has none.
    definitions: tuple[tuple[Extent, Extent], ...]

    @cached_property
    def words(self) -> frozenset[str]:
        if not self.mentions:
            return frozenset()
        return frozenset(words_around(self.document.text, self.mentions, _REACH))


def _is_plausible(short: str, long: str) -> bool:
    fits = len(short) < len(long) <= _MAX_LONG and long.count("(") == long.count(")")
    return fits and (letter_match(short, long) > 0.5 or not long.isascii() or " " in long)


def uses_in(document: OpenDocument, acronyms: Sequence[Acronym]) -> Iterator[Use]:
    listed = {mention_key(short): _REMARK.sub("", long) for short, long in document.listed}
    by_key = defaultdict(list)
    for acronym in acronyms:
        if 1 < len(acronym.short) <= _MAX_SHORT:
            by_key[mention_key(acronym.short)].append(acronym)
    for key, mentions in by_key.items():
        defining = [each for each in mentions if each.is_definition]
        sure = [each for each in defining if (each.link_score or 0) >= _SURE]
        short = (sure or mentions)[0].short
        long = tidy_long_form(short, (sure[0].long or "") if sure else listed.get(key, ""))
        yield Use(
            document,
            short,
            tuple((each.start_char, each.end_char) for each in mentions),
            long if _is_plausible(short, long) else None,
            tuple(
                (
                    (each.long_start_char or 0, each.long_end_char or 0),
                    (each.start_char, each.end_char),
                )
                for each in defining
            ),
        )
    for short in dict(document.listed):
        long = tidy_long_form(short, listed[mention_key(short)])
        is_short = 1 < len(short) <= _MAX_SHORT and letter_match(short, long) > 0.8
        if mention_key(short) not in by_key and is_short and _is_plausible(short, long):
            unmarked = tuple(whole_word_mentions(document.text, [short]))
            yield Use(document, short, unmarked, long, ())


def mine(documents: Sequence[OpenDocument]) -> Iterator[Use]:
    found = Finder().find_all(document.text for document in documents)
    for document, acronyms in zip(documents, found, strict=True):
        yield from uses_in(document, acronyms)
