"""Go through AsciiDoc line by line, and find the stretches that are prose."""

import re
from itertools import pairwise

from spacy_irf.documents.asciidoc.inline import InlineReader
from spacy_irf.documents.document import line_starts
from spacy_irf.documents.prose import LINE, PARAGRAPH, ProseBuilder, RegionKind

_VERBATIM = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```(?!`)[^`]*")
_CONTAINER = re.compile(r"--|={4,}|\*{4,}|_{4,}|~{4,}|[|!,:]={3,}")
_CODE_STYLES = frozenset(
    """asciimath comment ditaa graphviz latexmath listing literal mermaid pass plantuml source
    stem synopsis""".split()  # noqa: SIM905
)
_REGIONS: dict[str, RegionKind] = {"abstract": "abstract", "bibliography": "bibliography"}
_COMMENT_OR_DIRECTIVE = re.compile(r"//(?!/).*|(?:include|ifn?def|ifeval|endif)::[^\[]*\[.*\]")
_ATTRIBUTE_ENTRY = re.compile(r":(?P<name>!?\w[\w.-]*!?):(?:\s+(?P<value>.*))?")
_ATTRIBUTE_LIST = re.compile(r"""\[\[[^\[\]]*\]\]|\[(?=[\w.#%{,"'\]])"?(?P<style>[\w-]*+).*\]""")
_DATA_FORMAT = re.compile(r"""format=["']?[cdt]sv|separator=""")
_CODE_COLUMN = re.compile(r"""cols=(?:"[^"]*?|'[^']*?|[^\s,"']*?)(?<![a-z])[lm](?![a-z])""")
_BREAK_OR_MACRO = re.compile(r"'{3,}|<{3,}|([-*_])( *)\1\2\1|\w[\w-]*::(?:[^\s\[][^\[]*)?\[.*\]")
_HEADING = re.compile(r"(={1,6}|#{1,6})[ \t]+(?=\S)")
_UNDERLINE = re.compile(r"([-=~^+])\1++")
_BLOCK_TITLE = re.compile(r"\.(?=\.?[^\s.])")
_ITEM = re.compile(r"\s*(?:-|\*+|\.+|•|\d+\.|[a-zA-Z]\.|[ivxIVX]+\)|<[\d.]+>)\s+(?:\[[ x*]\] )?")
_TERM_END = re.compile(r"(?<=[^:])(?::{2,4}|;;)(?:\s+|$)")
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+")
_QUOTE_MARKS = re.compile(r"(?:>(?: |$))*+")
# A cell's span, alignment and style stand before its separator.
_CELL = r"(?:(?<!\S)(?:[\d.]{1,7}[*+])?[<^>]?(?:\.[<^>])?(?P<style>[adehlmsv])?)?(?<!\\)"
_CELLS = {separator: re.compile(_CELL + re.escape(separator)) for separator in "|!"}


class BlockReader:
    def __init__(self, prose: ProseBuilder) -> None:
        self.unclosed_line: int | None = None
        self._prose, self._inline = prose, InlineReader(prose)
        self._starts = line_starts(prose.raw)
        spans = pairwise([*self._starts, len(prose.raw)])
        self._lines = [prose.raw[start:end].rstrip() for start, end in spans]
        self._next = 0
        # The source of the paragraph so far. Its inline markup may span its lines.
        self._pending: tuple[int, int] | None = None
        self._in_paragraph = self._is_code = self._in_list = self._awaits_definition = False
        # What the attribute lists above the next block say.
        self._style, self._is_data = "", False
        # The separator of each open table. That of CSV and the like is "".
        self._tables: list[tuple[str, str]] = []
        self._starts_row = True
        # Where a table with a column of code starts. Cells may span, so all of it is sealed.
        self._code_table: int | None = None
        self._region: tuple[RegionKind, int] | None = None

    def read(self) -> None:
        while self._next < len(self._lines):
            self._next += 1
            self._read_line(self._lines[self._next - 1], self._starts[self._next - 1])
        self._end_paragraph()
        self._close_region()

    def _read_line(self, line: str, start: int) -> None:
        if not line or line == "+":
            self._end_paragraph()
            self._starts_row = True
        elif _COMMENT_OR_DIRECTIVE.fullmatch(line):
            self._flush()
            self._prose.gap(LINE)
        elif _VERBATIM.fullmatch(line) or _CONTAINER.fullmatch(line):
            self._read_delimiter(line)
        elif attributes := _ATTRIBUTE_LIST.fullmatch(line):
            self._end_paragraph()
            self._style = "source" if line.startswith("[,") else attributes["style"] or self._style
            self._is_data |= bool(_DATA_FORMAT.search(line))
            if self._code_table is None and _CODE_COLUMN.search(line):
                self._code_table = self._prose.length
        elif self._tables and self._read_cells(line, start):
            return
        elif not self._in_paragraph:
            self._start_block(line, start)
        elif not (self._in_list and self._read_item(line, start)):
            self._add(start, start + len(line))

    def _read_delimiter(self, line: str) -> None:
        self._end_paragraph()
        is_data, style = self._is_data, self._take_style()
        self._awaits_definition = False
        if line[0] in "|!,:":
            if self._tables and self._tables[-1][0] == line:
                self._tables.pop()
                if self._code_table is not None and not self._tables:
                    self._prose.seal(self._code_table)
                    self._code_table = None
            else:
                self._tables.append((line, "" if is_data or line[0] in ",:" else line[0]))
            self._prose.table_edge()
        elif _VERBATIM.fullmatch(line) or style in _CODE_STYLES:
            start = self._starts[self._next - 1]
            try:
                self._next = self._lines.index("```" if line[0] == "`" else line, self._next) + 1
            except ValueError:
                self.unclosed_line, self._next = self._next, len(self._lines)
            if line[0] != "/":
                self._prose.code.append((start, self._starts[self._next - 1]))

    def _start_block(self, line: str, start: int) -> None:
        if entry := _ATTRIBUTE_ENTRY.fullmatch(line):
            self._read_attribute(entry)
        elif _BREAK_OR_MACRO.fullmatch(line):
            self._take_style()
        elif _BLOCK_TITLE.match(line):
            self._inline.read(start + 1, start + len(line))
            self._prose.gap(PARAGRAPH)
        elif not self._read_heading(line, start):
            style = self._take_style()
            if style not in _CODE_STYLES and self._read_item(line, start):
                return
            is_literal = line[0].isspace() and not self._awaits_definition and not style
            self._is_code = style in _CODE_STYLES or (is_literal and not self._tables)
            self._in_list &= self._awaits_definition or self._lines[self._next - 2] == "+"
            label = _LABEL.match(line)
            self._add(start + (label.end() if label else 0), start + len(line))

    def _read_attribute(self, entry: re.Match[str]) -> None:
        self._inline.attributes[entry["name"].lower()] = entry["value"] or ""
        while self._next < len(self._lines) and self._lines[self._next - 1].endswith((" \\", " +")):
            self._next += 1

    def _read_heading(self, line: str, start: int) -> bool:
        below = self._lines[self._next] if self._next < len(self._lines) else ""
        if marker := _HEADING.match(line):
            is_title = marker[1] == "=" and not self._prose.length
            title = marker.end(), len(line.removesuffix(f" {marker[1]}"))
        elif _UNDERLINE.fullmatch(below) and abs(len(below) - len(line)) < 2 and line[0] != " ":
            is_title, title = False, (0, len(line))
            self._next += 1
        else:
            return False
        self._close_region()
        self._take_style()
        self._in_list = self._awaits_definition = False
        before = self._prose.length
        self._inline.read(start + title[0], start + title[1])
        self._prose.add_region("heading", before)
        self._prose.gap(PARAGRAPH)
        if is_title:
            self._skip_header()
        return True

    def _skip_header(self) -> None:
        """Below the title stand its authors, its revision and attributes."""
        other_lines = 0
        while self._next < len(self._lines) and (line := self._lines[self._next]):
            entry = _ATTRIBUTE_ENTRY.fullmatch(line)
            other_lines += not entry and not _COMMENT_OR_DIRECTIVE.fullmatch(line)
            if other_lines > 2 or _VERBATIM.fullmatch(line):
                return
            self._next += 1
            if entry:
                self._read_attribute(entry)

    def _read_item(self, line: str, start: int) -> bool:
        if marker := _ITEM.match(line):
            self._end_paragraph()
        elif marker := _TERM_END.search(line):
            self._end_paragraph()
            before = self._prose.length
            self._inline.read(start, start + marker.start())
            # A term is a name, and its definition follows.
            self._prose.seal(before)
            self._prose.next_cell()
        else:
            return False
        self._in_list = True
        self._awaits_definition = marker.end() == len(line)
        if not self._awaits_definition:
            self._add(start + marker.end(), start + len(line))
        return True

    def _read_cells(self, line: str, start: int) -> bool:
        separator, at = self._tables[-1][1], 0
        if not separator:
            self._prose.next_row()
            before = self._prose.length
            self._inline.read(start, start + len(line))
            # A comma or a quote could add a cell.
            self._prose.seal(before)
            return True
        cells = list(_CELLS[separator].finditer(line))
        # A row is one line, or else a line for each cell with blank lines around.
        if cells and not line[: cells[0].start()].strip() and (self._starts_row or cells[1:]):
            self._end_paragraph()
            self._prose.next_row()
        for cell in cells:
            self._add(start + at, start + cell.start())
            self._end_paragraph()
            self._prose.next_cell()
            self._is_code, at = cell["style"] in ("l", "m"), cell.end()
            if marker := cell["style"] == "a" and _ITEM.match(line, at):
                at, self._in_list = marker.end(), True
        if cells:
            self._add(start + at, start + len(line))
            self._in_paragraph, self._starts_row = at < len(line), len(cells) > 1
        return bool(cells)

    def _add(self, start: int, end: int) -> None:
        self._in_paragraph, self._awaits_definition = True, False
        if not self._tables:
            self._code_table = None
        if (marks := _QUOTE_MARKS.match(self._prose.raw, start, end)) and marks[0]:
            self._flush()
            self._prose.gap(LINE)
            start = marks.end()
        if not self._is_code:
            self._pending = self._pending[0] if self._pending else start, end

    def _flush(self) -> None:
        if self._pending:
            self._inline.read(*self._pending)
        self._pending = None

    def _end_paragraph(self) -> None:
        self._flush()
        self._prose.gap(PARAGRAPH)
        self._in_paragraph = self._is_code = False

    def _take_style(self) -> str:
        style, self._style, self._is_data = self._style, "", False
        if style in _REGIONS and not self._region:
            self._region = _REGIONS[style], self._prose.length
        return style

    def _close_region(self) -> None:
        if self._region:
            self._prose.add_region(*self._region)
        self._region = None
