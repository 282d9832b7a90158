"""Markdown: CommonMark with tables, footnotes, front matter and dollar formulae."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from spacy_irf.documents.document import Document, line_starts
from spacy_irf.documents.formulae import put_formula
from spacy_irf.documents.html import HtmlReader
from spacy_irf.documents.limits import MAX_MARKDOWN_MARKS, MAX_NESTING, check_length, check_nesting
from spacy_irf.documents.markdown_blocks import ABBREVIATION, dialects_plugin
from spacy_irf.documents.prose import (
    LINE,
    OMISSION,
    PARAGRAPH,
    SPACE,
    ProseBuilder,
    SourceMap,
)
from spacy_irf.documents.templates import mask_scripts, mask_templates
from spacy_irf.documents.text import decode_source, marked_up_document
from spacy_irf.errors import InputError
from spacy_irf.records import Extent

_POSITION = "position"
_PLAIN_BRACKETS = "plain_brackets"
_BRACKET = re.compile(r"\\.|[\[\]]")
_MAX_OPEN_BRACKETS = 16
# The characters at which the parser starts a token.
_MARKS = "\r\n!#$%&*+-:<=>@[\\]^_`{|}~"
_BEFORE_PIPE = re.compile(r"(?=\|)")
_ABBR_ROLE = "{abbr}"
_ABBR_CONTENT = re.compile(r"(?P<short>[^(]+)(?:\((?P<long>.*)\))?")


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    return read_markdown(decode_source(data, source, encoding), source)


def read_markdown(raw: str, source: str, starts: Sequence[int] = (0,)) -> Document:
    """The parts that begin at `starts` are parsed apart, as the cells of a notebook are."""
    check_length(len(raw), source)
    _check_marks(sum(map(raw.count, _MARKS)), source)
    prose = ProseBuilder(mask_scripts(mask_templates(raw)))
    reader = _MarkdownReader(prose, raw)
    for start, end in pairwise([*starts, len(raw)]):
        tokens = _tokens(prose.raw[start:end], source)
        # Past its own limit the parser drops text without a word.
        check_nesting(max((token.level for token in tokens), default=0), source)
        reader.read(tokens, start)
    return replace(marked_up_document(prose, source, "markdown"), raw=raw)


def code_blocks(raw: str, source: str) -> Iterator[Extent]:
    """Fenced and indented."""
    starts = [*line_starts(raw), len(raw)]
    for token in _tokens(raw, source):
        if token.type in ("fence", "code_block") and token.map:
            yield starts[token.map[0]], starts[token.map[1]]


def _tokens(text: str, source: str) -> list[Token]:
    return _parser().parse(text, {"source": source, _PLAIN_BRACKETS: {}})


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4})
    parser.enable(["table", "strikethrough"]).disable(["fragments_join", "text_join"])
    parser.use(front_matter_plugin).use(amsmath_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    parser.inline.ruler.before("text", _POSITION, _mark_position)
    parser.inline.ruler.before("text", _PLAIN_BRACKETS, _read_plain_bracket)
    parser.block.ruler.before("table", "size", _check_blocks)
    parser.use(dialects_plugin)
    return parser


def _check_marks(count: int, source: str) -> None:
    if count > MAX_MARKDOWN_MARKS:
        cause = f"more than the limit of {MAX_MARKDOWN_MARKS:,} lines, cells and marks"
        raise InputError(source, f"{cause}; split it, or use --input-format text")


def _check_blocks(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A table's short rows are filled up, with three tokens a cell that no mark stands for."""
    _check_marks(len(state.tokens) // 3, state.env["source"])
    return False


def _read_plain_bracket(state: StateInline, silent: bool) -> bool:
    """The parser takes each `[` for a link inside the last, so `[0, 1)` would nest for ever."""
    end = state.pos + (2 if state.src[state.pos] == "!" else 1)
    if not state.src.startswith("[", end - 1, state.posMax):
        return False
    known = state.env[_PLAIN_BRACKETS]
    if state.src not in known:
        known[state.src] = _plain_brackets(state.src)
    if end - 1 not in known[state.src]:
        return False
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def _plain_brackets(content: str) -> set[int]:
    """Where a bracket has more open ones inside it than any link has."""
    plain = set()
    opened: deque[int] = deque()
    for match in _BRACKET.finditer(content):
        if match[0] == "[":
            opened.append(match.start())
            if len(opened) > _MAX_OPEN_BRACKETS:
                plain.add(opened.popleft())
        elif match[0] == "]" and opened:
            opened.pop()
    return plain


def _mark_position(state: StateInline, silent: bool) -> bool:
    """The parser keeps no columns, so this rule notes where each inline token starts."""
    check_nesting(state.level, state.env["source"])
    if not silent:
        state.push(_POSITION, "", 0).meta = {"at": state.pos}
    return False


class _MarkdownReader:
    def __init__(self, prose: ProseBuilder, unmasked: str) -> None:
        self._prose, self._unmasked = prose, unmasked
        self._html = HtmlReader(prose)
        self._line_starts = [*line_starts(prose.raw), len(prose.raw)]
        # Where the next cell of a table row is looked for. None outside rows.
        self._cell_start: int | None = None

    def read(self, tokens: list[Token], offset: int) -> None:
        block_start, lines_above = 0, bisect_left(self._line_starts, offset)
        for token in tokens:
            first, last = (lines_above + line for line in token.map or (0, 0))
            if token.type == "inline":
                block_start = self._prose.length
                self._read_inline(token, self._locate(token.content, first))
            elif token.type == "heading_close":
                self._prose.add_region("heading", block_start)
                self._prose.gap(PARAGRAPH)
            elif token.type == ABBREVIATION:
                self._prose.add_entry(token.meta["short"], token.meta["long"])
            elif token.type == "html_block":
                # From its first tag, after any quote or list marker.
                start = self._prose.raw.index("<", self._line_starts[first])
                self._html.read(start, self._line_starts[last])
                self._prose.gap(PARAGRAPH)
            elif token.tag == "table":
                self._prose.table_edge()
                self._cell_start = None
            elif token.type == "tr_open":
                self._prose.next_row()
                self._cell_start = self._line_starts[first]
            elif token.type in ("td_open", "th_open"):
                self._prose.next_cell()
            else:
                self._prose.gap(PARAGRAPH)

    def _locate(self, content: str, first_line: int) -> Callable[[int, bool], int]:
        """Map offsets in a block's content, which has lost its markers, to the source."""
        raw, pieces = self._prose.raw, SourceMap()
        if self._cell_start is not None:
            # A cell has lost the backslash of each escaped pipe too.
            for piece in _BEFORE_PIPE.split(content):
                start = max(raw.find(piece, self._cell_start), self._cell_start)
                self._cell_start = start + len(piece)
                pieces.add(len(piece), start, self._cell_start)
            return pieces.raw_offset
        for number, line in enumerate(content.split("\n"), first_line):
            text = line.lstrip(" \t")
            line_start, line_end = self._line_starts[number : number + 2]
            start = max(raw.rfind(text, line_start, line_end), line_start)
            pieces.add(len(line) - len(text), start, start)
            pieces.add(len(text) + 1, start, start + len(text) + 1)
        return pieces.raw_offset

    def _read_inline(self, block: Token, to_raw: Callable[[int, bool], int]) -> None:
        at = 0
        in_autolink = False
        # A tag that prose only mentions, such as <script>, must not hide the blocks after it.
        self._html.resume_prose()
        for token in block.children or ():
            if token.type == _POSITION:
                at = token.meta["at"]
                continue
            # Escapes and entities keep their source in `markup`.
            length = len(token.markup if token.type == "text_special" else token.content)
            start, end = to_raw(at, False), to_raw(at + length, True)
            if token.type == "html_inline":
                self._html.read(start, end)
            elif token.markup == "autolink":
                in_autolink = token.nesting > 0
            elif in_autolink or not self._html.admits(token.content, start):
                continue
            elif token.type == "text":
                for piece in _BEFORE_PIPE.split(token.content):
                    self._copy(piece, to_raw(at, False), to_raw(at + len(piece), True))
                    at += len(piece)
            elif token.type == "text_special":
                self._prose.put(token.content, start, end)
            elif token.type == "math_inline":
                put_formula(self._prose, token.content, start, to_raw(at + length + 2, True))
            elif token.type == "code_inline":
                self._read_code(token, start)
            elif token.type == "math_inline_double":
                self._prose.put(OMISSION, start, start)
            elif token.type in ("softbreak", "hardbreak", "image"):
                self._prose.gap(SPACE if token.type == "image" else LINE)
        self._html.resume_prose()

    def _read_code(self, token: Token, start: int) -> None:
        is_role = self._unmasked.endswith(_ABBR_ROLE, 0, start)
        if is_role and (match := _ABBR_CONTENT.fullmatch(token.content.strip())):
            short, inside = match["short"].strip(), start + len(token.markup)
            # It ends after the role, so that nothing is ever written into that.
            end = self._prose.raw.find(token.markup, inside) + len(token.markup)
            self._prose.put(short, inside, max(end, inside))
            self._prose.add_entry(short, match["long"] or "")
        else:
            region_start = self._prose.length
            self._prose.put(OMISSION, start, start)
            self._prose.add_region("fixed-width", region_start)

    def _copy(self, text: str, start: int, end: int) -> None:
        if end - start == len(text):
            self._prose.copy(start, end)
        else:
            self._prose.put(text, start, end)
