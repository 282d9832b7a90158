"""From a text's detections to its final records: definitions, the glossary, and guesses."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from spacy_irf.core.letters import mention_key
from spacy_irf.core.linking import link_mentions
from spacy_irf.records import Acronym, Detection
from spacy_irf.senses.matching import EntryMatcher
from spacy_irf.senses.options import SenseOptions
from spacy_irf.senses.reading import Glossary, distinct_senses
from spacy_irf.senses.sense import Sense

if TYPE_CHECKING:
    from spacy_irf.senses.candidates import Candidate, Chooser
    from spacy_irf.senses.resolver import Resolver

_Value = TypeVar("_Value")


class Linker:
    """Never changes once it is made, so threads may share one."""

    def __init__(
        self,
        glossary: Glossary,
        options: SenseOptions,
        chooser: "Chooser | None" = None,
        *,
        search_mentions: bool = True,
    ) -> None:
        if chooser is not None and not callable(chooser):
            raise ValueError(f"chooser must be a function, not {type(chooser).__name__}")
        self._options, self._chooser, self._search_mentions = options, chooser, search_mentions
        by_key: dict[str, list[Sense]] = {}
        for short, senses in glossary.items():
            by_key.setdefault(mention_key(short), []).extend(senses)
        self._senses = {key: distinct_senses(senses) for key, senses in by_key.items()}
        self._first_senses = {key: senses[0].long for key, senses in by_key.items()}
        is_matched = glossary and (options.match_glossary or options.ignore_case)
        self._matcher = EntryMatcher(glossary, bool(options.ignore_case)) if is_matched else None

    def link(self, text: str, detections: list[Detection]) -> list[Acronym]:
        if self._matcher:
            detections = self._matcher.add_to(text, detections)
        aliases = self._aliases(text[slice(*found.extent)] for found in detections)
        glossary = _with_aliases(self._first_senses, aliases)
        acronyms = link_mentions(text, detections, glossary, search=self._search_mentions)
        if self._options.resolve and acronyms:
            return self._resolver(aliases).resolve(text, acronyms)
        return acronyms

    def candidates(
        self, text: str, acronyms: Sequence[Acronym], mention: Acronym
    ) -> list["Candidate"]:
        if not isinstance(mention, Acronym):
            raise TypeError(f"a mention must be an Acronym, not {type(mention).__name__}")
        if text[mention.start_char : mention.end_char] != mention.short:
            raise ValueError(f"{mention.short!r} is not at offset {mention.start_char} of the text")
        return self._resolver(self._aliases([mention.short])).candidates(text, acronyms, mention)

    def _aliases(self, shorts: Iterable[str]) -> dict[str, str]:
        """The entries' keys, by the keys of mentions that differ from them in case."""
        if not (self._matcher and self._options.ignore_case):
            return {}
        pairs = ((mention_key(short), self._matcher.key_of(short)) for short in shorts)
        return {own: key for own, key in pairs if key and own not in self._senses}

    def _resolver(self, aliases: dict[str, str]) -> "Resolver":
        from spacy_irf.senses.resolver import DEFAULT_THRESHOLD, Resolver

        threshold = self._options.resolve_threshold
        return Resolver(
            _with_aliases(self._senses, aliases),
            threshold=DEFAULT_THRESHOLD if threshold is None else threshold,
            chooser=self._chooser,
        )


def _with_aliases(
    entries: dict[str, _Value], aliases: dict[str, str]
) -> dict[str, _Value] | ChainMap[str, _Value]:
    if not aliases:
        return entries
    return ChainMap({alias: entries[key] for alias, key in aliases.items()}, entries)
