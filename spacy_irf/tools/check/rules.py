"""Check that a text introduces its acronyms properly."""

import fnmatch
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.tools.check.finding import Finding
from spacy_irf.tools.check.mentions import Mention, Work, parts
from spacy_irf.tools.check.noise import is_name_or_unit
from spacy_irf.tools.check.settings import RULES

# A reader who knows an acronym is still misled when it changes its meaning.
WELL_KNOWN_RULES = frozenset({"undefined", "used-before-defined", "redefined", "unused"})

_VERSION = re.compile(r"(?<=[^\W\d_]{2})[vV]?\d[\d.]*[^\W\d_]?$")
# "Error correction" and "error correcting" are one meaning.
_ENDING = re.compile(r"(?<=\w{5})(?:(?<=l)l)?(?:er|or|ing|ion|ed)s?\b")
# About ten pages. After so long without an acronym, a second definition is a help.
_FORGOTTEN_CHARS = 30_000


class _Problem(NamedTuple):
    mention: Mention
    code: str
    message: str
    confidence: float


def check_documents(
    results: Iterable[tuple[Document, Sequence[Acronym]]],
    *,
    select: Collection[str] = tuple(RULES),
    allow: Collection[str] = (),
    together: bool = False,
    well_known: bool = False,
    min_confidence: float = 0.0,
    in_glossary: Callable[[str], bool] | None = None,
) -> Iterator[Finding]:
    """The findings of the selected rules, in reading order.

    `allow` holds acronyms or shell patterns, which have no findings. Each document stands alone,
    unless `together` makes them the chapters of one. `in_glossary` is asked about each acronym, in
    the singular. One that it knows is defined, also where `resolve` chose none of its senses.
    """
    if isinstance(select, str) or not set(select) <= set(RULES):
        raise ValueError(f"select must be a list of rules out of {', '.join(RULES)}")
    if isinstance(allow, str):
        raise ValueError("allow must be a list of acronyms, not one string")
    if not 0 <= min_confidence <= 1:
        raise ValueError("min_confidence must be a number from 0 to 1")
    is_allowed = _matcher(allow)

    def is_reported(problem: _Problem) -> bool:
        (chapter, acronym, _), code = problem.mention, problem.code
        line = chapter.document.locate(acronym.start_char).line
        return not (
            code not in select
            or problem.confidence < min_confidence
            or is_allowed(acronym.short)
            or chapter.comments.disables(code, problem.mention.path, line)
            or (well_known and code in WELL_KNOWN_RULES and readers_know(acronym.short))
        )

    works = [results] if together else ([result] for result in results)
    return (
        Finding(mention.chapter.document, mention.acronym, code, message, confidence)
        for work in (Work(each, in_glossary) for each in works)
        for mention, code, message, confidence in sorted(
            filter(is_reported, _problems(work, well_known)), key=lambda each: each.mention.order
        )
    )


def readers_know(short: str) -> bool:
    """Whether the inventory marks it as well known, or all that it is made of: USB3, TCP/IP."""
    # Imported late, since it loads NumPy and `--help` passes through here.
    from spacy_irf.senses.inventory import is_well_known

    return is_well_known(short) or _is_made_of(short, is_well_known)


def _is_made_of(short: str, is_settled: Callable[[str], bool]) -> bool:
    words = [mention_key(part) for part in parts(short) if any(map(str.isupper, part))]
    return bool(words) and all(
        is_settled(word) or is_settled(_VERSION.sub("", word)) for word in words
    )


def _matcher(allow: Collection[str]) -> Callable[[str], bool]:
    keys = {mention_key(short) for short in allow}
    patterns = [fnmatch.translate(each) for each in allow if not set(each).isdisjoint("*?[")]
    pattern = re.compile("|".join(patterns) or "(?!)")
    return lambda short: (
        (key := mention_key(short)) in keys or any(map(pattern.match, (short, key)))
    )


def _problems(work: Work, well_known: bool) -> Iterator[_Problem]:
    for key, uses in work.missing.items():
        yield _Problem(uses[0], "missing-entry", f"{key} has no entry{_times(uses)}", 1.0)
    for key, mentions in work.mentions.items():
        definitions = [each for each in mentions if each.acronym.is_definition]
        # The uses of one letter cannot be told from a variable or a list's mark.
        if len(key) < 2:
            continue
        noise = mentions[0].chapter.noise
        if definitions and noise.is_described_word(key, max(map(_confidence, definitions))):
            continue
        yield from _repeated(definitions, mentions)
        if key in work.listed:
            continue
        if not definitions:
            yield from _undefined(key, mentions, work, well_known)
        elif not is_name_or_unit(key):
            yield from _misplaced(definitions, [each for each in mentions if each.is_use])


