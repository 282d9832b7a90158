"""For each format: where in its source a long form may stand, and how it is spelt there."""

import html
import json
import re
from collections.abc import Iterable
from functools import cached_property

from spacy_irf.escaping import escape_latex, escape_markdown
from spacy_irf.records import Extent

_REACH = 1000
# A span's attributes, as in `[MRI]{.smallcaps}`, must stay beside its bracket.
_ATTRIBUTES = rf"\{{[#.:\w][^{{}}\n]{{0,{_REACH}}}+\}}"
_LABEL_END = re.compile(rf"[^\[\]]{{0,{_REACH}}}+\](?:\[\]|{_ATTRIBUTES}|(?![(\[]))")
_CLOSING_TAGS = re.compile(r"(?:</(?:abbr|acronym|sub|sup)>)*", re.I)
_CLOSING_EMPHASIS = re.compile(r"(?:[*_~]++(?=\w))?")
_MACRO_END = re.compile(r"(?<!\\)\\[a-zA-Z@]+\Z")
_LONGEST_NAME = 100
# The brackets of `:::tip[Title]` must end their line.
_BEFORE_TITLE = re.compile(r":::[\w-]+\Z")
_HTML_BLOCK = re.compile(r"^[ \t>*+\d.)-]*+<[a-zA-Z/!].*?(?:\n[ \t\r]*\n|\Z)", re.M | re.S)
# MathJax's delimiters also escape plain brackets, so only their content tells a formula.
_IN_BACKSLASHES = re.compile(r"\\([(\[])(?:(?!\\\1|\n[ \t\r]*\n).)*?\\[)\]]", re.S)
_MATHEMATICS = re.compile(r"[=^{+]|(?<!\\)_|\\[a-zA-Z]")


def mask(length: int, extents: Iterable[Extent]) -> bytearray:
    """1 for each character within one of `extents`."""
    covered = bytearray(length)
    for start, end in extents:
        covered[start:end] = b"\1" * (end - start)
    return covered


def _past(pattern: re.Pattern[str], raw: str, offset: int) -> int:
    match = pattern.match(raw, offset)
    return match.end() if match else offset


def _as_references(text: str, special: str) -> str:
    return re.sub(special, lambda match: f"&#{ord(match[0])};", text)


class Syntax:
    """A source without markup. Offsets are those of a mention in `raw`."""

    # Whether links reach a heading by its words.
    has_heading_anchors = False

    def __init__(self, raw: str) -> None:
        self.raw = raw

    def escape(self, text: str, offset: int) -> str:
        return text

    def space_at(self, offset: int) -> str:
        return " "

    def is_label(self, start: int, end: int) -> bool:
        """Whether the words themselves are what a reference goes by, as in the citation [TLS]."""
        return self.raw[start - 1 : start] == "[" and self.raw.startswith("]", end)

    def insertion_point(self, start: int, end: int) -> int | None:
        """The first offset from `end` on where text may be added, if one is near."""
        return end + self.is_label(start, end)


class _Html(Syntax):
    def escape(self, text: str, offset: int) -> str:
        return _as_references(html.escape(text), "[{}]")

    def is_label(self, start: int, end: int) -> bool:
        return False

    def insertion_point(self, start: int, end: int) -> int | None:
        return _past(_CLOSING_TAGS, self.raw, end)


class _Latex(Syntax):
    def escape(self, text: str, offset: int) -> str:
        return escape_latex(text)

    def space_at(self, offset: int) -> str:
        """TeX eats a bare space after a macro's name."""
        return "{} " if _MACRO_END.search(self.raw, max(0, offset - _LONGEST_NAME), offset) else " "

    def is_label(self, start: int, end: int) -> bool:
        return False

    def insertion_point(self, start: int, end: int) -> int | None:
        """After a group that opens within the mention, as in `CO\\textsubscript{2}`."""
        closing = "}" * (self.raw.count("{", start, end) - self.raw.count("}", start, end))
        return end + len(closing) if self.raw.startswith(closing, end) else None


