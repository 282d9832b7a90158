"""What a unit is by itself, wherever it stands. Version 2 weights depend on every detail here."""

import re
import struct
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.features import SHAPE_ROWS, lexical_rows
from spacy_irf.core.letters import SILENT, fold, singular
from spacy_irf.core.lexicon import Lexicon, hashed
from spacy_irf.core.spelling import plain_spelling, word_key

OWN_COLUMNS = 9
SPELT_LETTERS = 8
# A packed description: `WORD_FIELDS` reads what `_PACK` writes.
WORD_FIELDS = [
    ("letter_set", "<u8"),
    ("spelling", "<u8"),
    ("hash", "<u4"),
    ("first", "<u4"),
    ("ids", "<i4", OWN_COLUMNS),
    ("kind", "u1"),
    ("length", "u1"),
    ("acronym_like", "?"),
    ("common", "?"),
]
_PACK = struct.Struct(f"<Q{SPELT_LETTERS}sII{OWN_COLUMNS}iBB??").pack
_ROMAN = re.compile(r"(?=[ivxl])(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_SEGMENT = re.compile(r"[AE]?a+|[AE]+(?!a)|0+|.")
_SHAPES = {u.DIGIT: "0", u.LOWER: "a", u.UPPER: "A", u.UPPER_VOWEL: "E", u.IDEOGRAPH: "i"}
_COMMON = 4
_ASCII_SPELLING = bytes(code % 251 + 1 for code in range(256))


class _ShapeTable(dict[int, str]):
    def __missing__(self, code: int) -> str:
        kind = u.kind_of(chr(code))
        # Katakana, hiragana, Hangul and the other uncased scripts each have their own shape.
        script = (
            "h"
            if 0x3041 <= code < 0x30A0
            else "g"
            if code >= 0xAC00
            else "k"
            if code >> 12 == 3
            else "u"
        )
        self[code] = _SHAPES.get(kind, script if kind == u.UNCASED else "")
        return self[code]


_SHAPE_TABLE = _ShapeTable()


def spelling_codes(folded: np.ndarray) -> np.ndarray:
    """One byte for each letter, never 0. Packed, they compare a word with a row of initials."""
    return (folded % 251 + 1).astype(np.uint8)


@lru_cache(4096)
def _shape_row(description: object) -> int:
    return hashed(repr(description)) % SHAPE_ROWS


@lru_cache(4096)
def _read_shape(shape: str) -> tuple[int, int, int, str, bool]:
    """Three rows of the table, the word's kind of case, and whether it looks like an acronym."""
    cases = shape.replace("E", "A")
    length, capitals, digits = len(shape), cases.count("A"), cases.count("0")
    inner_capitals = capitals - cases.startswith("A")
    runs = re.sub(r"(.)\1+", r"\1\1", cases)
    return (
        _shape_row(("ends", cases[:4], cases[-2:])),
        _shape_row(("vowels", shape[:6]) if capitals == length else ("runs", runs[:7])),
        _shape_row(("counts", min(length, 12), min(capitals, 8), min(digits, 4))),
        "mixed" if 0 < inner_capitals < length - 1 else runs[:3],
        inner_capitals > 0 or 0 < digits < length,
    )


def _segments(word: str, shape: str, lexicon: Lexicon) -> tuple[object, ...]:
    """Whether a word of mixed case or with digits is built of ordinary words: fitModel, 64MB."""
    if len(shape) != len(word) or not shape.strip("AE"):
        return ()
    parts = [word[slice(*part.span())] for part in _SEGMENT.finditer(shape)]
    return tuple(
        "number"
        if part.isdigit()
        else ("capitals", min(lexicon.as_acronym(part), 2))
        if part.isupper()
        else (part.islower(), min(len(part), 4), lexicon.as_word(word_key(part)) > 1)
        for part in parts[: 2 * (len(parts) > 1)]
    )


@lru_cache(2**14)
def _kind_rows(
    shape: str, length: int, level: int, roman: bool, known: int, segments: tuple[object, ...]
) -> tuple[int, ...]:
    """The rows that a word shares with all others of its kind."""
    *rows, case, _ = _read_shape(shape)
    word = _shape_row(("word", case, length, level, roman))
    return (*rows, word, _shape_row(("acronym", known, level, segments)))


@lru_cache(2**13)
def _first_character(char: str) -> tuple[int, int]:
    """Its kind, and the row for it as an initial."""
    # A combining mark with nothing to stand on is a mark.
    kind = u.PAD if char == "\0" else u.kind_of(char)
    return u.MARK if kind < u.PAD else kind, _shape_row(("initial", char))


def describe_word(unit: str, lexicon: Lexicon, word_rows: int) -> bytes:
    is_word = unit[0].isalnum()
    word = plain_spelling(unit) if is_word else unit[0]
    key = word_key(word) or word if is_word else fold(word)
    letters: Sequence[int]
    if key.isascii():
        folded, letters = key, key.encode()
        spelling = key[:SPELT_LETTERS].encode().translate(_ASCII_SPELLING)
    else:
        folded = fold(key).replace(SILENT, "") or key
        letters = list(map(ord, folded))
        spelling = bytes([code % 251 + 1 for code in letters[:SPELT_LETTERS]])
    shape, word_hash = word.translate(_SHAPE_TABLE), hashed(key)
    acronym_like, level = _read_shape(shape)[-1], lexicon.as_word(key)
    # ACT and act have a row each.
    identity, known = word_hash, 0
    segments: tuple[object, ...] = ()
    if acronym_like:
        one = singular(word)
        identity, known = hashed(one), lexicon.as_acronym(word)
        segments = _segments(one, shape[: len(one)], lexicon)
    roman = _ROMAN.fullmatch(key) is not None
    ends, pattern, counts, as_word, as_acronym = _kind_rows(
        shape, min(len(key), 6), level, roman, known, segments
    )
    kind, initial = _first_character(unit[0])[0], _first_character(folded[0])[1]
    affix_rows, base = word_rows // 2, lexical_rows(word_rows)
    return _PACK(
        sum({1 << code % 61 for code in letters}) * is_word,
        spelling,
        word_hash,
        letters[0],
        identity % word_rows,
        word_rows + hashed("<" + key[:3]) % affix_rows,
        word_rows + hashed(key[-3:] + ">") % affix_rows,
        base + ends,
        base + pattern,
        base + counts,
        base + (as_word if is_word else _shape_row(("mark", kind))),
        base + as_acronym,
        base + (initial if folded[0] < "\u3400" else _shape_row(("script", shape[:1]))),
        kind,
        min(len(letters), 255),
        acronym_like,
        level >= _COMMON,
    )
