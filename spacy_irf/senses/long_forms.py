"""Tidy a long form for display, and tell another spelling of it from another meaning."""

import re
import unicodedata
from functools import lru_cache

from spacy_irf.core.letters import align_letters

_WRAPPED_WORD = re.compile(r"(?<=\w)[-\u2010\u00ad][ \t]*[\r\n]\s*(?=\w)")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")

_LATIN_ACCENT = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r"['’]s\b")
_LINKING_WORD = re.compile(r"\b(?:and|for|of|the)\b|&")
# Blunt, but keys are compared only among the long forms of one acronym.
_INFLECTION = re.compile(r"(?<=...)[seiy]{1,8}$")
_BRITISH_AND_AMERICAN = (
    ("z", "s"),
    ("ph", "f"),
    ("our", "or"),
    ("ae", "e"),
    ("oe", "e"),
    ("ll", "l"),
    ("mm", "m"),
    ("enc", "ens"),
    ("ogu", "og"),
    ("centre", "center"),
    ("fibre", "fiber"),
    ("metre", "meter"),
)


@lru_cache(maxsize=4096)
def tidy_long_form(short: str, long: str) -> str:
    """The long form on one line, with words that were hyphenated at a line end made whole."""
    if _WRAPPED_WORD.search(long):
        as_two_words = _WRAPPED_WORD.sub(lambda wrap: " " * len(wrap[0]), long)
        letters = set(align_letters(short, as_two_words))

        def rejoin(wrap: re.Match[str]) -> str:
            # The hyphen of "long-term potentiation (LTP)" comes before one of the letters.
            is_compound = wrap.end() in letters or not long[wrap.end()].islower()
            return "-" if is_compound else ""

        long = _WRAPPED_WORD.sub(rejoin, long)
    return unicodedata.normalize(
        "NFC", _SPACE_OR_CONTROL.sub(" ", _INVISIBLE.sub("", long))
    ).strip()


@lru_cache(maxsize=4096)
def sense_key(long: str) -> str:
    """Equal for spellings of one long form: case, accents, hyphens, number, British or American.

    Not a similarity, which would join "hypertension" and "hypotension".
    """
    folded = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", long)).casefold()
    # The noun that takes the plural ends a phrase: "regions of interest".
    phrases = _LINKING_WORD.split(_POSSESSIVE.sub("", folded))
    return "".join(map(_phrase_key, phrases)) or folded


def _phrase_key(phrase: str) -> str:
    key = "".join(each for each in phrase if unicodedata.category(each)[0] in "LMN" or each in "+#")
    for one, other in _BRITISH_AND_AMERICAN:
        key = key.replace(one, other)
    return _INFLECTION.sub("", key)
