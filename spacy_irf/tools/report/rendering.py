"""One self-contained HTML page: the marked text, a glossary and the findings of `check`."""

import base64
import hashlib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import resources
from typing import NamedTuple

import jinja2

from spacy_irf.core.letters import align_letters, mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.building import build_glossary, sense_of
from spacy_irf.senses.long_forms import tidy_long_form
from spacy_irf.tools.check.rules import check_documents
from spacy_irf.tools.check.settings import RULES

_PLAIN, _LONG_FORM, _LETTER = 0, 1, 2
_RUN_OF_ONE_KIND = re.compile(rb"\x00+|\x01+|\x02+")

Results = Sequence[tuple[Document, Sequence[Acronym]]]


class _Run(NamedTuple):
    """Characters that look alike."""

    text: str
    in_long_form: bool
    is_letter: bool


class _Mention(NamedTuple):
    anchor: str
    target: str
    kind: str
    hint: str
    is_flagged: bool


@dataclass
class _Entry:
    """A row of the glossary. Unlike an exported glossary, it may lack a long form."""

    anchor: str
    short: str
    long: list[_Run] = field(default_factory=list)
    variants: tuple[str, ...] = ()
    count: int = 0
    # By document: the anchor of the first definition, or else of the first mention.
    places: dict[str, str] = field(default_factory=dict)


def render_report(
    results: Iterable[tuple[Document, Sequence[Acronym]]],
    *,
    title: str = "Acronym report",
    select: Collection[str] = tuple(RULES),
    allow: Collection[str] = (),
    together: bool = False,
) -> str:
    """The page as a string. `select`, `allow` and `together` are those of `check_documents`."""
    results = list(results)
    numbers = {id(document): number for number, (document, _) in enumerate(results)}
    findings = [
        (_anchor(numbers[id(finding.document)], finding.acronym), finding)
        for finding in check_documents(results, select=select, allow=allow, together=together)
    ]
    flagged = {anchor for anchor, _ in findings}
    entries = _glossary_entries(results)
    style, script = _read_asset("report.css"), _read_asset("report.js")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(_read_asset("report.html")).render(
        title=title,
        documents=[
            (document, _pieces(number, document.text, acronyms, entries, flagged))
            for number, (document, acronyms) in enumerate(results)
        ],
        entries=sorted(entries.values(), key=lambda entry: mention_key(entry.short).casefold()),
        findings=findings,
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
    )


def _anchor(document_number: int, acronym: Acronym) -> str:
    return f"mention-{document_number}-{acronym.start_char}"


def _sense(acronym: Acronym) -> tuple[str, str]:
    return sense_of(acronym.short, acronym.long or "")


def _glossary_entries(results: Results) -> dict[tuple[str, str], _Entry]:
    entries: dict[tuple[str, str], _Entry] = {}
    for entry in build_glossary(results):
        kinds = bytearray(len(entry.long))
        for offset in _letter_offsets(entry.short, entry.long):
            kinds[offset] = _LETTER
        long = _runs(entry.long, kinds, 0, len(kinds))
        variants = entry.short_variants + entry.long_variants
        entries[sense_of(entry.short, entry.long)] = _Entry(
            f"entry-{len(entries)}", entry.short, long, variants
        )
    for number, (document, acronyms) in enumerate(results):
        for acronym in sorted(acronyms, key=lambda each: not each.is_definition):
            undefined = _Entry(f"entry-{len(entries)}", acronym.short)
            row = entries.setdefault(_sense(acronym), undefined)
            row.count += 1
            row.places.setdefault(document.id, _anchor(number, acronym))
    return entries


def _pieces(
    number: int,
    text: str,
    acronyms: Sequence[Acronym],
    entries: dict[tuple[str, str], _Entry],
    flagged: set[str],
) -> Iterator[tuple[_Mention | None, list[_Run]]]:
    """The whole text, cut into mentions and the stretches between them."""
    kinds = _character_kinds(text, acronyms)
    definitions = {
        (mention_key(each.short), each.long_start_char): _anchor(number, each)
        for each in acronyms
        if each.is_definition
    }
    done = 0
    for acronym in acronyms:
        anchor = _anchor(number, acronym)
        target = definitions.get((mention_key(acronym.short), acronym.long_start_char))
        if target is None or acronym.is_definition:
            target = entries[_sense(acronym)].anchor
        kind = "definition" if acronym.is_definition else "use" if acronym.long else "undefined"
        hint = tidy_long_form(acronym.short, acronym.long or "Not defined")
        # Should two mentions overlap, no character is shown twice.
        start, end = max(acronym.start_char, done), max(acronym.end_char, done)
        yield None, _runs(text, kinds, done, start)
        yield (
            _Mention(anchor, target, kind, hint, anchor in flagged),
            _runs(text, kinds, start, end),
        )
        done = end
    yield None, _runs(text, kinds, done, len(text))


def _character_kinds(text: str, acronyms: Sequence[Acronym]) -> bytearray:
    """A kind for each character, since long forms may nest and overlap as elements cannot."""
    kinds = bytearray(len(text))
    letters = []
    for acronym in acronyms:
        start, end = acronym.long_start_char, acronym.long_end_char
        if acronym.is_definition and start is not None and end is not None:
            kinds[start:end] = [_LONG_FORM] * (end - start)
            letters += [start + each for each in _letter_offsets(acronym.short, text[start:end])]
    for offset in letters:
        kinds[offset] = _LETTER
    return kinds


def _letter_offsets(short: str, long: str) -> Iterator[int]:
    """The acronym's letters in the long form, each with its combining marks."""
    for offset in align_letters(short, long):
        yield offset
        while (offset := offset + 1) < len(long) and unicodedata.category(long[offset])[0] == "M":
            yield offset


def _runs(text: str, kinds: bytearray, start: int, end: int) -> list[_Run]:
    return [
        _Run(text[run.start() : run.end()], run[0][0] != _PLAIN, run[0][0] == _LETTER)
        for run in _RUN_OF_ONE_KIND.finditer(kinds, start, end)
    ]


def _read_asset(name: str) -> str:
    return (resources.files("spacy_irf.tools.report") / name).read_text(encoding="utf-8")


def _policy_hash(content: str) -> str:
    """Lets the browser run our own style and script, and nothing else."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
