"""Rules that label what is plain in unlabelled text, and mask what is not.

They make training data only. At prediction time the network decides alone.
"""

import re
from collections import Counter
from collections.abc import Iterable
from enum import Enum

from scripts.bundle.wording import formulae, words
from spacy_irf.core.letters import WORD, acronym_letters, align_letters, fold, singular
from spacy_irf.core.pair_features import schwartz_hearst_start
from spacy_irf.records import Extent, Labels

ROMAN = re.compile(r"(?=[IVX])X{0,3}(IX|IV|V?I{0,3})[a-c]?")
_CANDIDATE = re.compile(r"(?<![\w.])(?:[A-Z]\.){2,}|[^\W_]+(?:[-&][^\W_]+)*")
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
_BRACKETED = re.compile(r"[(\[]([^()\[\];,]{1,80})[)\];,]")
_PLAIN_END = re.compile(r"[^.;:()\[\]\n]*$")


class Verdict(Enum):
    NO, UNSURE, YES = range(3)


def overlaps(extent: Extent, others: Iterable[Extent]) -> bool:
    return any(start < extent[1] and extent[0] < end for start, end in others)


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


class Rules:
    def __init__(self, texts: Iterable[str]) -> None:
        counts = Counter(word for text in texts for word in WORD.findall(text))
        self._ordinary = {
            word
            for word, count in counts.items()
            if word.islower() and count >= 2 and count > counts[word.upper()]
        }.union(words("headings"))
        self._never = {*formulae(), *words("units")}

    def judge(self, word: str) -> Verdict:
        """Whether a word is an acronym, going by its spelling alone."""
        capitals, digits = sum(map(str.isupper, word)), sum(map(str.isdigit, word))
        if capitals < 2:
            return Verdict.UNSURE if word in ("2D", "3D", "G7", "G8", "G20") else Verdict.NO
        if word in self._never or ROMAN.fullmatch(word) or _SEQUENCE.fullmatch(word) or digits > 3:
            return Verdict.NO
        if word.lower() in self._ordinary:
            return Verdict.NO if len(word) > 6 else Verdict.UNSURE
        stem = singular(word)
        if _NAME_OR_CODE.match(stem) or (len(stem) > 7 and capitals + digits < len(stem) - 2):
            return Verdict.NO
        if capitals * 2 < len(stem) - digits:
            return Verdict.NO if len(stem) - capitals > 3 else Verdict.UNSURE
        odd = len(stem) > 8 or digits > 2 or word[0].isdigit() or word in words("counted_units")
        return Verdict.UNSURE if odd else Verdict.YES

    def mentions(self, text: str) -> Labels:
        """Acronyms, with no opinion on their long forms."""
        labels = Labels()
        ignored = [each.span() for kind in (_ADDRESS, _CODONS) for each in kind.finditer(text)]
        if _CREDITS.search(text):
            ignored += [initials.span() for initials in _INITIALS.finditer(text)]
        for candidate in _CANDIDATE.finditer(text):
            word = candidate[0]
            if word.islower() or overlaps(candidate.span(), ignored) or _SERIAL_NUMBER.search(word):
                continue
            if word in words("counted_units") and _AFTER_NUMBER.match(text, candidate.start()):
                continue
            if word.endswith("."):
                known = word in ("U.S.", "U.K.", "U.N.", "U.S.A.", "E.U.")
                (labels.acronyms if known else labels.masked).append(candidate.span())
            else:
                self._label_compound(text, candidate, labels)
        return labels

    def _label_compound(self, text: str, compound: re.Match[str], labels: Labels) -> None:
        parts = [part.span() for part in WORD.finditer(text, *compound.span())]
        verdicts = [self.judge(text[slice(*part)]) for part in parts]
        if Verdict.UNSURE in verdicts or "&" in compound[0]:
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

    def label(self, text: str) -> Labels:
        """Acronyms, and the definitions whose initials leave no doubt."""
        labels = self.mentions(text)
        for bracket in _BRACKETED.finditer(text):
            extent, inside = bracket.span(1), bracket[1]
            before = text[max(bracket.start() - 200, 0) : bracket.start()]
            if " " in inside.strip() and extent not in labels.acronyms:
                continue
            if long_form := _evident_long_form(inside, text, bracket.start()):
                labels.acronyms = [a for a in labels.acronyms if not overlaps(a, [extent])]
                labels.acronyms.append(extent)
                labels.long_forms.append(long_form)
                labels.links.append((extent, long_form))
            elif len(inside) > 4 and inside in self._ordinary:
                continue
            elif could_define(inside, before) and not ROMAN.fullmatch(inside.upper()):
                is_panel = len(inside) == 1 and inside in "ABCDEFabcdef"
                labels.masked += [extent] * (not is_panel or spells_last_word(inside, before))
        defined = dict(labels.links)
        labels.masked_links = [
            extent
            for extent in labels.acronyms
            if extent not in defined and may_be_defined(text, extent)
        ]
        return labels


def may_be_defined(text: str, extent: Extent) -> bool:
    """Whether an acronym without a link might have a long form that the labels missed."""
    start, end = extent
    short, before, after = text[start:end], text[max(start - 200, 0) : start], text[end : end + 120]
    letters = "".join(filter(str.isalpha, acronym_letters(short)))
    if re.search(r"[(\[,;:=“\"«]\s?$|\bor $", before):
        named = re.search(r"[A-ZÀ-Ý]\w+ [(\[]$", before)
        if named or could_define(short, before):
            return True
    initials = "".join(word[0] for word in WORD.findall(fold(before))[-len(letters) :])
    following = re.match(r"\s?[(\[,:=–-]\s?([^);]*)", after)
    nearby = " ".join(following[1].split()[: len(letters) + 2]) if following else ""
    return initials == letters or schwartz_hearst_start(letters, fold(nearby)) >= 0


def _evident_long_form(short: str, text: str, bracket: int) -> Extent | None:
    letters = acronym_letters(short)
    if sum(map(str.isupper, short)) < 2 or ROMAN.fullmatch(short) or len(short) > 10:
        return None
    clause = _PLAIN_END.search(text, max(bracket - 150, 0), bracket)
    assert clause
    end = clause.start() + len(clause[0].rstrip())
    starts = [word.start() for word in re.compile(r"\S+").finditer(text, clause.start(), end)]
    readings = []
    for start in starts[-len(letters) - 3 :]:
        long = text[start:end]
        offsets = align_letters(short, long)
        spans = [word.span() for word in WORD.finditer(long)]
        if len(offsets) < len(letters) or offsets[0] or "," in long or short in long:
            continue
        content = [first for first, last in spans if last - first > 3]
        if {*content, spans[-1][0]} <= set(offsets):
            readings.append((start, end))
    return readings[0] if len(readings) == 1 else None
