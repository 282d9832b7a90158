"""What the whole text says against an undefined acronym. The network sees only its neighbours."""

import re
from collections.abc import Iterator

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.features import Features
from spacy_irf.core.letters import singular
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.spelling import word_key
from spacy_irf.records import Detection, Extent

# Whole words inside (`getUserID`, `WebServ1`), a padded serial number, or the length of a name.
_NAME_OR_CODE = re.compile(r"[a-zß-ÿа-я]{4}|[a-z]{2}[A-Z][a-z]{2}|[-A-Z]0\d|^[A-Z]{8,}$")
# A Russian ending on a Latin acronym: `FSный`.
_TWO_ALPHABETS = re.compile(r"[A-Za-z][а-я]")
# An unknown form of another shape is more often a name or a code, unless the network is sure.
_USUAL_SHAPE, _SURE = re.compile(r"[^\W\d_a-z]{3,5}s?|(?:[A-Z]\.)+"), 0.98
_HEAD = re.compile("[A-Za-z]{3,}")
_AUTHOR = r"[A-Z][^\W\dA-Z]+(?:-?[A-Z][^\W\dA-Z]+)? [A-Z](?:-?[A-Z]){0,2}\b"
# Products are listed like authors (`Oracle DB, Azure AD`), but with no year or `et al.` after.
_AUTHORS = re.compile(
    rf"{_AUTHOR}(?:,? (?:and |& )?{_AUTHOR})*"
    r"(?:,? et al\b|[.,]? \((?:19|20)\d\d[a-z]?\)[.:]? [A-Z])"
    rf"|{_AUTHOR}(?:, {_AUTHOR}){{2,}}(?=[.:] .{{0,300}}\b(?:19|20)\d\d ?[;.,)])"
)
_AUTHORS_REACH = 100
_SURNAME = re.compile(r"[A-Z][^\W\dA-Z]+ \Z")
_POSTCODE = re.compile(r"\b(?:[A-Z]{1,2}\d[\dA-Z]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b")


def looks_like_an_acronym(short: str) -> bool:
    """Two capitals, or one and a digit. Anything else needs a definition to be told from a word."""
    if len(short) > 1 and short.isalpha() and short.isupper():
        return True
    return sum(map(str.isupper, short)) + any(map(str.isdigit, short)) > 1


def without_doubtful(detections: list[Detection], features: Features) -> list[Detection]:
    """Drop undefined forms that look like words, names, codes, initials or parts of addresses."""
    text, lexicon = features.units.text, features.lexicon
    kept, unknown = [], []
    for each in detections:
        short = text[slice(*each.extent)]
        if not each.long_form:
            if not looks_like_an_acronym(short) or _belongs_to_something_else(text, each.extent):
                continue
            if len(short) > 2 and not lexicon.as_acronym(short):
                unknown.append(each)
        kept.append(each)
    if not unknown:
        return kept

    def spelling(each: Detection) -> tuple[int, str]:
        number = int(features.units.text_starts.searchsorted(each.extent[0], side="right"))
        return number, singular(text[slice(*each.extent)])

    doubtful = {each for each in unknown if _is_name_or_code(text, each, lexicon)}
    doubtful.update(_also_written_as_words(unknown, features))
    if not doubtful:
        return kept
    defined = {spelling(each) for each in kept if each.long_form}
    return [each for each in kept if each not in doubtful or spelling(each) in defined]


def _is_name_or_code(text: str, found: Detection, lexicon: Lexicon) -> bool:
    start, end = found.extent
    short = text[start:end]
    is_citation_key = text[start - 1 : start] + text[end : end + 1] == "[]"
    if _NAME_OR_CODE.search(short) or _TWO_ALPHABETS.search(short):
        return True
    if _USUAL_SHAPE.fullmatch(short):
        return False
    # HTML5, ITU-T and iOS are built on known acronyms.
    head = _HEAD.match(short)
    is_sure = found.score >= _SURE or (head and lexicon.as_acronym(head[0].upper()))
    return is_citation_key or not is_sure


def _belongs_to_something_else(text: str, extent: Extent) -> bool:
    """Whether it is an author's initials, or half of a postcode."""
    start, end = extent
    if end - start > 4:
        return False
    if not text[start:end].isalpha():
        found = _POSTCODE.search(text, start - 5, end + 5)
    elif text[start - 2 : start - 1].islower() and _SURNAME.search(text, start - 30, start):
        matches = _AUTHORS.finditer(text, start - _AUTHORS_REACH, end + 5 * _AUTHORS_REACH)
        found = next((each for each in matches if each.end() >= end), None)
    else:
        return False
    return found is not None and found.start() <= start and end <= found.end()


def _also_written_as_words(detections: list[Detection], features: Features) -> Iterator[Detection]:
    """`ACME` in a text that has `Acme` too, or `acme` where that is an ordinary word."""
    text = features.units.text
    shorts = {each: text[slice(*each.extent)] for each in detections}
    capitals = [each for each, short in shorts.items() if short.isalpha() and short.isupper()]
    if not capitals:
        return
    keys = (features.text_index.astype(np.uint64) << np.uint64(32)) + features.word_hashes
    asked = keys[features.units.starts.searchsorted([each.extent[0] for each in capitals])]
    ordered = np.sort(asked)
    same = (ordered.take(ordered.searchsorted(keys), mode="clip") == keys) & ~features.acronym_like
    words = set(keys[same].tolist())
    names = set(keys[same & (features.kinds >= u.UPPER)].tolist())
    for each, key in zip(capitals, asked.tolist(), strict=True):
        # Addresses and code write acronyms in lower case too.
        if key in names or (key in words and features.lexicon.as_word(word_key(shorts[each])) > 1):
            yield each
