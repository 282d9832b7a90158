"""The prose of standard LaTeX, whatever the document itself defines."""

import re

from spacy_irf.documents.formulae import put_formula
from spacy_irf.documents.latex import macros
from spacy_irf.documents.latex.scanner import Scanner
from spacy_irf.documents.latex.symbols import LIGATURES, accented, symbol
from spacy_irf.documents.limits import check_nesting
from spacy_irf.documents.prose import (
    LINE,
    OMISSION,
    PARAGRAPH,
    SPACE,
    ProseBuilder,
    is_note_mark,
)
from spacy_irf.records import Extent

_NOT_PROSE = re.compile(
    r"""\s*(?:%.*\s*)*+[\w/.-]+(?:\ [a-z]+){0,3}\s*=[\s\S]*  # settings
    | [^\s\\{}]*(?:\w[:_]\w|[a-z.]/)[^\s{}]*  # a label or a path
    | [^\\{}\n]*\w\.(?:tex|pdf|png|jpe?g|eps|svg|csv|dat|txt)""",
    re.X,
)
_KEYS = re.compile(r"[^\s,]*+(?:\s*,\s*[^\s,]*+)*+")
_LONGEST_KEY = 1000
# As in `\kern-.1em` and `\parindent=0pt`.
_LENGTH = re.compile(r" ?=? ?-?(?:\d+\.?\d*|\.\d+)(?:pt|em|ex|cm|mm|in)(?![a-z])")
# As in `\foreach \x/\y [count=\n] in`.
_LOOP_VARIABLES = re.compile(r"[^{}]{1,200}?\bin\b")
# Such an ending belongs to the acronym before it.
_ENDING = re.compile(r"(?:['’]\w{0,4}|s\b)?")


