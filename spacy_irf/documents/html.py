"""HTML: the text that a browser shows, less code and formulae."""

import re
from html import unescape
from html.parser import HTMLParser

from spacy_irf.charsets import DECLARATION_BYTES
from spacy_irf.documents.document import Document, line_starts
from spacy_irf.documents.prose import LINE, OMISSION, PARAGRAPH, ProseBuilder, is_note_mark
from spacy_irf.documents.text import decode_source, marked_up_document
from spacy_irf.errors import InputError

_INLINE_CODE = frozenset({"code", "kbd", "math", "samp", "tt", "var"})
_NOT_PROSE = _INLINE_CODE | {"iframe", "pre", "script", "style", "svg", "template", "textarea"}
_FORMULA_CLASSES = frozenset({"arithmatex", "katex", "math", "MathJax", "mwe-math-element"})
_BLOCKS = frozenset(
    """address article aside blockquote body button caption details div dl fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section
    summary table title ul""".split()  # noqa: SIM905
)
_TABLES = frozenset({"table", "dl"})
# A character reference, or a formula left for MathJax.
_SPECIAL = re.compile(
    r"(?P<reference>&#?\w{1,32};?)|\\\(.{0,2000}?\\\)|\\\[.{0,2000}?\\\]|\$\$.{1,2000}?\$\$", re.S
)
_DECLARES_CHARSET = re.compile(rb"<meta[^<>]{1,200}charset|<\?xml[^<>]{1,200}encoding", re.I)


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    is_declared = bool(_DECLARES_CHARSET.search(data, 0, DECLARATION_BYTES))
    prose = ProseBuilder(decode_source(data, source, encoding, is_declared=is_declared))
    reader = HtmlReader(prose)
    if not reader.read(0, len(prose.raw)):
        cause = "a tag, comment or script is never closed"
        raise InputError(source, cause, f"line {reader.getpos()[0]}")
    document = marked_up_document(prose, source, "html")
    if not document.text:
        raise InputError(source, "holds no text; a page made by scripts must be saved as rendered")
    return document


class HtmlReader(HTMLParser):
    """Adds the prose of stretches of HTML to a builder. Markdown shares it for embedded tags."""

    def __init__(self, prose: ProseBuilder) -> None:
        super().__init__()
        self._prose = prose
        self._skipped_tag: str | None = None
        self._skipped_depth = 0
        self._in_superscript = False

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

    def is_prose(self, text: str) -> bool:
        """Whether text that stands at this point is to be read."""
        if self._in_superscript and is_note_mark(text, self._prose.last_character):
            return False
        return self._skipped_tag is None

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Word's "<![if ...]>" and the like are comments to a browser, but raise in the base class.
        end = self.rawdata.find(">", i)
        return end + 1 if end >= 0 else -1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped_tag:
            self._skipped_depth += tag == self._skipped_tag
            return
        is_formula = not _FORMULA_CLASSES.isdisjoint((dict(attrs).get("class") or "").split())
        self._separate(tag, is_start=True)
        self._in_superscript |= tag == "sup"
        if tag in _NOT_PROSE or (is_formula and tag in ("span", "div")):
            self._skipped_tag, self._skipped_depth = tag, 1
            if tag in _INLINE_CODE or tag == "span":
                self._prose.put(OMISSION, self._offset(), self._offset())

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_tag:
            self._skipped_depth -= tag == self._skipped_tag
            # An unclosed <code> ends with its block and does not take the rest of the page.
            is_unclosed = tag in _BLOCKS and self._skipped_tag in _INLINE_CODE
            if self._skipped_depth and not is_unclosed:
                return
            self._skipped_tag = None
        self._in_superscript &= tag != "sup"
        self._separate(tag, is_start=False)

    def handle_data(self, data: str) -> None:
        if not self.is_prose(data):
            return
        raw, start = self._prose.raw, self._offset()
        # The parser has replaced references in `data`, so its extent is found in the source.
        end = start + 1 if raw.startswith("<", start) else raw.find("<", start, self._end)
        end = self._end if end < 0 else min(end, self._end)
        for match in _SPECIAL.finditer(raw, start, end):
            self._prose.copy(start, match.start())
            self._prose.put(unescape(match[0]) if match["reference"] else OMISSION, *match.span())
            start = match.end()
        self._prose.copy(start, end)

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
