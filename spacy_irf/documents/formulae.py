"""Inline mathematics is left out, unless it spells a part of a word."""

import re
import unicodedata

from spacy_irf.documents.prose import OMISSION, ProseBuilder, is_note_mark

_GREEK = {
    case(unicodedata.name(letter).split()[-1]).replace("amda", "ambda"): case(letter)
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
    for case in (str.lower, str.capitalize)
}
_MACRO = re.compile(r"\\(?:var|up)?([a-zA-Z]+)")
_FONTS_AND_GROUPING = re.compile(r"\\(?:(?:math|text)?(?:rm|sf)|text)\b|[{}_^\s]")
_SPELLING = re.compile(r"[\w+-]{1,20}")
_AFFIX = re.compile(r"(?:\{\})?(?:(?P<raised>\^)|_).*|\\[a-zA-Z]+")
_WORD_BEFORE = re.compile(r"\w-?\Z")
_WORD_AFTER = re.compile(r"-?[^\W\d_]")


def spelling(formula: str) -> str | None:
    """The letters and digits of a name such as `\\mathrm{H_2O}`. None for other formulae."""
    plain = _FONTS_AND_GROUPING.sub("", formula)
    plain = _MACRO.sub(lambda macro: _GREEK.get(macro[1], macro[0]), plain)
    return plain if _SPELLING.fullmatch(plain) else None


def put_formula(prose: ProseBuilder, formula: str, start: int, end: int) -> None:
    """Keep the formula in `$k$-means`, `TNF-$\\alpha$`, `CO$_2$` and `m$^6$A`."""
    text = formula if re.fullmatch("[a-z]", formula) else OMISSION
    if (affix := _AFFIX.fullmatch(formula)) and (spelt := spelling(formula)):
        if affix["raised"] and is_note_mark(spelt, prose.last_character):
            prose.put_note_mark(spelt, start, end)
            return
        before = "" if prose.last_character.isspace() else prose.last_characters(2)
        if _WORD_BEFORE.search(before) or _WORD_AFTER.match(prose.raw, end):
            text = spelt
    prose.put(text, start, end)
