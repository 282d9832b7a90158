"""Rules that find the definitions that leave no doubt, and say which others are possible."""

import re
from collections import Counter
from collections.abc import Iterator

from scripts.bundle.rules import ROMAN
from spacy_irf.core.letters import WORD, acronym_letters, align_letters, fold
from spacy_irf.core.pair_features import schwartz_hearst_start
from spacy_irf.core.spelling import UNSPACED
from spacy_irf.records import Extent

Link = tuple[Extent, Extent]

_QUOTES = "\"'“”‘’«»„「」"
# A short form that fills its bracket, perhaps in quotes, or is followed by other matter.
BRACKETED = re.compile(
    rf"[(\[（] ?(?:(?:the |an? )?[{_QUOTES}] ?)?([^\s()\[\]（）;,{_QUOTES}]{{1,16}})"
    rf" ?[{_QUOTES}]? ?[)\]）;,]"
)
_EXPLAINED = re.compile(r"(?<![^\s(])([^\W_][\w&-]{1,9}) ?[(（]([^()（）;,\n]{6,100})[)）;,]")
_CLAUSE_START = re.compile(rf"[.;:()\[\]\n\t（）、。，“”\"{UNSPACED}]")
_CHUNK = re.compile(r"(?:(?<=\b[lLdD]['’])|(?<!\S))(?![lLdD]['’])\S+")
# The capitalised word before a name may be part of it, whatever the letters say.
_NAME_GOES_ON = re.compile(
    r"(?:\b[A-ZÀ-Ý][\w.-]{3,}|U\.S\.) (?:(?:of|for|on|de|des|du|del|für) )?$"
)
_UNSPACED_BEFORE = re.compile(rf"[{UNSPACED}] ?[(（][^()（）]{{0,12}}$")


def could_define(short: str, before: str) -> bool:
    """Whether the last few words could be a long form, by the lenient classic rule."""
    letters = "".join(filter(str.isalpha, acronym_letters(short)))
    nearby = " ".join(before.split()[-(len(letters) + 2) :])
    return bool(letters) and schwartz_hearst_start(letters, fold(nearby)) >= 0


def spells_last_word(letter: str, before: str) -> bool:
    return bool(re.search(rf"\b{letter}\w+ $", before, re.IGNORECASE))


def explains(short: str, long: str, share: float = 2 / 3) -> bool:
    """Whether this share of the letters stand in order, or are initials in any order."""
    letters = Counter(filter(str.isalpha, acronym_letters(short)))
    initials = Counter(word[0] for word in WORD.findall(fold(long)))
    found = max(len(align_letters(short, long)), (letters & initials).total())
    return found >= share * letters.total()


def may_be_defined(text: str, extent: Extent) -> bool:
    """Whether an acronym without a link might have a long form that the labels missed."""
    start, end = extent
    short, before, after = text[start:end], text[max(start - 200, 0) : start], text[end : end + 120]
    letters = "".join(filter(str.isalpha, acronym_letters(short)))
    if not letters:
        return False
    near = before[-40:]
    if re.search(r"[(\[（,;:=“\"«„–]\s?$|\b(?:or|as|called|termed|dubbed|named|ou|o) $", near):
        if could_define(short, before) or re.search(r"[A-ZÀ-Ý]\w+[\"”]? ?[(\[][^()]{0,25}$", near):
            return True
        if re.search(r"\w{3} ?[(（] ?$", near) and re.match(r" ?[)）]", after):
            return True
    if _UNSPACED_BEFORE.search(near):
        return True
    initials = "".join(word[0] for word in WORD.findall(fold(before))[-len(letters) :])
    following = re.match(
        r"[\"”]?\s?(?:[(\[（,:=–—\n-]|(?:shall )?means?|stands for|refers to)\s?([^);]*)", after
    )
    nearby = " ".join(following[1].split()[: len(letters) + 2]) if following else ""
    if re.match(r" ?[(（][^()\d]{6}", after):
        return True
    return initials == letters or schwartz_hearst_start(letters, fold(nearby)) >= 0


def _could_be_evident(short: str) -> bool:
    return sum(map(str.isupper, short)) > 1 and len(short) <= 10 and not ROMAN.fullmatch(short)


def _spells(short: str, long: str) -> bool:
    """Whether the letters stand in order, and take in the initial of every word that matters."""
    letters, folded = acronym_letters(short), fold(long)
    if folded[:1] != letters[:1] or "," in long or short in long:
        return False
    offsets, spans = align_letters(short, long), [word.span() for word in WORD.finditer(folded)]
    needed = {0, spans[-1][0], *(first for first, last in spans if last - first > 3)}
    needed -= {each.start() for each in re.finditer(r"\b(?:with|from|pour|para|über)\b", folded)}
    return len(offsets) == len(letters) and needed <= set(offsets)


def _long_form_before(short: str, text: str, bracket: int) -> Extent | None:
    reach = max(bracket - 150, 0)
    before = text[reach:bracket].rstrip()
    clause = max((mark.end() for mark in _CLAUSE_START.finditer(before)), default=0)
    starts = [word.start() for word in _CHUNK.finditer(before, clause)]
    readings = [start for start in starts[-len(short) - 4 :] if _spells(short, before[start:])]
    if len(readings) != 1:
        return None
    start = readings[0]
    if before[start].isupper() and _NAME_GOES_ON.search(before, max(start - 40, 0), start):
        return None
    return reach + start, reach + len(before)


def evident_links(text: str) -> Iterator[Link]:
    for bracket in BRACKETED.finditer(text):
        short = bracket[1]
        is_plain = _could_be_evident(short) and short[0].isalnum() and short[-1].isalnum()
        if is_plain and (long_form := _long_form_before(short, text, bracket.start())):
            yield bracket.span(1), long_form
    for opening in re.finditer(r"[A-Z]s? ?[(（]", text):
        chunk = max(
            text.rfind(" ", max(opening.start() - 12, 0), opening.start()) + 1,
            opening.start() - 12,
            0,
        )
        found = _EXPLAINED.match(text, chunk)
        if found and _could_be_evident(found[1]) and " " in found[2] and _spells(*found.groups()):
            yield found.span(1), found.span(2)
