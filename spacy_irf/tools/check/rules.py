"""Check that a text introduces its acronyms properly."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document, Position
from spacy_irf.records import Acronym
from spacy_irf.senses.long_forms import sense_key, tidy_long_form
from spacy_irf.tools.check.settings import RULES


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem, at one mention. Reads as `source:line:column: code message`."""

    document: Document = field(repr=False)
    acronym: Acronym
    code: str
    message: str

    @property
    def position(self) -> Position:
        return self.document.locate(self.acronym.start_char)

    def __str__(self) -> str:
        return f"{self.document.source}:{self.position}: {self.code} {self.message}"


class _Mention(NamedTuple):
    order: int
    document: Document
    acronym: Acronym

    @property
    def long(self) -> str:
        return tidy_long_form(self.acronym.short, self.acronym.long or "")

    def place_seen_from(self, other: "_Mention") -> str:
        position = self.document.locate(self.acronym.start_char)
        is_same_file = self.document.source == other.document.source
        return str(position) if is_same_file else f"{self.document.source}:{position}"


def check_documents(
    results: Iterable[tuple[Document, Sequence[Acronym]]],
    *,
    select: Collection[str] = tuple(RULES),
    allow: Collection[str] = (),
    together: bool = False,
) -> Iterator[Finding]:
    """The findings of the selected rules, in reading order. Allowed acronyms have none.

    Each document stands alone, unless `together` makes them the chapters of one.
    """
    if isinstance(select, str) or not set(select) <= set(RULES):
        raise ValueError(f"select must be a list of rules out of {', '.join(RULES)}")
    if isinstance(allow, str):
        raise ValueError("allow must be a list of acronyms, not one string")
    allowed = {mention_key(short) for short in allow}
    works = [results] if together else ([result] for result in results)
    return (each for work in works for each in _check_work(work, allowed) if each.code in select)


def _check_work(
    results: Iterable[tuple[Document, Sequence[Acronym]]], allowed: set[str]
) -> Iterator[Finding]:
    by_acronym: defaultdict[str, list[_Mention]] = defaultdict(list)
    in_order = ((document, acronym) for document, acronyms in results for acronym in acronyms)
    for order, (document, acronym) in enumerate(in_order):
        if (key := mention_key(acronym.short)) not in allowed:
            by_acronym[key].append(_Mention(order, document, acronym))
    problems = [problem for mentions in by_acronym.values() for problem in _problems(mentions)]
    for (_, document, acronym), code, message in sorted(problems, key=lambda each: each[0].order):
        yield Finding(document, acronym, code, message)


def _problems(mentions: list[_Mention]) -> Iterator[tuple[_Mention, str, str]]:
    """What is wrong with the mentions of one acronym."""
    definitions = [each for each in mentions if each.acronym.is_definition]
    uses = [each for each in mentions if _is_use(each.acronym)]
    if not definitions:
        # A long form without a definition comes from the user's glossary.
        if not any(each.acronym.long for each in mentions):
            times = f" (used {len(mentions)} times)" if len(mentions) > 1 else ""
            yield mentions[0], "undefined", f"{mentions[0].acronym.short} is never defined{times}"
        return

    first = definitions[0]
    if not uses:
        yield first, "unused", f"{first.acronym.short} is defined but never used"
    elif (use := uses[0]).order < first.order:
        message = f"is used before its definition at {first.place_seen_from(use)}"
        yield use, "used-before-defined", f"{use.acronym.short} {message}"

    first_of_sense = {sense_key(first.long): first}
    for again in definitions[1:]:
        short = again.acronym.short
        earlier = first_of_sense.setdefault(sense_key(again.long), again)
        if earlier is again:
            before = f'"{first.long}" at {first.place_seen_from(again)}'
            yield again, "conflicting", f'{short} is "{again.long}" here but {before}'
        else:
            place = earlier.place_seen_from(again)
            yield again, "redefined", f"{short} is already defined at {place}"


def _is_use(acronym: Acronym) -> bool:
    """The first GNU in "GNU's Not Unix (GNU)" is part of the definition."""
    start, end = acronym.long_start_char, acronym.long_end_char
    is_in_long_form = start is not None and end is not None and start <= acronym.start_char < end
    return not acronym.is_definition and not is_in_long_form
