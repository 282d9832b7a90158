"""`doc._.acronyms`, and the two extensions that scispaCy has too.

They are getters, so nothing is put in `doc.user_data`.
"""

import warnings
from functools import cache
from typing import Any

from spacy.tokens import Doc, Span

from spacy_irf.pipeline.annotations import ACRONYM, enclosing, find_stored, long_extent
from spacy_irf.pipeline.mention_index import index_of
from spacy_irf.records import Acronym


def _acronyms(doc: Doc) -> tuple[Acronym, ...]:
    return index_of(doc).mentions


def _long_form(span: Span) -> Span | None:
    extent = index_of(span.doc, span).long_form(span)
    return enclosing(span.doc, *extent) if extent else None


def _abbreviations(doc: Doc) -> list[Span] | list[dict[str, Any]]:
    """scispaCy's view: the mentions of acronyms that the text defines."""
    index = index_of(doc)
    pairs = []
    for mention, span_id in zip(index.mentions, index.ids, strict=True):
        if extent := long_extent(mention):
            short = enclosing(doc, mention.start_char, mention.end_char)
            long = enclosing(doc, *extent)
            first = index.long_form(short)
            if first and enclosing(doc, *first) != long:
                # It shares its token with another acronym, and needs its id to find its own.
                short = enclosing(doc, mention.start_char, mention.end_char, ACRONYM, span_id)
            pairs.append((short, long))
    stored = find_stored(doc)
    if not (stored and stored["make_serializable"]):
        return [short for short, _ in pairs]

    # Unspaced text can put thousands of mentions on one long token.
    @cache
    def describe(side: str, start: int, end: int) -> dict[str, Any]:
        return {f"{side}_text": doc[start:end].text, f"{side}_start": start, f"{side}_end": end}

    return [
        describe("short", short.start, short.end) | describe("long", long.start, long.end)
        for short, long in pairs
    ]


_SHARED_EXTENSIONS: tuple[tuple[Any, str, Any], ...] = (
    (Doc, "abbreviations", _abbreviations),
    (Span, "long_form", _long_form),
)
_CONFLICT = (
    "Another component, probably scispaCy's AbbreviationDetector, also uses doc._.abbreviations "
    "and span._.long_form. They belong to whichever was constructed last: now {owner}. "
    "doc._.acronyms and doc.spans are not affected."
)


def _taken_by_another() -> bool:
    return any(
        kind.has_extension(name) and kind.get_extension(name)[2] is not getter
        for kind, name, getter in _SHARED_EXTENSIONS
    )


def claim_extensions() -> None:
    if _taken_by_another():
        warnings.warn(_CONFLICT.format(owner="irf_acronyms"), stacklevel=2)
    Doc.set_extension("acronyms", getter=_acronyms, force=True)
    for kind, name, getter in _SHARED_EXTENSIONS:
        kind.set_extension(name, getter=getter, force=True)


def check_extensions() -> None:
    """Restore missing extensions, as in a spawned worker, and warn if they were taken over."""
    if _taken_by_another():
        warnings.warn(_CONFLICT.format(owner="the other one"), stacklevel=2)
    elif not Doc.has_extension("abbreviations"):
        claim_extensions()


# For Docs loaded from disk in a process that builds no pipeline. The names that scispaCy shares
# wait for a component, since its EntityLinker changes behaviour when they exist.
if not Doc.has_extension("acronyms"):
    Doc.set_extension("acronyms", getter=_acronyms)
if not Span.has_extension("long_form"):
    Span.set_extension("long_form", getter=_long_form)
