"""Rules that tell acronyms by their spelling and setting, and mask the rest.

They make training data only.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import Enum

from scripts.bundle.wording import formulae, words
from spacy_irf.core.letters import WORD, singular
from spacy_irf.core.spelling import UNSPACED, word_key
from spacy_irf.records import Extent, Labels

ROMAN = re.compile(r"(?=[IVX])X{0,3}(IX|IV|V?I{0,3})[a-c]?")
SPELT = rf"[^\W_{UNSPACED}]+"
CANDIDATE = re.compile(rf"(?<![\w.])(?:[A-Z]\.){{2,}}|{SPELT}(?:[-&]{SPELT})*")
_SUFFIX = re.compile(r"\d{1,3}[A-Za-zα-ω]?|[A-Zα-ω]\d?|I+|alpha\d?|beta\d?|gamma")
_SEQUENCE = re.compile(r"[ACGTUN]{6,}")
# Names with a suffix (EcoRI, LacZ), and catalogue or mutation codes (C57BL, R117H).
_NAME_OR_CODE = re.compile(r"[A-Z][a-z]{2,}[A-Z\d]|[A-Z][a-z]?\d\d+[A-Z]|S\d[A-H]$")
_SERIAL_NUMBER = re.compile(r"\d{5}|\d{4}-\d")
_AFTER_NUMBER = re.compile(r"(?<=\d )")
# Where two or three capitals are somebody's initials.
_CREDITS = re.compile(
    r"\b[A-Z]{2,3},? (?:and [A-Z]{2,3} )?(?:conceived|drafted|wrote|supervised|participated)\b"
)
_INITIALS = re.compile(r"(?:(?<![a-z] )|(?<=and ))\b[A-Z]{2,3}\b(?!-)")
_CODONS = re.compile(r"\b(?:[ACGTU]{1,4}[ -]){3,}[ACGTU]{1,4}\b|\b(?:ATG|AUG|TGA|TAA)\b(?!\))")
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:)\S+")
# Paths, file names, identifiers, calls, options, tickets, citation keys and quantities.
_NOT_PROSE = re.compile(
    r"(?<![\w\\])\w*(?:[_\\]+\w+)+|(?<![\w.-])[\w.-]+@[\w.-]+|\b\w+\(\)|(?<=\s)--?[A-Za-z]+"
    r"|\b\w+\.(?:exe|dll|txt|xml|ini|log|inf|com|htm|EXE|DLL|TXT|COM)\b|%\w+%|\$[A-Za-z]{2}\w*"
    r"|\b[A-Z]{2,}-\d{4,}[-\d]*|\[[A-Z][A-Za-z-]*\d[\w.-]*\]|\b0x\w+|\b\d+[kKMGT][Bb]\b",
    re.ASCII,
)
# A name with a number (AC-2, SP-800, FY2014) is a code in one field and an acronym in another.
_NUMBERED = re.compile(r"[A-Za-z]+-?\d{2,}|[A-Z]{2}-\d+")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"([^\W\d_]+),? +$"), re.compile(r",? +([^\W\d_]+)")
_DOTTED = ("U.S.", "U.K.", "U.N.", "U.S.A.", "E.U.", "U.S.C.", "C.F.R.", "D.C.", "Ph.D.")
_AUTHOR = r"\b[A-Z][a-zà-ÿ]+ [A-Z](?:-?[A-Z]){0,2}\b"
_AUTHORS = re.compile(
    rf"(?:{_AUTHOR}, )*{_AUTHOR}(?:,? et al| \((?:19|20)\d\d[a-z]?\))"
    rf"|(?:{_AUTHOR}, ){{2,}}{_AUTHOR}"
)
_IGNORED = (_ADDRESS, _CODONS, _NOT_PROSE, _AUTHORS)


class Verdict(Enum):
    NO, UNSURE, YES = "no", "unsure", "yes"


def overlaps(extent: Extent, others: Iterable[Extent]) -> bool:
    return any(start < extent[1] and extent[0] < end for start, end in others)


class Rules:
    def __init__(
        self,
        ordinary: Mapping[str, int],
        defined: Mapping[str, int],
        verdicts: Mapping[str, Verdict],
    ) -> None:
        """How many documents use each `word_key` as a word, and define each acronym."""
        self._ordinary, self._defined, self._verdicts = ordinary, defined, verdicts
        self._never = {*formulae(), *words("units")}

    def is_ordinary(self, word: str) -> bool:
        return self._ordinary.get(word_key(word), 0) >= (40 if len(word) < 4 else 3)

    def is_attested(self, word: str) -> bool:
        stem = singular(word)
        return word in _DOTTED or stem in self._verdicts or self._defined.get(stem, 0) > 0

    def judge(self, word: str) -> Verdict:
        """Whether a word is an acronym, wherever it stands."""
        stem = singular(word)
        if verdict := self._verdicts.get(word) or self._verdicts.get(stem):
            return verdict
        capitals, digits = sum(map(str.isupper, word)), sum(map(str.isdigit, word))
        defined = self._defined.get(stem, 0)
        if capitals < 2:
            return Verdict.UNSURE if word in ("2D", "3D", "G7", "G8", "G20") else Verdict.NO
        if word in self._never or ROMAN.fullmatch(word) or _SEQUENCE.fullmatch(word) or digits > 3:
            return Verdict.NO
        if self.is_ordinary(word):
            return Verdict.UNSURE if defined > (len(word) > 3) else Verdict.NO
        if defined > 1 and word not in words("counted_units"):
            return Verdict.YES
        if _NAME_OR_CODE.match(stem) or (len(stem) > 7 and capitals + digits < len(stem) - 2):
            return Verdict.UNSURE if defined else Verdict.NO
        if capitals * 2 < len(stem) - digits:
            return Verdict.NO if len(stem) - capitals > 3 and not defined else Verdict.UNSURE
        odd = len(stem) > 5 or digits > 1 or word[0].isdigit() or word in words("counted_units")
        return Verdict.UNSURE if odd else Verdict.YES

    def mentions(self, text: str, defined: Collection[str] = ()) -> Labels:
        """Acronyms, with no opinion on their long forms. The document defines `defined`."""
        labels = Labels()
        ignored = [each.span() for kind in _IGNORED for each in kind.finditer(text)]
        if _CREDITS.search(text):
            ignored += [initials.span() for initials in _INITIALS.finditer(text)]
        for candidate in CANDIDATE.finditer(text):
            word, extent = candidate[0], candidate.span()
            is_defined = singular(word) in defined
            if (word[1:].islower() and word.isalpha()) or word.islower() or len(word) == 1:
                labels.masked += [extent] * (is_defined and not self.is_ordinary(word))
            elif (
                overlaps(extent, ignored)
                or _SERIAL_NUMBER.search(word)
                or word in words("counted_units")
                and _AFTER_NUMBER.match(text, extent[0])
            ):
                continue
            elif word.endswith("."):
                verdict = Verdict.YES if word in _DOTTED else self._verdicts.get(word)
                _record(labels, extent, verdict or Verdict.UNSURE)
            elif self._is_shouted(text, extent):
                if not self.is_ordinary(word):
                    sure = is_defined or self._defined.get(word, 0) > 3
                    unsure = Verdict.NO if self.judge(word) is Verdict.NO else Verdict.UNSURE
                    _record(labels, extent, Verdict.YES if sure else unsure)
            elif is_defined and not ROMAN.fullmatch(word):
                labels.acronyms.append(extent)
            else:
                self._label_compound(text, candidate, labels, defined)
        return labels

    def _is_shouted(self, text: str, extent: Extent) -> bool:
        """Whether a word in capitals stands beside an ordinary word in capitals."""
        start, end = extent
        beside = _WORD_BEFORE.search(text, max(start - 25, 0), start), _WORD_AFTER.match(text, end)
        return text[start:end].isupper() and any(
            len(word[1]) > 1 and word[1].isupper() and self._is_plain_word(word[1])
            for word in filter(None, beside)
        )

    def _is_plain_word(self, word: str) -> bool:
        return self.is_ordinary(word) and self.judge(word) is not Verdict.YES

    def _label_compound(
        self, text: str, compound: re.Match[str], labels: Labels, defined: Collection[str]
    ) -> None:
        whole = self._verdicts.get(compound[0])
        if whole or self._defined.get(compound[0], 0) > 2 and "&" in compound[0]:
            _record(labels, compound.span(), whole or Verdict.YES)
            return
        parts = [part.span() for part in WORD.finditer(text, *compound.span())]
        verdicts = [
            Verdict.YES
            if singular(word) in defined and word[1:].lower() != word[1:]
            else self.judge(word)
            for word in (text[slice(*part)] for part in parts)
        ]
        numbered = (code := _NUMBERED.match(compound[0])) and self._defined.get(code[0], 0) < 2
        if Verdict.UNSURE in verdicts or "&" in compound[0] or numbered and Verdict.YES in verdicts:
            labels.masked.append(compound.span())
            return
        found: list[Extent] = []
        for number, ((start, end), verdict) in enumerate(zip(parts, verdicts, strict=True)):
            follows = bool(found) and found[-1][1] == start - 1
            if follows and (verdict is Verdict.YES or _SUFFIX.fullmatch(text, start, end)):
                found[-1] = (found[-1][0], end)
            elif verdict is Verdict.YES:
                short_prefix = number == 1 and start - compound.start() == 2
                found.append((compound.start() if short_prefix else start, end))
        labels.acronyms += found


def _record(labels: Labels, extent: Extent, verdict: Verdict) -> None:
    if verdict is not Verdict.NO:
        (labels.acronyms if verdict is Verdict.YES else labels.masked).append(extent)
