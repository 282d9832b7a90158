"""Linking the mentions of a whole text to their definitions, or to a glossary."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from spacy_irf.core.decoding import Coverage
from spacy_irf.core.letters import WORD, acronym_letters, fold, mention_key, normalize, stem
from spacy_irf.core.spelling import UNSPACED
from spacy_irf.records import Acronym, Detection, Extent

# Not `letters.WORD`, which is for folded text: an acronym must also end where a script without
# spaces begins, or at a direction mark.
_WORD_CHAR = rf"[^\W_{UNSPACED}]|[\u0300-\u036f\u00ad]"
SEARCHED_WORD = re.compile(rf"(?:{_WORD_CHAR})+|[{UNSPACED}]")
_IN_WORD = re.compile(_WORD_CHAR)
NUMBERED = re.compile(r"[-\u2010\u2011]\d")
_LETTERED = re.compile(r"[A-Z][-\u2010\u2011]\w+|\w+[-\u2010\u2011][A-Z]")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"([^\W\d_]+)[ \xa0]$"), re.compile(r" ([^\W\d_]+)")
_IDENTIFIER = re.compile(r"[^\W_]_[^\W_]")
_ROMAN = re.compile("[IVX]+")
_NUMBERED_THINGS = re.compile(
    "annex|article|category|chapter|class|complex|factor|figure|grade|group|level|part|phase"
    "|section|stage|table|type|volume"
)
_DOUBTFUL, _SURE = 0.9, 0.97


def _is_distinctive(short: str) -> bool:
    """Whether the bare string can be trusted: `C` and `at` mean many things in one text."""
    letters = sum(char.isalnum() for char in short)
    return letters > 1 and (letters > 2 or not (short.isalpha() and short[1:].islower()))


def spellings_of(short: str) -> set[str]:
    one = stem(short)
    if one[1:].islower():
        return {short, one}
    return {short, one, one + "s", one + "es" * one.endswith(("S", "X"))}


def _is_in_identifier(text: str, extent: Extent) -> bool:
    start, end = extent
    is_joined = "_" in (text[start - 1 : start], text[end : end + 1])
    return is_joined and bool(_IDENTIFIER.search(text, max(start - 2, 0), end + 2))


def _is_something_else(text: str, extent: Extent, acronyms: set[Extent]) -> bool:
    """A word of a heading (WHY IT MATTERS), a numeral (stage IV), or part of MAX_RAM."""
    start, end = extent
    if _is_in_identifier(text, extent):
        return True
    before = _WORD_BEFORE.search(text, max(start - 20, 0), start)
    for word in filter(None, (before, _WORD_AFTER.match(text, end))):
        if len(word[1]) > 1 and word[1].isupper() and word.span(1) not in acronyms:
            return True
    if before and _ROMAN.fullmatch(text, start, end):
        name = before[1]
        return bool(_NUMBERED_THINGS.fullmatch(name.lower())) or (len(name) > 3 and name.istitle())
    return False


def is_word_edge(text: str, place: int) -> bool:
    """Whether a word can begin or end here. Where a script has no spaces, one can anywhere."""
    return not (place and _IN_WORD.match(text, place) and _IN_WORD.match(text, place - 1))


def _further_mentions(text: str, known: Mapping[str, float]) -> Iterator[Detection]:
    """Every whole-word occurrence of the known spellings, the longest first at each place."""
    # Thousands of spellings may share a first word (H-ABCD), but they have few lengths.
    lengths: dict[str, dict[int, None]] = defaultdict(dict)
    for spelling in sorted(known, key=len, reverse=True):
        if word := SEARCHED_WORD.match(spelling):
            lengths[word[0]][len(spelling)] = None
    for start, first_word in _occurrences(text, lengths):
        for length in lengths[first_word]:
            end = start + length
            whole = end <= len(text) and text[start:end] in known and is_word_edge(text, end)
            # IL-6 is not a mention of IL, unless the tagger says so.
            if whole and not NUMBERED.match(text, end):
                yield Detection((start, end), known[text[start:end]])
                break


def whole_word_mentions(text: str, shorts: Iterable[str]) -> list[Extent]:
    """Where these acronyms or their plurals stand, in order, if the bare string can be trusted."""
    spellings = (each for short in shorts if _is_distinctive(short) for each in spellings_of(short))
    found = _further_mentions(text, dict.fromkeys(filter(_is_distinctive, spellings), 1.0))
    return sorted(each.extent for each in found if not _is_in_identifier(text, each.extent))


def is_lettered(short: str) -> bool:
    """R-CNN is an acronym of its own, not a compound of CNN."""
    return bool(_LETTERED.fullmatch(short))


def _occurrences(text: str, words: Mapping[str, object]) -> Iterator[tuple[int, str]]:
    if len(words) > 64:
        yield from (
            (word.start(), word[0]) for word in SEARCHED_WORD.finditer(text) if word[0] in words
        )
        return
    # Searching word by word is faster for a few, but would not stay linear for many.
    for word in words:
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            if is_word_edge(text, start) and is_word_edge(text, end):
                yield start, word
            start = text.find(word, end)


def _with_further_mentions(
    text: str, detections: list[Detection], glossary: Mapping[str, str]
) -> list[Detection]:
    """Add the mentions of defined acronyms that the tagger passed over or ran into a compound."""
    known: dict[str, float] = {}
    for found in detections:
        short = text[slice(*found.extent)]
        if found.long_form and _is_distinctive(stem(short)):
            known.update(dict.fromkeys(spellings_of(short), found.score))
    if not known:
        return detections
    keys = {mention_key(spelling) for spelling in known}
    settled: list[Detection] = []
    others: list[Detection] = []
    for found in detections:
        short = text[slice(*found.extent)]
        key = mention_key(short)
        stands = found.long_form or key in keys or key in glossary or is_lettered(short)
        (settled if stands else others).append(found)
    coverage = Coverage(len(text), (found.extent for found in settled))
    tagged = {found.extent for found in detections}
    further = [
        found
        for found in sorted(_further_mentions(text, known))
        if found.extent not in tagged and not _is_something_else(text, found.extent, tagged)
    ]
    settled += [found for found in further + others if coverage.claim(found.extent)]
    return sorted(settled)


def _is_doubtful(text: str, found: Detection) -> bool:
    if not found.long_form or not found.link_score or found.link_score >= _DOUBTFUL:
        return False
    initials = "".join(word[0] for word in WORD.findall(fold(text[slice(*found.long_form)])))
    return initials != acronym_letters(text[slice(*found.extent)])


def _without_doubtful_rivals(text: str, detections: list[Detection]) -> list[Detection]:
    """Texts seldom redefine an acronym, so beside a sure definition a doubtful one is a mention."""
    doubtful = [each for each in detections if _is_doubtful(text, each)]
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