class MarkupReader:
    def __init__(self, scanner: Scanner) -> None:
        self.prose = ProseBuilder(scanner.raw)
        self._scanner = scanner
        self._depth = 0
        self._nested_reads = 0
        self._table_depth = 0
        self._region_starts: dict[str, int] = {}
        self._sealed: list[Extent] = []
        self._sealed_with_ending: list[Extent] = []

    def sealed(self) -> list[Extent]:
        """The stretches of the prose in which nothing may be written, in order and apart."""
        text = self.prose.text
        extended = [
            (start, ending.end())
            for start, end in self._sealed_with_ending
            if (ending := _ENDING.match(text, end))
        ]
        merged: list[Extent] = []
        for start, end in sorted(self._sealed + extended):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            elif start < end:
                merged.append((start, end))
        return merged

    def read_on(self) -> None:
        """Read to the scanner's end."""
        scanner, prose = self._scanner, self.prose
        self._nested_reads += 1
        check_nesting(self._nested_reads, scanner.source)
        while scanner.at < scanner.end:
            token = scanner.token()
            match token.lastgroup:
                case "text":
                    prose.copy(*token.span())
                case "macro":
                    if not scanner.conditional(token["macro"], token.start()):
                        self._macro(token["macro"], token.start())
                case "blank_line":
                    prose.gap(PARAGRAPH)
                    self._depth = 0
                case "formula":
                    if (formula := scanner.formula(token[0])) is not None:
                        put_formula(prose, formula, token.start(), scanner.at)
                case "accent":
                    prose.put(accented(token[0]), *token.span())
                case "ligature":
                    prose.put(LIGATURES[token[0]], *token.span())
                case "brace":
                    self._depth = max(0, self._depth + (1 if token[0] == "{" else -1))
                    check_nesting(self._depth, scanner.source)
                case "code":
                    self._put_code(token.start())
                case "cell":
                    prose.next_cell()
        self._nested_reads -= 1

    def _read(self, extent: Extent | None, *, is_sealed: bool = False) -> None:
        if extent is None:
            return
        scanner, start = self._scanner, self.prose.length
        outer = scanner.at, scanner.end
        scanner.at, scanner.end = extent
        self.read_on()
        scanner.at, scanner.end = outer
        if is_sealed:
            self._sealed.append((start, self.prose.length))

    def _macro(self, name: str, start: int) -> None:
        scanner = self._scanner
        if name in ("begin", "end"):
            self._environment(scanner.content(scanner.argument()), is_start=name == "begin")
        elif name in macros.INLINE_CODE:
            scanner.skip_inline_code(name)
            self._put_code(start)
        elif name in macros.CODE_MARK_SWITCHES:
            scanner.switch_code_mark(name)
        elif name in ("\\", "tabularnewline", "newline", "item", "bibitem"):
            self._line_break(name)
        elif name in macros.HEADINGS or name in macros.BLOCKS or name == "abstract":
            self._block(name)
        elif name in ("footnote", "thanks"):
            scanner.skip_options()
            self.prose.gap(SPACE)
            self._read(scanner.argument())
            self.prose.gap(SPACE)
        elif name == "textsuperscript":
            extent = scanner.argument()
            if not is_note_mark(scanner.content(extent), self.prose.last_character):
                self._read(extent)
            elif extent:
                self.prose.put_note_mark(scanner.content(extent), *extent)
        elif name == "texorpdfstring":
            self._read(scanner.argument())
            scanner.argument()
        elif name == "foreach" and scanner.take(_LOOP_VARIABLES):
            self._read(scanner.group(), is_sealed=True)
        elif name == "csname":
            scanner.skip_to(r"\endcsname")
        elif name in macros.HIDDEN_ARGUMENTS:
            scanner.skip_arguments(macros.HIDDEN_ARGUMENTS[name])
        elif macros.TAKES_KEYS.search(name):
            self._keys(name, start)
        else:
            self._other_macro(name, start)

    def _put_code(self, start: int) -> None:
        self.prose.put(OMISSION, start, self._scanner.at)
        self.prose.code.append((start, self._scanner.at))

    def _block(self, name: str) -> None:
        start = self.prose.length
        self._scanner.skip_options()
        self.prose.gap(PARAGRAPH)
        self._read(self._scanner.group() if name == "abstract" else self._scanner.argument())
        self.prose.gap(PARAGRAPH)
        if name not in macros.BLOCKS:
            self.prose.add_region("abstract" if name == "abstract" else "heading", start)

    def _keys(self, name: str, start: int) -> None:
        scanner = self._scanner
        scanner.skip_options()
        scanner.group()
        if name.endswith(("cites", "range")):
            while scanner.option() or scanner.group():
                pass
        if name.endswith(("ref", "refrange")):
            self.prose.put(OMISSION, start, scanner.at)
        elif scanner.raw.startswith("{", scanner.at):
            self._unknown_arguments()

    def _other_macro(self, name: str, start: int) -> None:
        scanner = self._scanner
        text = macros.SPACING[name] if name in macros.SPACING else symbol(name)
        if text == PARAGRAPH:
            self.prose.gap(PARAGRAPH)
            return
        self.prose.put(text, start, scanner.at)
        if not name.isalpha():
            return
        if text and scanner.raw.startswith(" ", scanner.at):
            # TeX eats the space that ends a name: "Stra\ss e".
            scanner.at += 1
        elif not text:
            scanner.take(_LENGTH)
            if scanner.raw.startswith("[", scanner.at):
                scanner.skip_options()
            if name not in macros.TEXT and name not in macros.SPACING:
                self._unknown_arguments()

    def _unknown_arguments(self, *, are_keys: bool = False) -> None:
        """Leave out what is plainly no prose. A lone word is read, but may be a key."""
        scanner = self._scanner
        is_first = True
        while True:
            before = scanner.at
            extent = scanner.group()
            if extent is None:
                return
            if not is_first or scanner.raw[before] != "{":
                self.prose.gap(SPACE)
            is_first = False
            content = scanner.content(extent)[:_LONGEST_KEY]
            if not _NOT_PROSE.fullmatch(content):
                self._read(extent, is_sealed=are_keys or bool(_KEYS.fullmatch(content)))
            if scanner.raw.startswith("[", scanner.at):
                scanner.skip_options()

    def _environment(self, full_name: str, *, is_start: bool) -> None:
        scanner = self._scanner
        name = full_name.rstrip("*")
        if name in macros.TABLES:
            self._table_depth = max(0, self._table_depth + (1 if is_start else -1))
            self.prose.table_edge()
        else:
            self.prose.gap(PARAGRAPH)
        if not is_start:
            if name == "document":
                scanner.at = scanner.end
            elif name in self._region_starts:
                self.prose.add_region(macros.REGIONS[name], self._region_starts.pop(name))
        elif self._is_hidden(name):
            start, closing = scanner.at, f"\\end{{{full_name}}}"
            if not scanner.skip_to(closing) and not scanner.is_in_argument:
                raise scanner.unclosed(closing)
            if name not in macros.HIDDEN_WITH_COMMENTS:
                self.prose.code.append((start, scanner.at))
        else:
            if name in macros.REGIONS:
                self._region_starts[name] = self.prose.length
            scanner.skip_arguments(macros.ENVIRONMENT_ARGUMENTS.get(full_name, 0))
            if scanner.raw.startswith("{", scanner.at):
                self._unknown_arguments()

    def _is_hidden(self, environment: str) -> bool:
        return macros.is_hidden_environment(environment)

    def _line_break(self, name: str) -> None:
        if name == "item":
            label = self._scanner.option()
            if label is None:
                self.prose.gap(PARAGRAPH)
            else:
                self.prose.next_row()
                # A bracket in a long form would end the label.
                self._read(label, is_sealed=True)
                self.prose.next_cell()
            return
        self._scanner.skip_arguments(name == "bibitem")
        if self._table_depth and name != "newline":
            self.prose.next_row()
        else:
            self.prose.gap(PARAGRAPH if name == "bibitem" else LINE)
