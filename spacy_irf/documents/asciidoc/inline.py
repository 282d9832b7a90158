"""The prose within a paragraph of AsciiDoc."""

import html
import re

from spacy_irf.documents.html import HtmlReader
from spacy_irf.documents.limits import MAX_NESTING
from spacy_irf.documents.prose import LINE, OMISSION, ProseBuilder, is_note_mark

_MAX_VALUE = 300
_BUILT_IN = {
    **dict.fromkeys(("blank", "empty", "wj", "zwsp"), ""),
    **{"amp": "&", "apos": "'", "cpp": "C++", "nbsp": " ", "plus": "+", "sp": " "},
}
_LETTER = r"[^\W_]"
_ROLES = r"(?:\[[\w.#][\w.# -]*+\])?"
_BRACKETED = r"(?:\\[\[\]]|[^\[\]]|\[[^\[\]]*+\])*+"


def _between(mark: str, name: str) -> str:
    """Doubled marks work anywhere, and single ones around whole words."""
    mark = re.escape(mark)
    return (
        rf"{_ROLES}(?:{mark}{mark}(?P<{name}_anywhere>(?:[^{mark}]|{mark}(?!{mark}))++){mark}{mark}"
        rf"|(?<!{_LETTER})(?<!{mark}){mark}(?=\S)"
        rf"(?P<{name}>(?:[^{mark}]|(?<={_LETTER}){mark}(?={_LETTER}))++)(?<=\S){mark})"
    )


# Each search is bounded or stops at the next mark of its kind, which keeps the cost linear.
# The name of the last group that matches says how to read it.
_MARKUP = re.compile(
    "|".join(
        [
            r"(?P<line>(?:(?<=[ \t])\+)?(?:\r\n?|\n))",
            r"\\(?P<escaped>[*_`#^~+{\[\]<(|&])",
            r"\+\+\+(?P<html>(?:[^+]|\+(?!\+\+))*+)\+\+\+",
            rf"pass:[a-z,]{{0,40}}\[(?P<html_macro>{_BRACKETED})\]",
            r"\$\$(?P<code_dollars>[^$]++)\$\$",
            # Curved quotes and apostrophes, and the quotes of older versions.
            r"""(?P<quote>(?<![\w`])["']`(?=[^\s`])|(?<=[^\s`])`["'](?!\w)|(?<=\w)`')""",
            r"``(?P<styled_quote>[^`']++)''",
            _between("`", "code"),
            _between("+", "code_plus"),
            r"(?P<nothing>\[\[\[?[\w:][^\[\]\r\n]*+\]\]\]?|\(\(\([^()]++\)\)\))",
            r"\(\((?P<sealed_term>[^()]++)\)\)",
            r"<<(?=[\w#/.:{])[^<>,]++,(?P<sealed_reference>[^<>]++)>>",
            r"(?P<omitted_reference><<[\w#/.:{][^<>]*+>>)",
            rf"footnote(?:ref)?:[\w-]{{0,99}}+\[(?P<styled_note>{_BRACKETED})\]",
            rf"(?P<nothing_macro>\b(?:image|icon|anchor|indexterm):[^\s\[]{{0,999}}+\[{_BRACKETED}\])",
            r"(?:\b(?:link|xref|mailto):|\b(?:https?|ftp|irc|file)://|\{[\w-]++\}(?=[/#\[]))"
            rf"[^\s\[]{{0,999}}+\[(?P<label>{_BRACKETED})\]",
            rf"(?P<omitted_macro>\b[a-z]\w{{1,30}}+:[^\s\[]{{0,200}}+\[{_BRACKETED}\])",
            r"(?P<omitted_address>\b(?:https?|ftp|irc|file)://[^\s\[\]<>]*[^\s\[\]<>.,;:)])",
            r"\{(?P<attribute>\w[\w:-]*+)\}",
            r"(?P<entity>&(?:[a-zA-Z]\w{1,30}|#\d{1,6}|#x[\da-fA-F]{1,5});)",
            _between("*", "styled_strong"),
            _between("_", "styled_emphasis"),
            _between("#", "styled_mark"),
            r"\^(?P<raised>[^\s^]++)\^|~(?P<lowered>[^\s~]++)~",
        ]
    )
)
# What follows a link's label: its attributes, or the caret that opens a new window.
_AFTER_LABEL = re.compile(r'"?(?:(?:^|,) ?[\w-]+=|\^?"?$)')


class InlineReader:
    def __init__(self, prose: ProseBuilder) -> None:
        self.attributes: dict[str, str] = dict(_BUILT_IN)
        self._prose, self._html = prose, HtmlReader(prose)

    def read(self, start: int, end: int, depth: int = 0) -> None:
        markup = _MARKUP.finditer(self._prose.raw, start, end) if depth < MAX_NESTING else ()
        for match in markup:
            self._prose.copy(start, match.start())
            self._read_markup(match, depth + 1)
            start = match.end()
        self._prose.copy(start, end)

    def _read_markup(self, match: re.Match[str], depth: int) -> None:
        prose, before, group = self._prose, self._prose.length, match.lastgroup or ""
        kind, content, (start, end) = group.partition("_")[0], match[group], match.span(group)
        if kind == "line":
            prose.gap(LINE)
        elif group == "styled_note":
            prose.gap(LINE)
            self.read(start, end, depth)
            prose.gap(LINE)
        elif kind in ("styled", "sealed"):
            self.read(start, end, depth)
        elif kind == "label" and (label := _AFTER_LABEL.split(content, 1)[0]):
            self.read(start + label.startswith('"'), start + len(label), depth)
        elif kind == "html" and content.lstrip().startswith("<"):
            self._html.read(start, end)
            self._html.resume_prose()
        elif kind == "raised" and is_note_mark(content, prose.last_character):
            prose.put_note_mark(content, *match.span())
        elif kind in ("escaped", "raised", "lowered"):
            # With its marks, since it may hold no space.
            prose.put(content, *match.span())
        elif kind == "quote":
            prose.put(content.strip("`"), *match.span())
        elif kind == "entity":
            prose.put(html.unescape(content), start, end)
        elif kind == "attribute":
            prose.put(self._value(content), *match.span())
        elif kind != "nothing":
            prose.put(OMISSION, match.start(), match.start())
            prose.add_region("fixed-width", before)
        if kind in ("sealed", "label", "html", "attribute"):
            prose.seal(before)

    def _value(self, name: str) -> str:
        value = self.attributes.get(name.lower(), OMISSION)
        is_markup = len(value) > _MAX_VALUE or value.endswith("\\") or _MARKUP.search(value)
        return OMISSION if is_markup else value
