"""HTML: the text that a browser shows, less code and formulae."""

import re
from collections import defaultdict
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

import webencodings

from spacy_irf.documents.document import Document, line_starts
from spacy_irf.documents.prose import (
    LINE,
    OMISSION,
    PARAGRAPH,
    SILENT_MASK,
    ProseBuilder,
    RegionKind,
    is_note_mark,
)
from spacy_irf.documents.templates import mask_templates
from spacy_irf.documents.text import decode_source, marked_up_document
from spacy_irf.errors import InputError

_INLINE_CODE = frozenset({"code", "kbd", "math", "samp", "tt", "var"})
# The text of an option, or of a text area, is the value that its form sends.
_FORM_VALUES = frozenset({"datalist", "select", "textarea"})
_NOT_PROSE = _INLINE_CODE | _FORM_VALUES | {"iframe", "pre", "script", "style", "svg", "template"}
_FORMULA_CLASSES = frozenset({"arithmatex", "katex", "math", "MathJax", "mwe-math-element"})
_BLOCKS = frozenset(
    """address article aside blockquote body button caption details div dl fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section
    summary table title ul""".split()  # noqa: SIM905
)
_TABLES = frozenset({"table", "dl"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "title"})
# ARIA's roles, and the classes that Pandoc, LaTeXML, MediaWiki and publishers write.
_ROLES: dict[RegionKind, set[str]] = {
    "abstract": {"doc-abstract", "abstract", "ltx_abstract"},
    "bibliography": {
        *("doc-bibliography", "bibliography", "csl-bib-body"),
        *("ltx_bibliography", "references", "ref-list"),
    },
}
# `abbr` also gives dates a tooltip, and stars a meaning.
_ACRONYM = re.compile(r"\s*(?=.*[^\W\d_])\S+(?: \S+)?\s*")
_DATE = re.compile(r"^\d{4}-?\d\d|\b\d\d?:\d\d\b")
_MAX_ACRONYM_LENGTH = 40
# A character reference, or a formula left for MathJax.
_SPECIAL = re.compile(
    r"(?P<reference>&#?\w{1,32};?)|\\\(.{0,2000}?\\\)|\\\[.{0,2000}?\\\]|\$\$.{1,2000}?\$\$", re.S
)
_DECLARES_CHARSET = re.compile(
    rb"<(?:meta[^<>]{1,200}charset|\?xml[^<>]{1,200}encoding)\s*=[\s\"']*([\w.:-]+)", re.I
)
_DECLARATION_BYTES = 4096


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    raw = decode_source(data, source, encoding, declared=_declared_encoding(data))
    prose = ProseBuilder(mask_templates(raw))
    reader = HtmlReader(prose)
    if not reader.read(0, len(prose.raw)):
        cause = "a tag, comment or script is never closed"
        raise InputError(source, cause, f"line {reader.getpos()[0]}")
    document = marked_up_document(prose, source, "html")
    if not document.text and prose.raw.strip():
        raise InputError(source, "holds no text; a page made by scripts must be saved as rendered")
    return replace(document, raw=raw)


def _declared_encoding(data: bytes) -> str | None:
    """What the page's label means to a browser, for which ASCII is Windows-1252."""
    if not (match := _DECLARES_CHARSET.search(data, 0, _DECLARATION_BYTES)):
        return None
    label = match[1].decode()
    known = webencodings.lookup(label)
    return known.codec_info.name if known and known.name != "replacement" else label


class _OpenElement(NamedTuple):
    start: int
    role: RegionKind | None
    long_form: str


