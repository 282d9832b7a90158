"""Make one line of a user's text read as text, and never as markup."""

import re

# `$` starts a formula on GitHub, and `|` ends a table cell.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)")

_LATEX = str.maketrans(
    {special: "\\" + special for special in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # A bare bracket would open or close an optional argument.
        "[": "{[}",
        "]": "{]}",
    }
)

_SYNONYM_SPECIAL = re.compile(r"[\\,]|=(?=>)|^#")
# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_markdown(text: str) -> str:
    """For use within a line or a table cell."""
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text)


def escape_latex(text: str) -> str:
    return text.translate(_LATEX)


def escape_synonym(text: str) -> str:
    """For one term of a Solr or Elasticsearch synonym rule."""
    return _SYNONYM_SPECIAL.sub(r"\\\g<0>", text)


def for_terminal(text: str) -> str:
    """One line that a terminal only displays: control characters are spelled out."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(_spell_out, re.sub(r"\r\n|[\t\n\r]", " ", text))


def _spell_out(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode("ascii")
