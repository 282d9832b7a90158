"""The words around an acronym, as evidence of its sense."""

import re
from collections.abc import Sequence

from spacy_irf.records import Extent

# Words are cut short, which joins most of their inflections. Without spaces, two ideographs count.
_STEM = 7
_WORD = re.compile(rf"([^\W\d_\u3040-\u9fff]{{2,{_STEM}}})[^\W_\u3040-\u9fff]*")
_IDEOGRAPHS = re.compile(r"(?=([\u30a1-\u9fff]{2}))")
_REACH, _MENTIONS_READ = 900, 6


def words_of(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return words if text.isascii() else words + _IDEOGRAPHS.findall(text)


def words_around(text: str, mentions: Sequence[Extent], reach: int = _REACH) -> set[str]:
    """Near a few of the mentions, spread over the text, so that the cost is bounded."""
    step = -(-len(mentions) // _MENTIONS_READ)
    words: set[str] = set()
    read = 0
    for start, end in mentions[::step]:
        words.update(words_of(text[max(start - reach, read) : end + reach]))
        read = end + reach
    return words
