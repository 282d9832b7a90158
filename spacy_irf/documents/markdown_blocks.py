"""Block rules for the dialects of MkDocs, MyST, Pandoc and Docusaurus.

The parser's own plugins keep a fence's content as a string, which loses its place in the source.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

ABBREVIATION = "abbreviation"

_ABBREVIATION = re.compile(r"\*\[(?P<short>[^\]]+)\] ?:(?P<long>.*)")
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) ?[\w-][\w -]*+(?:"(?P<title>.*)")?|===[+!]? "(.*)"')
_FENCE = re.compile(
    r"(?P<fence>`{3,}+|~{3,}+|:{3,}+) *+"
    r"(?:\{(?P<name>[\w:-]+)\}|(?P<kind>[\w.-]*+))(?P<title>.*)"
)
# As wikis write them: `::: mermaid`.
_CODE_KINDS = ("graphviz", "math", "mermaid", "plantuml", "query-table")
_SLASHES = re.compile(r"/{3,}+(?: *+[\w-]++ *+(?:\|(?P<title>.*))?)?")
_OPTION = re.compile(r":[\w-]+:(?!\S)")
_TITLED = re.compile(
    """admonition|attention|card|caution|danger|dropdown|error|grid-item-card|hint|important
    |list-table|margin|note|rubric|seealso|sidebar|tab-item|table|tip|todo|topic|warning|prf:.*""",
    re.X,
)
# Their argument is a path, a version or a class.
_UNTITLED = re.compile(
    """compound|container|deprecated|div|epigraph|exercise|figure|figure-md|glossary|grid
    |grid-item|highlights|only|pull-quote|solution|tab-set|version(?:added|changed|removed)""",
    re.X,
)
_FRONT_MATTER_ENDS = {"+++": "+++", "{": "}"}
_INDENT = 4


def dialects_plugin(parser: MarkdownIt) -> None:
    for rule in (_abbreviation, _admonition, _directive, _slashes):
        interrupts = ["paragraph", "reference", "blockquote", "list"]
        parser.block.ruler.before("table", rule.__name__, rule, {"alt": interrupts})
    parser.block.ruler.before("table", "comment", _comment)
    parser.block.ruler.before("table", "other_front_matter", _front_matter)


def _front_matter(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Hugo's and Zola's TOML between lines of `+++`, and Hugo's JSON."""
    if first or state.level or not (closing := _FRONT_MATTER_ENDS.get(_line(state, first))):
        return False
    end = _find_line(first, last, lambda at: not state.sCount[at] and _line(state, at) == closing)
    if end < last:
        state.line = end + 1
    return end < last


def _abbreviation(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """`*[CDN]: content delivery network`"""
    match = _ABBREVIATION.fullmatch(_line(state, first))
    if match and not silent:
        state.push(ABBREVIATION, "", 0).meta = match.groupdict()
        state.line = first + 1
    return bool(match)


def _admonition(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """`!!! note "Title"`, `??? note` or a tab's `=== "Title"`, above indented prose."""
    match = _ADMONITION.fullmatch(_line(state, first))
    if not match or silent:
        return bool(match)
    outer, inner = state.blkIndent, state.sCount[first] + _INDENT
    end = _find_line(first, last, lambda at: not state.isEmpty(at) and state.sCount[at] < inner)
    _push_title(state, first, match["title"] or match[2] or "")
    state.blkIndent = inner
    _parse_inside(state, first + 1, end)
    state.blkIndent, state.line = outer, end
    return True


def _directive(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A fence around prose: MyST's `{note}` and its kin, or any line of colons."""
    match = _FENCE.fullmatch(_line(state, first))
    if not match:
        return False
    fence, name = match["fence"], match["name"] or ""
    if match["kind"] in _CODE_KINDS:
        name = match["kind"]
    is_prose = _TITLED.fullmatch(name) or _UNTITLED.fullmatch(name)
    if not is_prose and fence[0] != ":":
        return False
    if silent:
        return True
    if not name or _TITLED.fullmatch(name):
        _push_title(state, first, match["title"].strip(" :[]"))
    if not name:
        # Pandoc nests fences of one length, so each line is passed over on its own.
        state.line = first + 1
        return True

    def is_closing(at: int) -> bool:
        line = _line(state, at)
        return line.startswith(fence) and not line.strip(fence[0])

    def is_outside(at: int) -> bool:
        return not state.isEmpty(at) and state.sCount[at] < state.blkIndent

    end = _find_line(first, last, lambda at: is_closing(at) or is_outside(at))
    if is_prose:
        _parse_inside(state, _past_options(state, first, end), end)
    state.line = end + (end < last and not is_outside(end))
    return True


def _slashes(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """`/// note | Title` with its indented options, or the `///` that closes it."""
    match = _SLASHES.fullmatch(_line(state, first))
    if match and not silent:
        _push_title(state, first, (match["title"] or "").strip())
        state.line = _find_line(
            first, last, lambda at: state.isEmpty(at) or not state.is_code_block(at)
        )
    return bool(match)


def _comment(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """MyST's `% comment`. At the top of a file, such lines are Pandoc's title and authors."""
    if not state.tokens or not _line(state, first).startswith("% "):
        return False
    state.line = first + 1
    return True


def _past_options(state: StateBlock, first: int, end: int) -> int:
    if first + 1 < end and _line(state, first + 1) == "---":
        return min(_find_line(first + 1, end, lambda at: _line(state, at) == "---") + 1, end)
    return _find_line(first, end, lambda at: not _OPTION.match(_line(state, at)))


def _parse_inside(state: StateBlock, first: int, end: int) -> None:
    line_max, state.lineMax = state.lineMax, end
    state.push("dialect_open", "div", 1)
    state.md.block.tokenize(state, first, end)
    state.push("dialect_close", "div", -1)
    state.lineMax = line_max


def _push_title(state: StateBlock, line: int, title: str) -> None:
    state.push("paragraph_open", "p", 1)
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = title, [line, line + 1], []
    state.push("paragraph_close", "p", -1)


def _find_line(after: int, last: int, is_wanted: Callable[[int], bool]) -> int:
    return next(filter(is_wanted, range(after + 1, last)), last)


def _line(state: StateBlock, number: int) -> str:
    """Without its indent. Nothing, if that makes it code."""
    if state.is_code_block(number):
        return ""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()
