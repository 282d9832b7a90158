"""What site generators and Markdown's dialects add to a page, masked before it is parsed.

A mask is as long as what it hides and keeps its line ends, so every offset still holds.
"""

import re

from spacy_irf.documents.prose import OMITTED_MASK, SILENT_MASK

_LINE_START = r"(?<![^\r\n])"
_BLANK_LINE = r"\n[ \t\r]*\n"
_UNREAD_BLOCK = r"\{[{%][-<%]? *(?:comment|highlight)\b"
# Each search stops at the next opening of its kind, which keeps the cost linear. A tag also stops
# at a backtick or a closing HTML tag, for a page may quote its two halves as code.
_STANDS_FOR_WORDS = (
    # Jinja's and Liquid's values, and Hugo's and Quarto's shortcodes.
    rf"\{{{{2,3}}(?:(?!</|-->|{_BLANK_LINE})[^{{}}`]|\{{[^{{}}`<]*+\}})*+\}}{{2,3}}",
    r"\{\{</[^{}<>`]*+>\}\}",
    # Pandoc's citation keys and Quarto's cross-references.
    r"(?<![\w./\\])@(?:\w+(?:[-:.#&+?/]\w+)*+|\{[^{}\s]++\})",
)
_STANDS_FOR_NOTHING = (
    rf"{_LINE_START}{_UNREAD_BLOCK}(?:(?!{_UNREAD_BLOCK}).)*?"
    r"\{[{%][-<%]? *(?:end|/ ?)(?:comment|highlight) *[->%]?[%}]\}",
    r"\{%(?:(?!\{%|</|-->)[^`])*?%\}",
    # Attributes: {#id}, {.class}, {key=value} and {: ...}.
    r"\{(?::| *+(?:[#.][^\W\d]|[\w-]++=))[^{}`<>\r\n]*+\}",
    # Jinja's comments. Shell scripts and style sheets have a `{#` too, but no space after it.
    r"\{#(?:[\s-](?:(?!\{#)[^`])*?|[^{}`<\r\n]*?)#\}",
    # The name of a MyST role, and a MyST target.
    r"\{[\w:+-]++\}(?=`)",
    rf"{_LINE_START}\([\w:./-]++\)=(?!\S)",
    # MDX's imports.
    rf"{_LINE_START}import [\w{{}}*, ]{{1,500}} from (?:'[^'\r\n]*+'|\"[^\"\r\n]*+\");?",
    # The kind of a GitHub alert, and MkDocs' table of contents and snippets.
    r"(?:(?<=>)|(?<=> ))\[![\w-]++\][+-]?(?![(\[])",
    rf"{_LINE_START}(?:\[TOC\](?!\S)|\[\[_TOC_\]\]|--8<-- \"[^\r\n\"]*+\")",
)
_NOT_PROSE = re.compile(
    rf"(?=[{{@(\[i-])(?:{'|'.join(_STANDS_FOR_NOTHING)}|(?P<words>{'|'.join(_STANDS_FOR_WORDS)}))",
    re.S,
)
_SCRIPT = re.compile(r"(?<=[A-Za-z])(?:~[\dx]{1,3}~(?!~)|\^\d\d?\^(?=[A-Za-z]))")
_IN_LINE = re.compile(r"[^\r\n]")


def mask_templates(raw: str) -> str:
    return _NOT_PROSE.sub(_mask, raw)


def mask_scripts(markdown: str) -> str:
    """Hide the marks around a word's lowered or raised digits, as in `CO~2~` and `m^6^A`."""
    return _SCRIPT.sub(lambda match: f"{SILENT_MASK}{match[0][1:-1]}{SILENT_MASK}", markdown)


def _mask(match: re.Match[str]) -> str:
    silent = _IN_LINE.sub(SILENT_MASK, match[0])
    return OMITTED_MASK + silent[1:] if match["words"] else silent