def _undefined(
    key: str, mentions: list[Mention], work: Work, well_known: bool
) -> Iterator[_Problem]:
    def is_settled(word: str) -> bool:
        """A part that also stands alone has its own finding, which one definition ends."""
        stands_alone = word != key and word in work.in_running_text
        return word.upper() in work.explained or stands_alone or (well_known and readers_know(word))

    short, score = mentions[0].acronym.short, max(each.acronym.score for each in mentions)
    uses = [
        each
        for each in mentions
        if each.part not in ("aside", "list")
        and not each.chapter.comments.disables("undefined", each.path)
    ]
    if not uses or key.upper() in work.explained or _is_made_of(short, is_settled):
        return
    if any(each.chapter.noise.is_glossed(each.acronym) for each in mentions):
        return
    first = next((each for each in uses if each.is_running_text), uses[0])
    if not first.chapter.noise.is_something_else(key, score):
        # Any long form is a guess, or from a cited title: a glossary's would have explained it.
        guess = f'; it probably means "{first.long}"' if first.long else ""
        message = f"{first.acronym.short} is never defined{_times(mentions)}{guess}"
        yield _Problem(first, "undefined", message, score)


def _misplaced(definitions: list[Mention], uses: list[Mention]) -> Iterator[_Problem]:
    first = definitions[0]
    short, noise = first.acronym.short, first.chapter.noise
    # A title or a menu may give both names for readers who search for either.
    is_unused = not uses and first.is_running_text and noise.occurrences(short) <= len(definitions)
    # In "the PAE (physical address extension) flag" the sentence itself uses the acronym.
    if is_unused and first.acronym.start_char > (first.acronym.long_start_char or 0):
        yield _Problem(first, "unused", f"{short} is defined but never used", _confidence(first))
    use = next((each for each in uses if each.is_running_text), None)
    if use and use.order < first.order and not use.chapter.noise.is_glossed(use.acronym):
        message = f"{use.acronym.short} is used before its definition at "
        message += first.place_seen_from(use)
        yield _Problem(use, "used-before-defined", message, _confidence(first, use))


def _repeated(definitions: list[Mention], mentions: list[Mention]) -> Iterator[_Problem]:
    # A heading may set a program's name beside its protocol's: "VRRP: vrrpd".
    definitions = [each for each in definitions if not _is_own_name(each)]
    if len(definitions) < 2:
        return
    reminders = {
        later.order
        for before, later in pairwise(mentions)
        if later.offset - before.offset > _FORGOTTEN_CHARS
    }
    first = definitions[0]
    first_sense = sense_key(first.long)
    senses = {first_sense}
    # The abstract and the body are read apart, so each may define an acronym once.
    earliest: dict[tuple[str, str], Mention] = {}
    for again in definitions:
        short, sense = again.acronym.short, sense_key(again.long)
        if _is_same_name(again.long, first.long):
            sense = first_sense
        earlier = earliest.setdefault((sense, again.part), again)
        if sense not in senses:
            senses.add(sense)
            before = f'"{first.long}" at {first.place_seen_from(again)}'
            message = f'{short} is "{again.long}" here but {before}'
            yield _Problem(again, "conflicting", message, _confidence(first, again))
        elif earlier is not again and again.is_running_text and again.order not in reminders:
            message = f"{short} is already defined at {earlier.place_seen_from(again)}"
            yield _Problem(again, "redefined", message, _confidence(earlier, again))


def _is_own_name(definition: Mention) -> bool:
    short, long = definition.acronym.short.lower(), definition.long.lower()
    return long.startswith(short) and len(long) <= len(short) + 2


def _is_same_name(long: str, other: str) -> bool:
    stems, other_stems = (_ENDING.sub("", each.lower()) for each in (long, other))
    return stems == other_stems or _is_longer_name(long, other) or _is_longer_name(other, long)


def _is_longer_name(long: str, other: str) -> bool:
    """As "Office of Student Aid" is of "Student Aid": whole words were added at one end."""
    words, count = long.split(), len(other.split())
    ends = (words[:count], words[-count:])
    return count > 1 and sense_key(other) in (sense_key(" ".join(each)) for each in ends)


def _times(mentions: Sequence[Mention]) -> str:
    return f" (used {len(mentions)} times)" if len(mentions) > 1 else ""


def _confidence(*mentions: Mention) -> float:
    acronyms = [each.acronym for each in mentions]
    links = [each.link_score for each in acronyms if each.is_definition and each.link_score]
    return min([each.score for each in acronyms] + links)
