"""The characters that LaTeX's accents, ligatures and symbols print, as pylatexenc knows them."""

import unicodedata
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text

LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " "}

# pylatexenc lacks these, or prints a look-alike.
_ASCII = {"textless": "<", "textgreater": ">", "textbar": "|", "textasciicircum": "^"}

_CONVERTER = LatexNodes2Text()


@lru_cache(maxsize=4096)
def accented(command: str) -> str:
    return unicodedata.normalize("NFC", _CONVERTER.latex_to_text(command))


@lru_cache(maxsize=4096)
def symbol(name: str) -> str:
    """The character that a macro without arguments prints, if any."""
    if name in ("%", "&", "$", "#", "_", "{", "}"):
        return name
    if name in _ASCII:
        return _ASCII[name]
    text = getattr(_CONVERTER.latex_context.get_macro_spec(name), "simplify_repl", None)
    return text if isinstance(text, str) and len(text) == 1 else ""