class _Markdown(Syntax):
    has_heading_anchors = True

    @cached_property
    def _in_html_block(self) -> bytearray:
        return mask(len(self.raw) + 1, (each.span() for each in _HTML_BLOCK.finditer(self.raw)))

    @cached_property
    def _in_formula(self) -> bytearray:
        found = _IN_BACKSLASHES.finditer(self.raw)
        formulae = (each.span() for each in found if _MATHEMATICS.search(each[0]))
        return mask(len(self.raw) + 1, formulae)

    def escape(self, text: str, offset: int) -> str:
        # A backslash escapes nothing in a block of HTML.
        if self._in_html_block[offset]:
            return _as_references(text, r"[\\`*_\[\]<>|~${}]|&(?=#?\w+;)")
        # A replacement may start a line, where it must not open a list or a heading.
        special = r"[{}]|^[#+=:!-]|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})|(?<=^\d{4}))[.)](?!\S)"
        return re.sub(special, r"\\\g<0>", escape_markdown(text))

    def is_label(self, start: int, end: int) -> bool:
        """The text of the links `[MRI]` and `[MRI][]` is also their target."""
        opening = self.raw.rfind("[", max(0, start - _REACH), start)
        label_end = _LABEL_END.match(self.raw, end)
        if opening < 0 or not label_end or "]" in self.raw[opening:start]:
            return False
        if _BEFORE_TITLE.search(self.raw, max(0, opening - _LONGEST_NAME), opening):
            return False
        return not re.search(r"\n\s*\n", self.raw[opening : label_end.end()])

    def insertion_point(self, start: int, end: int) -> int | None:
        if self._in_formula[start]:
            return None
        if self.is_label(start, end):
            return _past(_LABEL_END, self.raw, end)
        # The mark that closes the subscript of `CO~2~`.
        end += self.raw.count("~", start, end) % 2 and self.raw.startswith("~", end)
        # Between a bracket and a letter, `**` would no longer close its emphasis.
        return _past(_CLOSING_EMPHASIS, self.raw, _past(_CLOSING_TAGS, self.raw, end))


class _Notebook(Syntax):
    """Markdown within the strings of a JSON file."""

    has_heading_anchors = True

    def __init__(self, raw: str) -> None:
        from spacy_irf.documents.ipynb import MarkdownCells

        super().__init__(raw)
        self._cells = MarkdownCells(raw)
        self._markdown = _Markdown(self._cells.text)

    def escape(self, text: str, offset: int) -> str:
        escaped = self._markdown.escape(text, self._cells.text_offset(offset))
        return json.dumps(escaped, ensure_ascii=False)[1:-1]

    def is_label(self, start: int, end: int) -> bool:
        return self._markdown.is_label(*self._in_markdown(start, end))

    def insertion_point(self, start: int, end: int) -> int | None:
        offset = self._markdown.insertion_point(*self._in_markdown(start, end))
        return offset and self._cells.source_map.raw_offset(offset, end=True)

    def _in_markdown(self, start: int, end: int) -> Extent:
        return self._cells.text_offset(start), self._cells.text_offset(end, end=True)


class _Rst(Syntax):
    def escape(self, text: str, offset: int) -> str:
        # A replacement may start a line, where it must not open a list or a field.
        return re.sub(r"[\\`*_|]|^\W|^(?=\w+[.)]\s)", r"\\\g<0>", text)


class _AsciiDoc(Syntax):
    has_heading_anchors = True

    def escape(self, text: str, offset: int) -> str:
        return _as_references(text, r"[\\`*_#^~+|!\[\]{}<>\";]|:(?!\s)|&(?=\S)|^\W|\.(?=\s)")


SYNTAXES: dict[str, type[Syntax]] = {
    "asciidoc": _AsciiDoc,
    "html": _Html,
    "ipynb": _Notebook,
    "jats": _Html,
    "latex": _Latex,
    "markdown": _Markdown,
    "rst": _Rst,
}
