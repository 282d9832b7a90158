"""Gather the mentions of each acronym in a work, with the part of the text that each is in."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from spacy_irf.core.letters import mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.senses.long_forms import tidy_long_form
from spacy_irf.tools.check.comments import Comments
from spacy_irf.tools.check.noise import Noise
from spacy_irf.tools.check.sections import Sections

# A "label" is a caption or a table's row. An "aside" is a heading, or cannot be reworded.
Part = Literal["body", "abstract", "label", "aside", "list"]

_JOINT = re.compile(r"[\s/-]+")


class Chapter:
    """One document of a work."""

    def __init__(self, number: int, start: int, document: Document) -> None:
        self.number = number
        # The length of the chapters before it.
        self.start = start
        self.document = document
        self.noise = Noise(document)
        self.comments = Comments(document)


class Mention(NamedTuple):
    chapter: Chapter
    acronym: Acronym
    part: Part

    @property
    def order(self) -> tuple[int, int]:
        return self.chapter.number, self.acronym.start_char

    @property
    def offset(self) -> int:
        return self.chapter.start + self.acronym.start_char

    @property
    def path(self) -> str:
        return self.chapter.document.source_at(self.acronym.start_char)

    @property
    def long(self) -> str:
        return tidy_long_form(self.acronym.short, self.acronym.long or "")

    @property
    def is_running_text(self) -> bool:
        return self.part in ("body", "abstract")

    @property
    def is_use(self) -> bool:
        """The first GNU in "GNU's Not Unix (GNU)" is part of the definition."""
        acronym = self.acronym
        start, end = acronym.long_start_char or 0, acronym.long_end_char or 0
        return not acronym.is_definition and not start <= acronym.start_char < end

    def place_seen_from(self, other: "Mention") -> str:
        position = self.chapter.document.locate(self.acronym.start_char)
        return str(position) if self.path == other.path else f"{self.path}:{position}"


class Work:
    """One document, or several that are read as one. Acronyms go by their `mention_key`."""

    def __init__(
        self,
        results: Iterable[tuple[Document, Sequence[Acronym]]],
        in_glossary: Callable[[str], bool] | None,
    ) -> None:
        self._in_glossary = in_glossary
        self.mentions: defaultdict[str, list[Mention]] = defaultdict(list)
        # The uses of each LaTeX key that has no entry.
        self.missing: defaultdict[str, list[Mention]] = defaultdict(list)
        # What the markup or a list of abbreviations defines for the whole work.
        self.listed: set[str] = set()
        start = 0
        for number, (document, acronyms) in enumerate(results):
            self._add(Chapter(number, start, document), acronyms)
            start += len(document.text)

    @cached_property
    def explained(self) -> set[str]:
        """In capitals: the acronyms that are defined, and their parts, as RMF is of AI RMF."""
        shorts = {
            each.acronym.short
            for key, mentions in self.mentions.items()
            for each in mentions
            if each.acronym.is_definition
            or each.acronym.source == "glossary"
            or (self._in_glossary and self._in_glossary(key))
        }
        return {
            mention_key(part).upper()
            for short in shorts | self.listed
            for part in (short, *parts(short))
        }

    @cached_property
    def in_running_text(self) -> set[str]:
        return {
            key
            for key, mentions in self.mentions.items()
            if any(each.is_running_text for each in mentions)
        }

    def _add(self, chapter: Chapter, acronyms: Sequence[Acronym]) -> None:
        document = chapter.document
        sections = Sections(document, acronyms)
        entries = {mention_key(entry.short) for entry in document._entries}
        self.listed.update(entries, map(mention_key, sections.listed(acronyms)))
        for key, offset in document._missing_keys:
            self.missing[key].append(Mention(chapter, Acronym(key, offset, offset), "body"))
        missing = {each.offset for each in document._missing_keys}

        for acronym in acronyms:
            start, key = acronym.start_char, mention_key(acronym.short)
            if start in sections.bibliographies or start in missing:
                continue
            part: Part = "abstract" if start in sections.abstracts else "body"
            is_literal = not acronym.is_definition and chapter.noise.is_literal(acronym)
            if start in sections.lists or (key in entries and _is_from_entry(document, acronym)):
                part = "list"
            elif start in sections.headings or start in sections.fixed_width or is_literal:
                part = "aside"
            elif start in sections.labels:
                part = "label"
            self.mentions[key].append(Mention(chapter, acronym, part))


def parts(short: str) -> list[str]:
    return _JOINT.split(short)


def _is_from_entry(document: Document, acronym: Acronym) -> bool:
    """Whether the markup gives this definition, or prints it, as `\\acrfull` does."""
    is_printed = document._insertion_point(acronym.end_char) is None
    return acronym.is_definition and (acronym.long_start_char is None or is_printed)
