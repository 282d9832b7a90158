"""Matching the letters of an acronym to a long form.

Stored weights depend on `fold`, `singular`, `acronym_letters` and `align` as they are.
"""

import re
import unicodedata
from functools import lru_cache

MAX_LETTERS = 16
# What combining marks and soft hyphens fold to: part of a word, but never a letter of it.
SILENT = "\u00ad"
WORD = re.compile(rf"(?:[^\W_]|{SILENT})+")
LINE_WRAP = re.compile(r"(?<=[^\W\d_])[-\u2010\u00ad][ \t]*\r?\n[ \t]*(?=[^\W\d_])")
_PUNCTUATION = re.compile(r"[.\s\-\u2010-\u2013\u00ad]")
_MAX_SHORT_CHARS = 64

# Names spell these out: TNF-α, tumour necrosis factor alpha.
_GREEK = dict(zip("αβγδεκλμς", "abgdeklmσ", strict=True))
_INITIAL, _CONTINUATION, _INNER, _OPENING_BONUS = 10, 7, 5, 4


def fold_char(char: str) -> str:
    """One character with its case and accent removed."""
    if unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf"):
        return SILENT
    if not char.isalnum():
        plain = unicodedata.normalize("NFKC", char)
        return plain if len(plain) == 1 and not plain.isalnum() else char
    base = unicodedata.normalize("NFKD", char)[0].lower()[0]
    return _GREEK.get(base, base) if base.isalnum() else char


class _FoldTable(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = fold_char(chr(code))
        return self[code]


_FOLD_TABLE = _FoldTable()


def fold(text: str) -> str:
    """Remove case and accents, keeping every offset."""
    return text.lower() if text.isascii() else text.translate(_FOLD_TABLE)


def normalize(text: str) -> str:
    """A long form without differences of case, spacing, ligatures or line wrapping."""
    unwrapped = LINE_WRAP.sub("", unicodedata.normalize("NFKC", text)).replace(SILENT, "")
    return " ".join(unwrapped.casefold().split())


def singular(short: str) -> str:
    """An acronym without its plural s: CNNs, mAbs, but not Ras."""
    plural = len(short) > 2 and short[-1] == "s" and any(c.isupper() for c in short[1:])
    return short[:-1].rstrip("'’") if plural else short


def stem(short: str) -> str:
    """As `singular`, and OSes too."""
    return short[:-2] if short.endswith(("Ses", "Xes")) and len(short) > 3 else singular(short)


@lru_cache(maxsize=4096)
def _cached_key(short: str) -> str:
    composed = unicodedata.normalize("NFKC", short)
    return stem(_PUNCTUATION.sub("", composed)) or short


def mention_key(short: str) -> str:
    """What mentions of one acronym share: CNN and CNNs, U.S. and US. Case counts."""
    return _cached_key(short) if len(short) <= _MAX_SHORT_CHARS else short


@lru_cache(maxsize=4096)
def acronym_letters(short: str) -> str:
    """The folded letters and digits that a long form should account for."""
    return "".join(c for c in fold(singular(short)) if c.isalnum())[:MAX_LETTERS]


def align(letters: str, folded: str, initials: set[int]) -> tuple[int, ...]:
    """The best ordered match: an offset in `folded` for each letter, or -1 where it has none."""
    if len(initials) == len(letters):
        starts = tuple(sorted(initials))
        if "".join([folded[start : start + 1] for start in starts]) == letters:
            return starts
    # The best (score, offsets) of the letters so far, by the last offset that they used.
    paths: dict[int, tuple[int, tuple[int, ...]]] = {-2: (0, ())}
    for letter in letters:
        extended = {last: (score, (*path, -1)) for last, (score, path) in paths.items()}
        lasts = sorted(paths)
        best, passed = paths[-2], 1
        offset = folded.find(letter)
        while offset >= 0:
            while passed < len(lasts) and lasts[passed] < offset:
                if paths[lasts[passed]][0] > best[0]:
                    best = paths[lasts[passed]]
                passed += 1
            gain = _INITIAL + _OPENING_BONUS * (offset == 0) if offset in initials else _INNER
            score, path = best[0] + gain, best[1]
            adjacent = paths.get(offset - 1)
            if adjacent and adjacent[0] + _CONTINUATION > score:
                score, path = adjacent[0] + _CONTINUATION, adjacent[1]
            if offset not in extended or score > extended[offset][0]:
                extended[offset] = (score, (*path, offset))
            offset = folded.find(letter, offset + 1)
        paths = extended
    return max(paths.values(), key=lambda entry: entry[0])[1]


def align_letters(short: str, long: str) -> list[int]:
    """The offsets in `long` of the letters that make up `short`."""
    folded = fold(long)
    initials = {word.start() for word in WORD.finditer(folded)}
    initials -= {wrap.end() for wrap in LINE_WRAP.finditer(long)}
    return [offset for offset in align(acronym_letters(short), folded, initials) if offset >= 0]


def letter_match(short: str, long: str) -> float:
    """The share of the acronym's letters that the long form holds in order."""
    return len(align_letters(short, long)) / max(len(acronym_letters(short)), 1)
