"""Version 2 features. Words repeat, so each is described once, and only its setting is computed."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

import numpy as np

from spacy_irf.core import units as u
from spacy_irf.core.features import SHAPE_ROWS, Features, letter_bits, lexical_rows
from spacy_irf.core.lexicon import Lexicon
from spacy_irf.core.spelling import GAP, PIECE
from spacy_irf.core.units import Array, Units
from spacy_irf.core.words import SPELT_LETTERS, WORD_FIELDS, describe_word, spelling_codes

_ROW = np.dtype([("size", "<u4"), ("unit_size", "<u2"), ("gap", "<u2"), *WORD_FIELDS])
_PACK_PIECE = struct.Struct("<IHH").pack
_REMEMBERED = 2**16
# The initials that may spell a word are as many as its letters, and this many more.
_SLACK = 3
_STEPS = np.arange(1, SPELT_LETTERS + _SLACK + 1)
_SIDES = np.stack([-_STEPS, _STEPS])
# Rows of the table for a unit's setting. A word's own rows are hashed, and may share them.
_GAP_ROWS, _LEFT_ROWS, _RIGHT_ROWS = SHAPE_ROWS - 1024, SHAPE_ROWS - 256, SHAPE_ROWS - 128
_SEPARATES = np.zeros(256, bool)
_SEPARATES[list(b":=&")] = True


@lru_cache(256)
def _gap_kind(gap: str) -> int:
    kinds = [u.kind_of(char) for char in gap.replace("\r\n", "\n").replace("\r", "\n")]
    if lines := kinds.count(u.NEWLINE):
        return u.PARAGRAPH_GAP if lines > 1 else u.LINE_GAP
    return u.TAB_GAP if u.TAB in kinds else min(kinds.count(u.SPACE), u.MANY_SPACES)


class _Memory(dict[str, bytes]):
    """Every unit of every text is looked up here, and `lru_cache` takes twice as long."""

    def __init__(self, describe: Callable[[str], bytes]) -> None:
        self._describe = describe

    def __missing__(self, piece: str) -> bytes:
        if len(self) >= _REMEMBERED:
            self.clear()
        self[piece] = description = self._describe(piece)
        return description


class Reader:
    """Turns texts into features. Threads may share one."""

    def __init__(self, lexicon: Lexicon, word_rows: int) -> None:
        self._lexicon, self._word_rows = lexicon, word_rows
        describe = partial(describe_word, lexicon=lexicon, word_rows=word_rows)
        self._describe_word = lru_cache(_REMEMBERED)(describe)
        self._pieces = _Memory(self._describe)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reader, (self._lexicon, self._word_rows)

    def _describe(self, piece: str) -> bytes:
        if piece[0] == " " and piece[1].isalnum():
            return _PACK_PIECE(len(piece), len(piece) - 1, u.ONE_SPACE) + self._describe_word(
                piece[1:]
            )
        gap = GAP.match(piece)
        assert gap
        unit = piece[gap.end() :]
        return _PACK_PIECE(len(piece), len(unit), _gap_kind(gap[0])) + self._describe_word(unit)

    def __call__(self, texts: Sequence[str]) -> Features:
        # A text's own NULs must not pass for padding.
        text = u.SEPARATOR.join(["", *(each.replace("\0", "\1") for each in texts), ""])
        rows = np.frombuffer(b"".join(map(self._pieces.__getitem__, PIECE.findall(text))), _ROW)
        ends = rows["size"].cumsum(dtype=np.int64)
        sizes = (len(each) + len(u.SEPARATOR) for each in texts[:-1])
        text_starts = np.array(list(accumulate(sizes, initial=len(u.SEPARATOR)))[: len(texts)])
        units = Units(text, text_starts, ends - rows["unit_size"], ends, rows["gap"].copy())
        kinds, firsts, gaps = rows["kind"].copy(), rows["first"].copy(), units.gaps
        acronym_like, lengths = rows["acronym_like"].copy(), rows["length"].copy()
        is_word = kinds >= u.IDEOGRAPH
        initials, text_index = firsts * is_word, units.text_index()

        beside_mark = np.ones(len(rows), bool)
        beside_mark[1:-1] = ~(is_word[:-2] & is_word[2:])
        may_be_short = (beside_mark & (lengths <= 5) & (lengths > 1)) | (lengths == 3)
        asked = np.flatnonzero(acronym_like | (may_be_short & ~rows["common"] & (kinds > u.DIGIT)))
        missing, exact = _neighbour_matches(rows[asked], asked, initials, kinds)

        base = lexical_rows(self._word_rows)
        ids = np.empty((len(rows), rows["ids"].shape[1] + 3), np.int32)
        # The columns of initials come last, and the last of a word's own is one of them.
        ids[:, :-4], ids[:, -3] = rows["ids"][:, :-1], rows["ids"][:, -1]
        ids[:, -4] = (np.minimum(kinds, u.UPPER) * 6 + gaps) * 6 + (base + _GAP_ROWS)
        ids[:-1, -4] += gaps[1:]
        ids[:, -2:] = base + _LEFT_ROWS, base + _RIGHT_ROWS
        size = np.minimum(lengths[asked], 5) * 2 + acronym_like[asked]
        ids[asked, -2:] += size[:, None] * 8 + missing * 2 + exact

        opens = (kinds == u.OPEN) | (kinds == u.QUOTE) | _SEPARATES.take(firsts, mode="clip")
        may_define = gaps == u.TAB_GAP
        may_define[1:] |= opens[:-1] & (kinds[1:] >= u.IDEOGRAPH) & (kinds[1:] != u.DIGIT)
        may_define[:-1] |= (kinds[:-1] > u.DIGIT) & (opens[1:] & (gaps[1:] == u.NO_GAP))
        is_spelt = missing.min(1) <= acronym_like[asked] * (lengths[asked] > 3)
        may_define[asked] |= is_spelt & (acronym_like[asked] | (lengths[asked] > 2))
        # An acronym may have its long form after a bracket, or on the next or the last line.
        sets_off = opens | (gaps >= u.LINE_GAP)
        may_define |= acronym_like & sets_off
        may_define[:-1] |= acronym_like[:-1] & sets_off[1:]
        may_name = acronym_like | ((kinds >= u.UPPER) & (lengths <= 2) & beside_mark)
        return Features(
            units=units,
            ids=ids,
            text_index=text_index,
            kinds=kinds,
            initials=initials,
            letter_sets=rows["letter_set"].copy(),
            word_hashes=rows["hash"].astype(np.uint64),
            acronym_like=acronym_like,
            may_define=may_define,
            may_name=may_name,
            first_chars=firsts,
            lexicon=self._lexicon,
        )


def _neighbour_matches(
    asked: Array, places: Array, initials: Array, kinds: Array
) -> tuple[Array, Array]:
    """How the initials before and after each asked word spell it.

    Returns how many of its letters they lack (0, 1, 2, or 3 for all), and whether the nearest
    words spell it exactly, each of shape (words, 2).
    """
    # Padding counts as words without initials, so that a text never sees the next.
    words = np.flatnonzero((initials > 0) | (kinds == u.PAD))
    nearby = initials[words].take(words.searchsorted(places)[:, None, None] + _SIDES, mode="clip")
    lengths = np.minimum(asked["length"], SPELT_LETTERS)[:, None, None]
    within = np.logical_and.accumulate(nearby > 0, axis=2) & (lengths + _SLACK >= _STEPS)
    own = asked["letter_set"][:, None]
    lacking = own & ~np.bitwise_or.reduce(letter_bits(nearby) * within, axis=2)
    # Clearing the lowest bit leaves nothing if at most one was set.
    several = lacking & (lacking - np.uint64(1)) > 0
    missing = np.where(lacking == own, 3, (lacking > 0).astype(np.int32) + several)

    codes = (spelling_codes(nearby) * (within & (lengths >= _STEPS)))[:, :, :SPELT_LETTERS]
    after = np.ascontiguousarray(codes[:, 1]).view("<u8")[:, 0]
    before = np.ascontiguousarray(codes[:, 0]).view(">u8")[:, 0]
    before = before >> (8 * (SPELT_LETTERS - lengths[:, 0, 0])).astype(np.uint64)
    return missing, np.stack([before, after], axis=1) == asked["spelling"][:, None]
