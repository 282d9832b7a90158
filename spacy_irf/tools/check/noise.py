"""Marks of the model that no editor would ask an author to spell out."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from spacy_irf.core.letters import acronym_letters, align_letters, mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym
from spacy_irf.tools.check.layout import code_lines, table_keys
from spacy_irf.tools.check.sections import Stretches

# Where the spelling or the document speaks against an acronym, the model must be this sure.
_SURE, _LIKELY = 0.99, 0.9
_CONTEXT_CHARS = 80
# Most words in capitals that pass for acronyms have at least this many letters.
_WORD_LETTERS = 5
# Two numbered forms may be versions (SSH1, SSH2), and this many are labels.
_SERIES = 3

_WORD = re.compile(r"[^\W_]+")
_PLAIN = re.compile(r"[^\W\d_]{2,6}")
_PART_NUMBER = re.compile(r"\d{3}|\d\D+\d")
_NUMBERED = re.compile(r"([A-Z]{2,})\d{1,2}[A-Z]?")
# A small letter stands for any number, as in NAXISn.
_INDEXED = re.compile(r"[A-Z]{3,}(?:[nx]|x[A-Z])")
# Classes and products end in a word: QColor, PyDev.
_JOINED_NAME = re.compile(r"\w+[A-Z][a-z]{2,}")
_CALL_SIGN = re.compile(r"[A-Z]{1,2}\d[A-Z]{2,3}")
_ADDRESS = re.compile(
    r"(?<!\S)(?=\S{,200}?(?:://|\w@\w|\w[_=|\\]\w|<\w+>|[a-z]\.[a-z]{2}|[A-Z]{2}\.[A-Z]{2}))\S+"
    r"|(?<![^\s(\"“])(?:[~.]{,2}[/$]|\.(?=[A-Z]{2}))\S+"
)
_QUOTATION = re.compile(r'“[^“”]{1,200}”|(?<!\w)"\w[^"]{,200}"|«[^«»]{1,200}»|„[^„“]{1,200}“')
_CITATION_KEY = re.compile(r"\[[\w-]{2,24}\]")
_DESIGNATION = re.compile(r"\b[A-Z]{2,6}\s(?:\d{3,5}[-:]\d+|(?!19|20)\d{4,5})\b(?![.,]\d)")
_JOURNAL = re.compile(r"\b[A-Z]{2,6},?\s(?:(?:\d{4}\s)?vol\b|\d{1,3},\s\d+[-–]\d+,?\s\(?\d{4})")
_AS_CODE = re.compile(
    r"\$\{?([A-Z]\w+)|\b([A-Z]\w+)(?:=|\(\))|`([A-Z]\w+)`|#define ([A-Z]\w+)"
    r"|>([A-Z]\w+)(?:</span>)?</(?:code|tt|kbd|var|samp)>|\\(?:texttt|code)\{([A-Z]\w+)\}"
    r"|\b([A-Z]\w+)\s(?:environment\s)?(?:variable|macro|keywords?|flag|command|statement|clause)\b"
    r"|\b(?:keywords?|macros?|environment\svariables?)\s\(?([A-Z]\w+)|\b([A-Z]\w+) = \w+;\s*\n"
    r"|\b(?:[Pp]ress|[Hh]it|[Hh]old)\w*\s(?:down\s)?(?:the\s)?([A-Z]\w+)|\b(SIG[A-Z]{3,}|TODO|FIXME)"
)
_AS_NAME = re.compile(
    r"\b([A-Z]\w+)(?:[®™]|\((?:R|TM|tm)\)|,? (?:Inc|Ltd|LLC|GmbH|Corp|Corporation|Laboratories)\b)"
)
_OWNER = re.compile(r"(?:©|\bCopyright\b|^Authors?:)[^\n]{,100}", re.MULTILINE)
_PRODUCT = re.compile(
    r"\b(\w+)(?: v?\d[\w.~+-]*){,2} (?i:documentation|manual|handbook|user['’]?s? guide)\b"
)
_STATES = (
    "AK AL AR AZ CA CO CT DC DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH "
    "NJ NM NV NY OH OK OR PA RI SC SD TN TX UT VA VT WA WI WV WY"
)
_STATE = re.compile(
    rf"\b[A-Z][a-z]+,\s(?:{_STATES.replace(' ', '|')})(?=,?\sUSA?\b|\s\d{{5}}|[)\n])"
)
_AUTHORS = re.compile(r"(?:\b[A-Z][a-z]+ [A-Z]{1,2}, ){1,20}(?:[A-Z]\w+ [A-Z]{1,2}\b|et al)")
# A noun may come between: "the RDP client (remote desktop protocol)".
_GLOSS = re.compile(r"(?:\s+[a-z]+)?\s+\(([^()]{4,})")
_MINOR_WORDS = frozenset({"a", "and", "for", "in", "of", "on", "over", "the", "to"})


class Noise:
    """What one document shows about the strings that the model marked in it."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._sources = [document.raw or document.text, *(each.raw for each in document._included)]

    def is_literal(self, acronym: Acronym) -> bool:
        """Whether this mention cannot be reworded: it is in an address, a key or a quoted title."""
        return acronym.start_char in self._literals

    def is_glossed(self, acronym: Acronym) -> bool:
        """Whether words beside it explain it: a definition too loose for the model."""
        return self._is_bracketed(acronym) or self._is_spelt_nearby(acronym)

    def _is_spelt_nearby(self, acronym: Acronym) -> bool:
        """Whether it is the initials of a name in capitalised words, as in the heading above."""
        letters = acronym_letters(acronym.short).upper()
        start, end = acronym.start_char, acronym.end_char
        sides = (
            self._text[max(start - _CONTEXT_CHARS, 0) : start],
            self._text[end : end + _CONTEXT_CHARS],
        )
        return len(letters) > 2 and any(
            letters in "".join(word[0] for word in _WORD.findall(side) if word not in _MINOR_WORDS)
            for side in sides
        )

    def _is_bracketed(self, acronym: Acronym) -> bool:
        start, end = acronym.start_char, acronym.end_char
        letters = acronym_letters(acronym.short)
        if gloss := _GLOSS.match(self._text, end, end + _CONTEXT_CHARS):
            long = gloss[1]
        elif self._text.endswith(" (", 0, start) and self._text.startswith(")", end):
            words = self._text[max(start - _CONTEXT_CHARS, 0) : start - 2].split()
            long = " ".join(words[-len(letters) - 1 :])
        else:
            return False
        initials = {word.start() for word in _WORD.finditer(long)}
        matched = align_letters(acronym.short, long)
        return len(matched) >= 0.75 * len(letters) and len(initials.intersection(matched)) >= 2

    def is_something_else(self, key: str, score: float) -> bool:
        """Whether the string is a name, a piece of code or a word in capitals."""
        if key in self._names or key in self._code or _PART_NUMBER.search(key):
            return True
        if _INDEXED.fullmatch(key) or self._is_one_of_a_series(key) or self._is_marked_word(key):
            return True
        if _JOINED_NAME.fullmatch(key) or key in self._call_signs:
            return True
        is_plain = key.isupper() and _PLAIN.fullmatch(key)
        is_long = len(key) >= _WORD_LETTERS
        if is_long and key.isupper() and key.lower() in self._words:
            return True
        if not is_plain or is_long or key.lower() in self._words:
            return score < _SURE
        # Two capitals are as often a person's initials, and four a placeholder.
        return len(key) != 3 and score < _LIKELY

    def is_described_word(self, key: str, confidence: float) -> bool:
        """A command's or a setting's name, beside its description, can pass for a definition."""
        if key[1:].islower():
            return confidence < _SURE
        return confidence < _LIKELY and (key in self._code or key.lower() in self._words)

    def _is_one_of_a_series(self, key: str) -> bool:
        """Pins, registers and placeholders are numbered: COMP1, COMP2, COMP3."""
        numbered = _NUMBERED.fullmatch(key)
        return numbered is not None and self._series[numbered[1]] >= _SERIES

    def _is_marked_word(self, key: str) -> bool:
        """A word of the text in capitals, with one more sign: ZSCALE, PORTB."""
        if not key.isupper() or len(key) < _WORD_LETTERS:
            return False
        # SMTPS is built on an acronym, though the text also has `smtp`.
        return any(
            rest.lower() in self._words and rest not in self._words for rest in (key[1:], key[:-1])
        )

    def occurrences(self, short: str) -> int:
        """How often the source has the string, also where it is not prose or was not marked."""
        spellings = {short, mention_key(short), mention_key(short) + "s"}
        return sum(self._source_words[each] for each in spellings)

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(self._text))

    @cached_property
    def _series(self) -> Counter[str]:
        return Counter(each[1] for each in map(_NUMBERED.fullmatch, self._words) if each)

    @cached_property
    def _call_signs(self) -> set[str]:
        """One such string may be an acronym (C4ISR), but many are codes."""
        signs = set(filter(_CALL_SIGN.fullmatch, self._words))
        return signs if len(signs) >= 2 * _SERIES else set()

    @cached_property
    def _source_words(self) -> Counter[str]:
        return Counter(word for source in self._sources for word in _WORD.findall(source))

    @cached_property
    def _code(self) -> set[str]:
        uses = (use for source in self._sources for use in _AS_CODE.finditer(source))
        return {*(use[use.lastindex or 0] for use in uses), *table_keys(self._text)}

    @cached_property
    def _names(self) -> set[str]:
        """Firms, trade marks, and the document's own product and owner."""
        owners = " ".join(_OWNER.findall(self._text))
        title = self._text[:200].partition("\n")[0]
        return {*_AS_NAME.findall(self._text), *_WORD.findall(owners), *_PRODUCT.findall(title)}

    @cached_property
    def _literals(self) -> Stretches:
        patterns = (_ADDRESS, _CITATION_KEY, _DESIGNATION, _JOURNAL, _STATE, _AUTHORS)
        found = [each for pattern in patterns for each in pattern.finditer(self._text)]
        found += [each for each in _QUOTATION.finditer(self._text) if _is_title(each[0].split())]
        return Stretches([*(each.span() for each in found), *code_lines(self._text)])


def is_name_or_unit(key: str) -> bool:
    """Such words (Perl, regex, µs) are used without ceremony, whatever they once stood for."""
    return key[1:].islower() and (key.islower() or len(key) > 2) and key.isalpha()


def _is_title(words: Sequence[str]) -> bool:
    """Of quoted words. One alone is a value or a name, and speech is mostly in small letters."""
    return len(words) == 1 or 2 * sum(not word.islower() for word in words) > len(words)
