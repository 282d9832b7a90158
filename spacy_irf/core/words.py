"""What a unit is by itself, wherever it stands. Version 2 weights depend on every detail here."""

import re
import struct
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
_PACK = struct.Struct(f"<QQII{OWN_COLUMNS}iBB??").pack
_ROMAN = re.compile(r"(?=[ivxl])(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_SEGMENT = re.compile(r"[AE]?a+|[AE]+(?!a)|0+|.")
_SHAPES = {u.DIGIT: "0", u.LOWER: "a", u.UPPER: "A", u.UPPER_VOWEL: "E", u.IDEOGRAPH: "i"}
_COMMON = 4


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
    if len(shape) != len(word):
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


def describe_word(unit: str, lexicon: Lexicon, word_rows: int) -> bytes:
    is_word = unit[0].isalnum()
    word = plain_spelling(unit) if is_word else unit[0]
    key = word_key(word) or word if is_word else fold(word)
    folded = key if key.isascii() else fold(key).replace(SILENT, "") or key
    shape = word.translate(_SHAPE_TABLE)
    *shapes, case, acronym_like = _read_shape(shape)
    kind = u.PAD if unit == "\0" else u.kind_of(unit[0])
    # A combining mark with nothing to stand on.
    kind = u.MARK if kind < u.PAD else kind
    level, known = lexicon.as_word(key), 0
    segments: tuple[object, ...] = ()
    if acronym_like:
        known, segments = (
            lexicon.as_acronym(word),
            _segments(singular(word), shape[: len(singular(word))], lexicon),
        )
    roman = _ROMAN.fullmatch(key) is not None
    rows = [
        *shapes,
        _shape_row(("word", case, min(len(key), 6), level, roman) if is_word else ("mark", kind)),
        _shape_row(("acronym", known, level, segments)),
        _shape_row(("initial", folded[0]) if folded[0] < "\u3400" else ("script", shape[:1])),
    ]
    word_hash, affix_rows, base = hashed(key), word_rows // 2, lexical_rows(word_rows)
    codes = [ord(char) for char in folded]
    return _PACK(
        sum({1 << code % 61 for code in codes}) * is_word,
        int.from_bytes(bytes([code % 251 + 1 for code in codes[:SPELT_LETTERS]]), "little"),
        word_hash,
        codes[0],
        # ACT and act have a row each.
        (hashed(singular(word)) if acronym_like else word_hash) % word_rows,
        word_rows + hashed("<" + key[:3]) % affix_rows,
        word_rows + hashed(key[-3:] + ">") % affix_rows,
        *[base + row for row in rows],
        kind,
        min(len(codes), 255),
        acronym_like,
        level >= _COMMON,
    )
