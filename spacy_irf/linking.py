"""Linking the mentions of a whole text to their definitions, or to a glossary."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from spacy_irf.letters import normalize, singular
from spacy_irf.model.decoding import Coverage
from spacy_irf.records import Acronym, Detection

_WORD_CHAR = r"[^\W_\u3040-\u9fff]|[\u0300-\u036f\u00ad]"
_WORD = re.compile(rf"(?:{_WORD_CHAR})+")
_IN_WORD = re.compile(_WORD_CHAR)
_PUNCTUATION = re.compile(r"[.\s\-\u2010-\u2013\u00ad]")
_NUMBERED = re.compile(r"[-\u2010\u2011]\d")
_MAX_SHORT_CHARS = 64
_DOUBTFUL, _SURE = 0.9, 0.97


@lru_cache(maxsize=4096)
def _cached_key(short: str) -> str:
    composed = unicodedata.normalize("NFKC", short)
    return singular(_PUNCTUATION.sub("", composed)) or short


def mention_key(short: str) -> str:
    """What mentions of one acronym share: CNN and CNNs, U.S. and US. Case counts."""
    return _cached_key(short) if len(short) <= _MAX_SHORT_CHARS else short


def _is_distinctive(short: str) -> bool:
    """Whether the bare string can be trusted: `C` and `at` mean many things in one text."""
    letters = sum(char.isalnum() for char in short)
    return letters > 1 and (letters > 2 or not (short.isalpha() and short[1:].islower()))


def _spellings(short: str) -> set[str]:
    stem = singular(short)
    return {short, stem} if stem[1:].islower() else {short, stem, stem + "s"}


def _further_mentions(text: str, known: Mapping[str, float]) -> Iterator[Detection]:
    """Every whole-word occurrence of the known spellings, the longest first at each place."""
    by_first_word: dict[str, list[str]] = defaultdict(list)
    for spelling in sorted(known, key=len, reverse=True):
        if word := _WORD.match(spelling):
            by_first_word[word[0]].append(spelling)
    for start, first_word in _occurrences(text, by_first_word):
        for spelling in by_first_word[first_word]:
            end = start + len(spelling)
            whole = text.startswith(spelling, start) and not _IN_WORD.match(text, end)
            # IL-6 is not a mention of IL, unless the tagger says so.
            if whole and not _NUMBERED.match(text, end):
                yield Detection((start, end), known[spelling])
                break


def _occurrences(text: str, words: Mapping[str, object]) -> Iterator[tuple[int, str]]:
    if len(words) > 64:
        yield from ((word.start(), word[0]) for word in _WORD.finditer(text) if word[0] in words)
        return
    # Searching word by word is faster for a few, but would not stay linear for many.
    for word in words:
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            if not (start and _IN_WORD.match(text, start - 1)) and not _IN_WORD.match(text, end):
                yield start, word
            start = text.find(word, end)


def _with_further_mentions(
    text: str, detections: list[Detection], glossary: Mapping[str, str]
) -> list[Detection]:
    """Add the mentions of defined acronyms that the tagger passed over or ran into a compound."""
    known: dict[str, float] = {}
    for found in detections:
        short = text[slice(*found.extent)]
        if found.long_form and _is_distinctive(singular(short)):
            known.update(dict.fromkeys(_spellings(short), found.score))
    if not known:
        return detections
    keys = {mention_key(spelling) for spelling in known}
    settled: list[Detection] = []
    others: list[Detection] = []
    for found in detections:
        key = mention_key(text[slice(*found.extent)])
        (settled if found.long_form or key in keys or key in glossary else others).append(found)
    coverage = Coverage(len(text), (found.extent for found in settled))
    further = sorted(_further_mentions(text, known))
    settled += [found for found in further + others if coverage.claim(found.extent)]
    return sorted(settled)


def _without_doubtful_rivals(text: str, detections: list[Detection]) -> list[Detection]:
    """Texts seldom redefine an acronym, so beside a sure definition a doubtful one is a mention."""
    doubtful = [each for each in detections if each.link_score and each.link_score < _DOUBTFUL]
    if not doubtful:
        return detections

    def key(found: Detection) -> str:
        return mention_key(text[slice(*found.extent)])

    def meaning(found: Detection) -> str:
        assert found.long_form
        return normalize(text[slice(*found.long_form)])

    sure = defaultdict(set)
    for found in detections:
        if found.link_score and found.link_score >= _SURE:
            sure[key(found)].add(meaning(found))
    rivals = {
        each for each in doubtful if key(each) in sure and meaning(each) not in sure[key(each)]
    }
    return [Detection(each.extent, each.score) if each in rivals else each for each in detections]


def link_mentions(
    text: str, detections: list[Detection], glossary: Mapping[str, str], *, search: bool = True
) -> list[Acronym]:
    """Give each mention the nearest preceding definition, else the first, else the glossary's.

    `glossary` is keyed by `mention_key`.
    """
    if search:
        detections = _without_doubtful_rivals(text, detections)
        detections = _with_further_mentions(text, detections, glossary)
    definitions = defaultdict(list)
    for found in detections:
        if found.long_form:
            definitions[mention_key(text[slice(*found.extent)])].append(found)

    acronyms = []
    for found in detections:
        start, end = found.extent
        short = text[start:end]
        key = mention_key(short)
        if key in definitions:
            preceding = bisect_right(definitions[key], start, key=lambda each: each.extent[0])
            source = definitions[key][max(preceding - 1, 0)]
            assert source.long_form
            long, defines = text[slice(*source.long_form)], source is found
            fields = (long, *source.long_form, defines, found.score, source.link_score)
            acronyms.append(Acronym(short, start, end, *fields))
        elif key in glossary:
            acronyms.append(
                Acronym(short, start, end, glossary[key], score=found.score, link_score=1.0)
            )
        else:
            acronyms.append(Acronym(short, start, end, score=found.score))
    return acronyms
