"""Features of a whole (acronym, long form) candidate, built on their letter alignment.

Stored weights depend on every detail here.
"""

import math
import re
import unicodedata
from bisect import bisect_right

from spacy_irf.core.letters import LINE_WRAP, SILENT, WORD, acronym_letters, align, fold, singular

PAIR_FEATURES = 40
# Bounds the cost of aligning; longer candidates are judged by their beginning.
MAX_CHARS = 300
_SENTENCE_BREAK = re.compile(r"[.!?]\s")
_FUNCTION_WORD_LENGTH = 3


def schwartz_hearst_start(letters: str, folded: str) -> int:
    """Where Schwartz and Hearst's right-to-left match of the letters begins, or -1."""
    offset = len(folded)
    for letter in reversed(letters[1:]):
        offset = folded.rfind(letter, 0, offset)
        if offset < 0:
            return -1
    offset = folded.rfind(letters[:1], 0, offset)
    while offset > 0 and folded[offset - 1].isalnum():
        offset = folded.rfind(letters[:1], 0, offset)
    return offset


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace(SILENT, "")
    return LINE_WRAP.sub("", text) if "\n" in text else text


def _shared(letters: str, available: str) -> int:
    return sum(min(letters.count(letter), available.count(letter)) for letter in set(letters))


def pair_features(short: str, long: str) -> list[float]:
    short, long = _plain(short[:MAX_CHARS]), _plain(long[:MAX_CHARS])
    letters, folded = acronym_letters(short), fold(long)
    words = [word.span() for word in WORD.finditer(folded)]
    if not letters or not words:
        return [0.0] * PAIR_FEATURES
    starts = [start for start, _ in words]
    initials = set(starts)
    path = align(letters, folded, initials)
    offsets = [offset for offset in path if offset >= 0]
    missed = [letter for letter, offset in zip(letters, path, strict=True) if offset < 0]
    missed_digits = sum(letter.isdigit() for letter in missed)
    missed_letters = len(missed) - missed_digits
    on_initials = len(initials.intersection(offsets))
    inner = [offset for offset in offsets if offset not in initials]
    scattered = [offset for offset in inner if offset - 1 not in offsets]
    used = {bisect_right(starts, offset) - 1 for offset in offsets}
    skipped = [word for number, word in enumerate(words) if number not in used]
    skipped_content = sum(end - start > _FUNCTION_WORD_LENGTH for start, end in skipped)
    capitals = fold("".join(filter(str.isupper, long)))
    count, last_word = len(letters), len(words) - 1
    rule_start = schwartz_hearst_start(letters, folded)
    return [
        len(offsets) / count,
        not missed,
        missed_letters == 0,
        missed_letters == 1,
        min(missed_digits, 2),
        on_initials / count,
        on_initials == count,
        len(scattered) / count,
        not scattered,
        min(sum(starts[number] not in offsets for number in used), 2),
        path[0] == starts[0],
        path[0] in initials,
        path[-1] == starts[-1],
        path[-1] >= starts[-1],
        min(min(used, default=3), 3) / 2,
        min(last_word - max(used, default=-1), 3) / 2,
        not skipped,
        skipped_content == 0,
        min(skipped_content, 6) / 2,
        min(len(skipped) - skipped_content, 6) / 2,
        min(sum(long[start].isupper() for start, _ in skipped), 3) / 2,
        _shared(letters, "".join([folded[start] for start in starts])) / count,
        _shared(letters, folded) / count,
        _shared(letters, capitals) / count,
        capitals == letters,
        rule_start == starts[0],
        rule_start > starts[0],
        long.count("(") + long.count("[") != long.count(")") + long.count("]"),
        any(folded[start:end] == letters for start, end in words),
        folded.startswith(letters),
        "," in long,
        ";" in long or _SENTENCE_BREAK.search(long) is not None,
        math.log(len(words)) / 2,
        max(min(len(words) - count, 8), -4) / 4,
        math.log(sum(end - start for start, end in words) / count) / 2,
        singular(short) != short and folded.endswith("s"),
        short.islower(),
        " " in short,
        count == 1,
        count == 2,
    ]
