"""Collect the prose of Docutils' trees. They keep no columns, so each line is looked up."""

import re
from collections import Counter
from itertools import pairwise

from docutils import nodes

from spacy_irf.documents.document import line_starts
from spacy_irf.documents.formulae import put_formula
from spacy_irf.documents.prose import (
    LINE,
    OMISSION,
    PARAGRAPH,
    ProseBuilder,
    RegionKind,
    SourceMap,
    is_note_mark,
)
from spacy_irf.documents.rst.parsing import Directive, Role, Run, parse_parts

_TAB_WIDTH = 8
_ERROR_LEVEL = 3
_REGIONS: dict[str, RegionKind] = {"title": "heading", "citation": "bibliography"}
_TABLES = ("table", "definition_list", "field_list")
# Links go by these words, or their width or quoting matters.
_SEALED = ("title", "table", "field_name", "csv-table")
_TYPE_FIELD = re.compile(r"rtype$|(?:type|vartype|meta) ")
_ABBREVIATION_ROLES = ("ab", "abbr", "abbreviation", "ac", "acronym")
_RAISED_ROLES = ("sup", "superscript")
_TEXT_ROLES = ("dfn", "emphasis", "strong", "sub", "subscript", "t", "title", "title-reference")
_LINK_ROLES = ("any", "doc", "download", "numref", "ref", "term")
_REPLACEMENT = re.compile(
    r"\.\. +\|([^|\r\n]{1,100})\| +replace::\s+([^\r\n]{1,200})(?![^\r\n])",
)
_ABBREVIATION_ROLE = re.compile(r":abbr:`([^`]+)`\s*")
_TITLE = re.compile(r"(.*?\S)\s+<[^<]*>", re.S)
_LINE_OR_ESCAPE = re.compile(r"(\n|\\[ \n\\]?)")


def _names_code(node: nodes.Element) -> bool:
    """The name of `:param int count:`, or all of `:rtype: int`."""
    if isinstance(node, nodes.field):
        return bool(_TYPE_FIELD.match(node.children[0].astext()))
    return isinstance(node, nodes.field_name) and " " in node.rawsource