class HtmlReader(HTMLParser):
    """Adds the prose of stretches of HTML to a builder. Markdown shares it for embedded tags."""

    def __init__(self, prose: ProseBuilder) -> None:
        super().__init__()
        self._prose = prose
        self._skipped_tag: str | None = None
        self._skipped_depth = 0
        self._in_superscript = False
        self._open: defaultdict[str, list[_OpenElement]] = defaultdict(list)

    def read(self, start: int, end: int) -> bool:
        """Read a stretch of the source. False if it stops in the middle of a construct."""
        markup = self._prose.raw[start:end]
        self.reset()
        self._start, self._end = start, end
        self._line_starts = line_starts(markup, "\n")
        # The tag flushes trailing text. `close` would too, but in quadratic time on broken markup.
        self.feed(markup + "<wbr>")
        return not self.rawdata

    def resume_prose(self) -> None:
        self._skipped_tag, self._in_superscript = None, False

    def admits(self, text: str, start: int) -> bool:
        """Whether to read text that stands at this point. A note mark is left to the builder."""
        if self._skipped_tag:
            return False
        if self._in_superscript and is_note_mark(text, self._prose.last_character):
            self._prose.put_note_mark(text, start, start + len(text))
            return False
        return True

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Word's "<![if ...]>" and the like are comments to a browser, but raise in the base class.
        end = self.rawdata.find(">", i)
        return end + 1 if end >= 0 else -1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped_tag:
            self._skipped_depth += tag == self._skipped_tag
            return
        attributes = {name: value or "" for name, value in attrs}
        is_formula = not _FORMULA_CLASSES.isdisjoint(attributes.get("class", "").split())
        self._separate(tag, is_start=True)
        self._in_superscript |= tag == "sup"
        if tag in _NOT_PROSE or (is_formula and tag in ("span", "div")):
            self._skipped_tag, self._skipped_depth = tag, 1
            if tag in _INLINE_CODE or tag == "span":
                start = self._prose.length
                self._prose.put(OMISSION, self._offset(), self._offset())
                if tag not in ("math", "span", "var"):
                    self._prose.add_region("fixed-width", start)
        else:
            self._open_element(tag, attributes)

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_tag:
            self._skipped_depth -= tag == self._skipped_tag
            # An unclosed <code> ends with its block and does not take the rest of the page.
            is_unclosed = tag in _BLOCKS and self._skipped_tag in _INLINE_CODE
            if self._skipped_depth and not is_unclosed:
                return
            self._skipped_tag = None
        self._in_superscript &= tag != "sup"
        self._close_element(tag)
        self._separate(tag, is_start=False)

    def handle_data(self, data: str) -> None:
        raw, start = self._prose.raw, self._offset()
        if not self.admits(data, start):
            return
        # The parser has replaced references in `data`, so its extent is found in the source.
        end = start + 1 if raw.startswith("<", start) else raw.find("<", start, self._end)
        end = self._end if end < 0 else min(end, self._end)
        for match in _SPECIAL.finditer(raw, start, end):
            self._prose.copy(start, match.start())
            self._prose.put(unescape(match[0]) if match["reference"] else OMISSION, *match.span())
            start = match.end()
        self._prose.copy(start, end)

    def _open_element(self, tag: str, attributes: dict[str, str]) -> None:
        role = _role(tag, attributes)
        long_form = attributes.get("title", "") if tag in ("abbr", "acronym") else ""
        # Others are noted only so that their end tags do not close the one around them.
        if role or long_form or self._open.get(tag):
            self._open[tag].append(_OpenElement(self._prose.length, role, long_form))

    def _close_element(self, tag: str) -> None:
        if not self._open.get(tag):
            return
        start, role, long_form = self._open[tag].pop()
        if role:
            self._prose.add_region(role, start)
        length = self._prose.length - start
        if long_form and length <= _MAX_ACRONYM_LENGTH:
            short = self._prose.last_characters(length)
            is_words = SILENT_MASK not in long_form and not _DATE.search(long_form)
            if is_words and _ACRONYM.fullmatch(short):
                self._prose.add_entry(short, long_form)

    def _separate(self, tag: str, is_start: bool) -> None:
        if tag in _TABLES:
            self._prose.table_edge()
        elif tag in _BLOCKS:
            self._prose.gap(PARAGRAPH)
        elif not is_start:
            return
        elif tag in ("td", "th", "dd"):
            self._prose.next_cell()
        elif tag in ("tr", "dt"):
            self._prose.next_row()
        elif tag == "br":
            self._prose.gap(PARAGRAPH if self._prose.last_character == LINE else LINE)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._start + self._line_starts[line - 1] + column


def _role(tag: str, attributes: dict[str, str]) -> RegionKind | None:
    if tag in _HEADINGS or attributes.get("role") == "heading":
        return "heading"
    names = f"{attributes.get('role', '')} {attributes.get('class', '')}".split()
    return next((kind for kind, known in _ROLES.items() if not known.isdisjoint(names)), None)
