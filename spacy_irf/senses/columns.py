"""Which column of a glossary holds the acronym, and which the long form."""

import re
from collections.abc import Sequence
from functools import lru_cache

# Patterns for `column_key`s, the surest first.
_ACRONYM = (
    "shortform|acronym|abbreviation|initialism|acronyme|abréviation|sigle|sigla|acrónimo"
    "|abreviatura|abkürzung|akronym|forkortelse|afkorting"
)
_SHORT_NAMES = (
    "short",
    "shortform",
    "acronym",
    "abbreviation",
    f"(?:(?:{_ACRONYM}|abbrev|abbrv|abbr|abbreviatedform|shortname|shorthand)s?(?:or|and)?)+",
    "sf|symbol",
    # Beside an acronym, a term is its long form. Beside a meaning, it is the acronym.
    "terms?",
)
_LONG_NAMES = (
    "long",
    "longforms?",
    "expansions?",
    "(?:full|long|expanded|complete)(?:form|name|term|title|text|phrase|meaning|version|word)s?",
    "full|expanded|lf|(?:what)?(?:it)?(?:standsfor|means)|spelled?out|speltout|writtenout",
    "terms?",
    "definitions?",
    "meanings?|senses?|définition|signification|definición|significado|bedeutung|betydning",
    "names?|phrase|langform|begriff|terme|término",
    "descriptions?|explanations?|beschreibung",
)


def find_columns(keys: Sequence[str]) -> tuple[int, int] | None:
    """The acronym's column and the long form's, if a header names both."""
    shorts, longs = _ranked(keys, _SHORT_NAMES), _ranked(keys, _LONG_NAMES)
    return next(((short, long) for short in shorts for long in longs if short != long), None)


def names_acronyms(key: str) -> bool:
    return bool(re.fullmatch(f"(?:{_ACRONYM})s?", key))


def is_long_first(rows: Sequence[Sequence[str]]) -> bool:
    """Without a known header: whether most rows have several words, then a shorter single one.

    Under a heading such as "Condition, Abbreviation", one word is enough.
    """
    pairs = [(row[0].split(), row[1].split()) for row in rows if len(row) > 1]
    if len(pairs) > 1 and names_acronyms("".join(pairs[0][1]).casefold()):
        longer = sum(len("".join(first)) > len("".join(second)) for first, second in pairs[1:])
        return longer * 2 >= len(pairs)
    votes = sum(
        len(first) > 1 == len(second) and len("".join(first)) > len(second[0]) * 2
        for first, second in pairs
    )
    return votes * 2 > len(pairs)


def _ranked(keys: Sequence[str], names: tuple[str, ...]) -> list[int]:
    ranks = [(_rank(key, names), column) for column, key in enumerate(keys)]
    return [column for rank, column in sorted(ranks) if rank < len(names)]


@lru_cache(maxsize=256)
def _rank(key: str, names: tuple[str, ...]) -> int:
    matches = (re.fullmatch(f"(?:{name})(?:en|english)?", key) for name in names)
    return next((rank for rank, match in enumerate(matches) if match), len(names))
