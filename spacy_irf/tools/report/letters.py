"""Mark long forms, and the letters in them that make the acronym."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_irf.core.letters import align_letters
from spacy_irf.records import Acronym

_PLAIN, _LONG_FORM, _LETTER = 0, 1, 2
_RUN_OF_ONE_KIND = re.compile(rb"\x00+|\x01+|\x02+")


class Run(NamedTuple):
    """Characters that look alike."""

    text: str
    in_long_form: bool
    is_letter: bool


def lettered(short: str, long: str) -> list[Run]:
    """A long form that stands alone, as in the glossary."""
    kinds = bytearray(len(long))
    for offset in _letter_offsets(short, long):
        kinds[offset] = _LETTER
    return runs(long, kinds, 0, len(long))


def character_kinds(text: str, acronyms: Sequence[Acronym]) -> bytearray:
    """A kind for each character, since long forms may nest and overlap as elements cannot."""
    kinds = bytearray(len(text))
    letters = []
    for acronym in acronyms:
        start, end = acronym.long_start_char, acronym.long_end_char
        if acronym.is_definition and start is not None and end is not None:
            kinds[start:end] = [_LONG_FORM] * (end - start)
            letters += [start + each for each in _letter_offsets(acronym.short, text[start:end])]
    for offset in letters:
        kinds[offset] = _LETTER
    return kinds


def _letter_offsets(short: str, long: str) -> Iterator[int]:
    """The acronym's letters in the long form, each with its combining marks."""
    for offset in align_letters(short, long):
        yield offset
        while (offset := offset + 1) < len(long) and unicodedata.category(long[offset])[0] == "M":
            yield offset


def runs(text: str, kinds: bytearray, start: int, end: int) -> list[Run]:
    return [
        Run(text[run.start() : run.end()], run[0][0] != _PLAIN, run[0][0] == _LETTER)
        for run in _RUN_OF_ONE_KIND.finditer(kinds, start, end)
    ]