class RstReader:
    def __init__(self, prose: ProseBuilder, source: str) -> None:
        # What was left out that may hold prose, with the line of its first case.
        self.unread: dict[str, int | None] = {}
        self._prose, self._source = prose, source
        self._starts = [*line_starts(prose.raw), len(prose.raw)]
        self._lines = [
            prose.raw[start:end].rstrip().replace("\f", " ").expandtabs(_TAB_WIDTH)
            for start, end in pairwise(self._starts)
        ]
        # For each line, the column up to which it has been read.
        self._read_up_to: Counter[int] = Counter()
        self._replacements = dict(_REPLACEMENT.findall(prose.raw))
        self._inside: Counter[str] = Counter()
        # From an offset in the run that is being read to the source.
        self._to_raw = SourceMap().raw_offset

    def read(self) -> None:
        for tree in parse_parts(self._lines, self._source):
            self._read_block(tree)

    def _read_block(self, node: nodes.Element) -> None:
        prose, start = self._prose, self._prose.length
        kind = node["name"] if isinstance(node, Directive) else node.tagname
        if isinstance(node, Directive) and not node.children:
            self._add_code(node.line, node["line_count"])
        elif isinstance(node, nodes.literal_block):
            self._add_code(node.line, node.rawsource.count("\n") + 1)
        if isinstance(node, Directive) and not node["is_known"]:
            self.unread.setdefault(f"the directive {kind[:40]}", node.line)
        elif isinstance(node, nodes.system_message):
            if node["level"] >= _ERROR_LEVEL and node.next_node(nodes.literal_block):
                cause = node[0].astext().partition("\n")[0].rstrip(".:")
                self.unread.setdefault(cause[:1].lower() + cause[1:], node.get("line"))
            return
        elif _names_code(node):
            return
        self._separate(kind)
        self._inside[kind] += 1
        for child in node.children:
            if isinstance(child, Run):
                self._read_run(child)
            elif isinstance(child, nodes.Element):
                self._read_block(child)
        self._inside[kind] -= 1
        if kind in _TABLES:
            prose.table_edge()
        # To Sphinx, the fields at the top of a file are its settings.
        is_metadata = kind == "field_list" and not start and isinstance(node.parent, nodes.document)
        if kind in _SEALED or is_metadata or (kind == "term" and self._inside["glossary"]):
            prose.seal(start)
        if kind in _REGIONS:
            prose.add_region(_REGIONS[kind], start)

    def _add_code(self, line: int | None, count: int) -> None:
        if line:
            first, last = (min(each, len(self._lines)) for each in (line - 1, line - 1 + count))
            self._prose.code.append((self._starts[first], self._starts[last]))

    def _separate(self, kind: str) -> None:
        if kind in _TABLES:
            self._prose.table_edge()
        elif kind in ("row", "definition_list_item", "field"):
            self._prose.next_row()
        elif kind in ("entry", "definition", "field_body"):
            self._prose.next_cell()
        else:
            self._prose.gap(LINE if kind == "line" else PARAGRAPH)

    def _read_run(self, run: Run) -> None:
        before, text, at = self._prose.length, run.rawsource, 0
        is_exact = self._locate(text, (run.line or 1) - 1)
        for child in run.children:
            # Docutils has put NUL for each backslash that escapes.
            raw = child.replace("\0", "\\") if isinstance(child, nodes.Text) else child.rawsource
            if isinstance(child, nodes.target) and not child.children:
                continue
            at = max(text.find(raw, at), at)
            if isinstance(child, nodes.Text):
                self._copy(raw, at)
            else:
                self._read_inline(child, raw, at)
            at += len(raw)
        if not is_exact:
            self._prose.seal(before)

    def _locate(self, text: str, first: int) -> bool:
        """Find the lines of `text`, which have lost their markers and their neighbouring cells."""
        pieces, is_exact, lines = SourceMap(), True, text.split("\n")
        # In a table, some versions of Docutils count one line too many.
        if self._column(lines[0].strip(), first) < 0 <= self._column(lines[0].strip(), first - 1):
            first -= 1
        for number, line in enumerate(lines, first):
            words = line.strip()
            column = self._column(words, number)
            number = min(number, len(self._lines) - 1)
            is_exact &= column >= 0
            column = max(column, 0)
            self._read_up_to[number] = column + len(words)
            start = self._starts[number]
            pieces.add(len(line) - len(line.lstrip()), start, start)
            self._map_columns(pieces, number, column, column + len(line.lstrip()) + 1)
        self._to_raw = pieces.raw_offset
        return is_exact

    def _column(self, words: str, number: int) -> int:
        line = self._lines[number] if 0 <= number < len(self._lines) else ""
        if line.endswith(words) and not self._inside["table"] and not self._inside["field_name"]:
            return len(line) - len(words)
        return line.find(words, self._read_up_to[number])

    def _map_columns(self, pieces: SourceMap, number: int, first: int, last: int) -> None:
        """Add the columns `first:last` of a line, in which a tab stands for several."""
        start, column = self._starts[number], 0
        parts = self._prose.raw[start : self._starts[number + 1]].split("\t")
        for count, part in enumerate(parts, 1):
            tab_stop = (column + len(part)) // _TAB_WIDTH * _TAB_WIDTH + _TAB_WIDTH
            stop = last if count == len(parts) else min(tab_stop, last)
            if (length := stop - max(first, column)) > 0:
                raw_start = start + max(first - column, 0)
                pieces.add(length, raw_start, raw_start + length)
            start, column = start + len(part) + 1, tab_stop

    def _read_inline(self, node: nodes.Element, raw: str, at: int) -> None:
        before = self._prose.length
        if isinstance(node, nodes.emphasis | nodes.strong):
            marks = 2 if isinstance(node, nodes.strong) else 1
            self._copy(raw[marks:-marks], at + marks)
            return
        if isinstance(node, Role):
            self._read_role(node["name"], raw, at)
        elif raw.startswith("|") and len(raw) > 1:
            self._read_substitution(raw.strip("_")[1:-1], at, at + len(raw))
        elif isinstance(node, nodes.reference | nodes.target):
            words = raw.strip("_").strip("`")
            if title := _TITLE.fullmatch(words):
                words = title[1]
            self._copy(OMISSION if words.startswith("<") else words, at + max(raw.find(words), 0))
        elif isinstance(node, nodes.literal | nodes.citation_reference):
            self._omit(at)
        elif isinstance(node, nodes.problematic):
            self._copy(raw, at)
        self._prose.seal(before)

    def _read_role(self, name: str, raw: str, at: int) -> None:
        content = raw[raw.index("`") + 1 : raw.rindex("`")]
        start, end = at + raw.index("`") + 1, at + raw.rindex("`")
        name, prose = name.rpartition(":")[2], self._prose
        if name in _ABBREVIATION_ROLES:
            self._copy(self._define(content), start)
        elif name in _RAISED_ROLES and is_note_mark(content, prose.last_character):
            prose.put_note_mark(content, self._to_raw(start, False), self._to_raw(end, True))
        elif name in _LINK_ROLES and (title := _TITLE.fullmatch(content)):
            self._copy(title[1], start)
        elif name in (*_TEXT_ROLES, *_RAISED_ROLES, "term"):
            self._copy(content, start)
        elif name == "math":
            put_formula(prose, content, self._to_raw(at, False), self._to_raw(end + 1, True))
        else:
            self._omit(at)

    def _read_substitution(self, name: str, start: int, end: int) -> None:
        text = self._replacements.get(name, "`").strip()
        if role := _ABBREVIATION_ROLE.fullmatch(text):
            text = self._define(role[1])
        text = OMISSION if re.search(r"[`|\\]", text) else text.strip("*")
        self._prose.put(text, self._to_raw(start, False), self._to_raw(end, True))

    def _define(self, content: str) -> str:
        """Note `CDN (content delivery network)`, and give its acronym."""
        short, _, long = content.partition("(")
        self._prose.add_entry(short, long.removesuffix(")"))
        return short.rstrip()

    def _omit(self, at: int) -> None:
        before, start = self._prose.length, self._to_raw(at, False)
        self._prose.put(OMISSION, start, start)
        self._prose.add_region("fixed-width", before)

    def _copy(self, text: str, at: int) -> None:
        for piece in _LINE_OR_ESCAPE.split(text):
            if piece == "\n":
                self._prose.gap(LINE)
            elif piece == "\\\\":
                self._copy_words("\\", at)
            elif not piece.startswith("\\"):
                self._copy_words(piece, at)
            at += len(piece)

    def _copy_words(self, text: str, at: int) -> None:
        start, end = self._to_raw(at, False), self._to_raw(at + len(text), True)
        if self._prose.raw[start:end] == text:
            self._prose.copy(start, end)
            return
        for word in re.finditer(r"\S+|\s+", text):
            first, last = at + word.start(), at + word.end()
            self._prose.put(word[0], self._to_raw(first, False), self._to_raw(last, True))
