"""Docutils' parser, made to run no directive or role, so that nothing is included or fetched.

Its registries of those are global, and may be in use by Sphinx. They are left as they are.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList

from spacy_irf.documents.limits import (
    MAX_RST_BLOCK_LINES,
    MAX_RST_NESTING,
    MAX_RST_PARAGRAPH,
    check_nesting,
)
from spacy_irf.documents.rst.directives import prose_lines
from spacy_irf.errors import InputError

# A directive, a substitution's definition, or the comment with which Docutils ends an inclusion.
_EXPLICIT = re.compile(r"\.\. +(?:(?P<name>\w[\w.:+-]*?) ?::(?: +|$)|\||end of inclusion)")
# After a blank line this starts a block. Two spaces in a row could part the cells of a table.
_BLOCK_START = re.compile(r"(?:[\w:`]|[-*] |\.\. )(?!.*\S  +\S)")
_PART_LINES = 300
_State: Any = object


class Run(nodes.Inline, nodes.TextElement):
    """The text of a paragraph or a title. It is all in `rawsource`, and starts on `line`."""


class Role(nodes.Inline, nodes.TextElement):
    """Interpreted text, with its role's `name`."""


class Directive(nodes.General, nodes.Element):
    """The prose of a directive, with its `name`, its `line_count` and whether that `is_known`."""


def parse_parts(lines: list[str], source: str) -> Iterator[nodes.document]:
    """A tree for each few hundred lines, since Docutils copies all that is left at each list."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end - start > MAX_RST_BLOCK_LINES:
            cause = f"a block over the limit of {MAX_RST_BLOCK_LINES:,} lines"
            raise InputError(source, cause, f"line {end}")
        is_long = end - start >= _PART_LINES and not lines[end - 1]
        if end == len(lines) or (is_long and _BLOCK_START.match(lines[end])):
            yield _parse(lines[start:end], start, source)
            start = end


def _parse(lines: list[str], start: int, source: str) -> nodes.document:
    document = utils.new_document(source, _settings())
    inliner: Any = states.Inliner()
    # It builds its patterns from its own class's attributes, so it cannot be subclassed.
    inliner.interpreted = lambda raw, text, role, line: ([Role(raw, text, name=role.lower())], [])
    inliner.implicit_inline = lambda text, line: [nodes.Text(text)]
    machine = states.RSTStateMachine(_STATES, "Body")
    items = [(source, start + at) for at in range(len(lines))]
    machine.run(StringList(lines, items=items), document, start, inliner=inliner)
    machine.unlink()
    return document


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5
    return settings


class _Inert(_State):
    """Goes before each of the parser's states, of which it overrides these methods."""

    nested_sm_cache: ClassVar[list[Any]] = []

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    def nested_parse(self, *arguments: Any, **options: Any) -> int:
        self.memo.depth = getattr(self.memo, "depth", 0) + 1
        check_nesting(self.memo.depth, self.document["source"], MAX_RST_NESTING)
        offset: int = super().nested_parse(*arguments, **options)
        self.memo.depth -= 1
        return offset

    def section(self, title: str, source: str, style: str, lineno: int, messages: Any) -> None:
        """Levels do not matter here, and a title at a wrong one would be dropped."""
        self.parent += nodes.title(title, "", *self.inline_text(title, lineno)[0])

    def inline_text(self, text: str, lineno: int) -> tuple[list[Any], list[Any]]:
        if len(text) > MAX_RST_PARAGRAPH:
            cause = f"a paragraph over the limit of {MAX_RST_PARAGRAPH:,} characters"
            raise InputError(self.document["source"], cause, f"line {lineno}")
        run = Run(text, "", *super().inline_text(text, lineno)[0])
        run.line = lineno
        return [run], []

    def explicit_construct(self, match: re.Match[str]) -> tuple[list[Any], bool]:
        found = _EXPLICIT.match(match.string)
        if not found:
            return super().explicit_construct(match)
        block, _, offset, is_finished = self.state_machine.get_first_known_indented(
            found.end(), strip_top=False
        )
        name = (found["name"] or "").lower()
        lines = prose_lines(name, block.data) if name else []
        directive = Directive(name=name, is_known=lines is not None, line_count=len(block))
        directive.line = offset + 1
        if lines:
            self.nested_parse(StringList(lines, items=block.items), offset, directive, True)
        return [directive], is_finished


_STATES = [type(each.__name__, (_Inert, each), {}) for each in states.state_classes]
