"""Where units end in version 2 features, and which spellings count as one word."""

import re
import unicodedata
from itertools import chain

from spacy_irf.core.letters import SILENT, fold

_INVISIBLE = r"\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_COMBINING = (
    "".join(
        char
        for char in map(
            chr, chain(range(0x300, 0x1100), range(0x1780, 0x1E00), range(0x20D0, 0x20F1))
        )
        if unicodedata.category(char)[0] == "M"
    )
    + r"\u3099\u309a\ufe00-\ufe0f\ufe20-\ufe2f"
)
# These scripts put no space beside a Latin word. Each ideograph or hiragana is a unit.
_SINGLES = r"\u3005-\u309f\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_KATAKANA = r"\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_HANGUL = r"\u1100-\u11ff\u3131-\u318e\uac00-\ud7ff"
_THAI = r"\u0e01-\u0e4e"
UNSPACED = _SINGLES + _KATAKANA + _HANGUL + _THAI
_LETTER = rf"[^\W_{UNSPACED}]"

# White space and a unit. Long runs are cut, so that they can be remembered.
PIECE = re.compile(
    rf"[\s{_INVISIBLE}]*+(?:"
    r"[a-zA-Z0-9]{1,64}+(?![^\0-\x7f])|[\0-\x7f](?<![a-zA-Z0-9])"
    rf"|{_LETTER}(?:[{_INVISIBLE}]*+{_LETTER}|[{_COMBINING}]){{0,63}}"
    rf"|[{_KATAKANA}][{_KATAKANA}\u3099\u309a]{{0,63}}|[{_HANGUL}]{{1,64}}|[{_THAI}]{{1,64}}"
    rf"|.[{_COMBINING}]{{0,8}})"
)
GAP = re.compile(rf"[\s{_INVISIBLE}]*")
_HIDDEN = re.compile(rf"[{_INVISIBLE}]")
_HAS_UNSPACED = re.compile(rf"[{UNSPACED}]")


def plain_spelling(word: str) -> str:
    """Composed, with no ligatures, full-width forms or invisible characters."""
    return word if word.isascii() else unicodedata.normalize("NFKC", _HIDDEN.sub("", word))


def word_key(word: str) -> str:
    """Without case or accents, as words in capitals often lose theirs."""
    if word.isascii():
        return word.lower()
    plain = plain_spelling(word)
    return plain if _HAS_UNSPACED.match(plain) else fold(plain).replace(SILENT, "")


def split_words(text: str) -> list[str]:
    """The units that are not marks."""
    units = (piece.strip() for piece in PIECE.findall(text.rstrip()))
    return [unit for unit in units if unit[:1].isalnum()]
