"""LaTeX: the running text of one file. Nothing is executed and `\\input` is not followed.

pylatexenc knows the accents and symbols. Its parser is not used: after one unmatched `$` it
takes the rest of the file for a formula, where this scanner stops at the paragraph as TeX does.
"""

import re
import unicodedata
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text

from spacy_irf.documents import latex_macros as macros
from spacy_irf.documents.document import Document, line_starts
from spacy_irf.documents.limits import check_nesting
from spacy_irf.documents.prose import (
    LINE,
    OMISSION,
    PARAGRAPH,
    SPACE,
    ProseBuilder,
    is_note_mark,
    simple_formula,
)
from spacy_irf.documents.text import decode_source, marked_up_document
from spacy_irf.errors import InputError

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_BLANK_LINE = rf"{_LINE_END}[ \t]*{_LINE_END}"
_TOKEN = re.compile(
    rf"""(?P<blank_line>{_BLANK_LINE})
    | (?P<comment>%[^\r\n]*(?:(?!{_BLANK_LINE}){_LINE_END}[ \t]*)?)
    | (?P<formula>\$\$?|\\[(\[])
    | (?P<accent>\\(?:[`'^"~=.]|[bcdHkruv](?![a-zA-Z]))\ ?
        (?:\{{(?:\w|\\[ij])\}}|\w|\\[ij](?![a-zA-Z])\ ?))
    | \\(?P<macro>[a-zA-Z@]+|.)\*?
    | (?P<ligature>---?|``|''|~)
    | (?P<brace>[{{}}])
    | (?P<cell>&)
    | (?P<text>[^\\%${{}}&~`'\r\n-]+|.)""",
    re.S | re.X,
)
_CONVERTER = LatexNodes2Text()
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "~": " "}
_FORMULA_ENDS = {
    opening: re.compile(rf"(?P<end>{closing})|(?P<unclosed>{_BLANK_LINE}|\\[(\[])|\\.|%[^\r\n]*")
    for opening, closing in {"$": r"\$", "$$": r"\$\$", r"\(": r"\\\)", r"\[": r"\\\]"}.items()
}
_ARGUMENT_START = re.compile(rf"[ \t]*(?:{_LINE_END}[ \t]*)?(?=[{{\[\\])")
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{[^{}]*\}|\[[^\[\]]*\]){0,2000}\]")
_BRACE = re.compile(r"\\.|[{}]|(?<=\s)%[^\r\n]*", re.S)
_MACRO_NAME = re.compile(r"\\(?:[a-zA-Z@]+|.)")
_BODY_START = re.compile(r"^[^%\r\n]*?\\begin\s*\{document\}", re.M)
_WORD_MACRO_BODY = re.compile(r"(?:\\text\w\w\{([\w -]{1,80})\}|([\w -]{1,80}))(?:\\xspace)?")


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    prose = ProseBuilder(decode_source(data, source, encoding))
    _LatexReader(prose, source).read_file()
    return marked_up_document(prose, source, "latex")


@lru_cache(maxsize=4096)
def _accented(command: str) -> str:
    return unicodedata.normalize("NFC", _CONVERTER.latex_to_text(command))


@lru_cache(maxsize=4096)
def _symbol(name: str) -> str:
    """The character that a macro without arguments prints, if any."""
    if name in ("%", "&", "$", "#", "_", "{", "}"):
        return name
    text = getattr(_CONVERTER.latex_context.get_macro_spec(name), "simplify_repl", None)
    return text if isinstance(text, str) and len(text) == 1 else ""


class _LatexReader:
    def __init__(self, prose: ProseBuilder, source: str) -> None:
        self._prose = prose
        self._raw = prose.raw
        self._source = source
        self._at = 0
        self._end = len(prose.raw)
        self._depth = 0
        self._nested_reads = 0
        self._table_depth = 0
        self._words: dict[str, str] = {}
        self._short_forms: dict[str, str] = {}

    def read_file(self) -> None:
        body = _BODY_START.search(self._raw)
        if body and re.search(r"\\document(?:class|style)", self._raw[: body.start()] + body[0]):
            self._read_preamble(body.end())
        self._read(self._at, len(self._raw))

    def _read_preamble(self, end: int) -> None:
        while self._at < end:
            name = self._next_token()["macro"]
            if name in macros.READ_IN_PREAMBLE:
                self._macro(name, self._at)
        self._at = end

    def _next_token(self) -> re.Match[str]:
        token = _TOKEN.match(self._raw, self._at, self._end)
        assert token is not None
        self._at = token.end()
        return token

    def _read(self, start: int, end: int) -> None:
        outer = self._at, self._end
        self._at, self._end = start, end
        self._nested_reads += 1
        check_nesting(self._nested_reads, self._source)
        while self._at < self._end:
            token = self._next_token()
            match token.lastgroup:
                case "text":
                    self._prose.copy(*token.span())
                case "macro":
                    self._macro(token["macro"], token.start())
                case "blank_line":
                    self._prose.gap(PARAGRAPH)
                    self._depth = 0
                case "formula":
                    self._formula(token)
                case "accent":
                    self._prose.put(_accented(token[0]), *token.span())
                case "ligature":
                    self._prose.put(_LIGATURES[token[0]], *token.span())
                case "brace":
                    self._depth = max(0, self._depth + (1 if token[0] == "{" else -1))
                    check_nesting(self._depth, self._source)
                case "cell":
                    self._prose.next_cell()
        self._nested_reads -= 1
        self._at, self._end = outer

    def _formula(self, opening: re.Match[str]) -> None:
        for match in _FORMULA_ENDS[opening[0]].finditer(self._raw, self._at, self._end):
            if match["unclosed"]:
                return
            if match["end"]:
                text = simple_formula(self._raw[self._at : match.start()])
                self._at = match.end()
                self._prose.put(text, opening.start(), self._at)
                return

    def _macro(self, name: str, start: int) -> None:
        if name in ("begin", "end"):
            self._environment(name == "begin")
        elif name in macros.DEFINITIONS:
            self._definition(name)
        elif name in macros.ACRONYM_DEFINITIONS:
            self._acronym_definition(name)
        elif name.lower() in macros.ACRONYM_USES:
            self._acronym_use(name, start)
        elif name in self._words:
            self._prose.put(self._words[name], start, self._at)
        elif name in macros.INLINE_CODE:
            self._inline_code(name, start)
        elif name in ("\\", "tabularnewline", "newline", "item", "bibitem"):
            self._line_break(name)
        elif name in macros.HEADINGS:
            self._skip_options()
            self._prose.gap(PARAGRAPH)
            self._read_argument()
            self._prose.gap(PARAGRAPH)
        elif name in ("footnote", "thanks"):
            self._skip_options()
            self._prose.gap(SPACE)
            self._read_argument()
            self._prose.gap(SPACE)
        elif name == "textsuperscript":
            extent = self._argument()
            if extent and not is_note_mark(self._content(extent), self._prose.last_character):
                self._read(*extent)
        elif name == "iffalse":
            self._skip_to(r"\fi")
        elif name in macros.HIDDEN_ARGUMENTS or "cite" in name.lower():
            self._skip_arguments(macros.HIDDEN_ARGUMENTS.get(name, 1))
            if name.endswith("ref") and name not in ("href", "hyperref"):
                self._prose.put(OMISSION, start, self._at)
        else:
            self._other_macro(name, start)

    def _other_macro(self, name: str, start: int) -> None:
        """Print its symbol. Any arguments in braces follow as text, as those of `\\emph` should."""
        text = macros.SPACING[name] if name in macros.SPACING else _symbol(name)
        if text == PARAGRAPH:
            self._prose.gap(PARAGRAPH)
            return
        self._prose.put(text, start, self._at)
        if name.isalpha():
            if text and self._raw.startswith(" ", self._at):
                # TeX eats the space that ends a name: "Stra\ss e".
                self._at += 1
            elif not text and self._raw.startswith("[", self._at):
                self._skip_options()

    def _environment(self, is_start: bool) -> None:
        full_name = self._content(self._argument())
        name = full_name.rstrip("*")
        if name in macros.TABLES:
            self._table_depth = max(0, self._table_depth + (1 if is_start else -1))
            self._prose.table_edge()
        else:
            self._prose.gap(PARAGRAPH)
        if not is_start:
            if name == "document":
                self._at = self._end
        elif name in macros.HIDDEN_ENVIRONMENTS or name.endswith("code"):
            self._skip_to(f"\\end{{{full_name}}}")
        else:
            self._skip_arguments(macros.ENVIRONMENT_ARGUMENTS.get(full_name, 0))

    def _line_break(self, name: str) -> None:
        if name == "item":
            label = self._option()
            if label is None:
                self._prose.gap(PARAGRAPH)
            else:
                self._table_row(label)
            return
        self._skip_arguments(name == "bibitem")
        if self._table_depth and name != "newline":
            self._prose.next_row()
        else:
            self._prose.gap(PARAGRAPH if name == "bibitem" else LINE)

    def _table_row(self, first_cell: tuple[int, int]) -> None:
        self._prose.next_row()
        self._read(*first_cell)
        self._prose.next_cell()

    def _definition(self, name: str) -> None:
        """Skip a definition, but learn it if it is only a name: `\\newcommand{\\bert}{BERT}`."""
        defined = self._content(self._argument()).lstrip("\\")
        if name.endswith("def"):
            parameters = re.compile(r"[^{}\r\n]{0,80}").match(self._raw, self._at, self._end)
            self._at = parameters.end() if parameters else self._at
        self._skip_options()
        if word := _WORD_MACRO_BODY.fullmatch(self._content(self._argument())):
            self._words[defined] = word[1] or word[2]

    def _acronym_definition(self, name: str) -> None:
        """Read an entry of the glossaries or acronym package as a row of a list."""
        self._skip_options()
        key = self._argument()
        short = self._argument() if name.startswith("new") else self._option() or key
        if short:
            self._short_forms[self._content(key)] = self._content(short)
            self._table_row(short)
            self._read_argument()
            self._prose.gap(PARAGRAPH)

    def _acronym_use(self, name: str, start: int) -> None:
        self._skip_options()
        key = self._content(self._argument())
        short = self._short_forms.get(key, "")
        is_plain = re.fullmatch(r"[\w &/.-]{1,80}", short)
        text = short + macros.ACRONYM_USES[name.lower()] if is_plain else OMISSION
        self._prose.put(text, start, self._at)

    def _inline_code(self, name: str, start: int) -> None:
        self._skip_arguments(name == "mintinline")
        delimiter = self._raw[self._at : self._at + 1]
        if name != "verb" and delimiter == "{":
            self._argument()
        elif (end := self._raw.find(delimiter, self._at + 1, self._at + 1000)) > 0:
            self._at = end + 1
        self._prose.put(OMISSION, start, self._at)

    def _skip_to(self, closing: str) -> None:
        pattern = re.compile(re.escape(closing) + (r"\b" if closing[-1].isalpha() else ""))
        match = pattern.search(self._raw, self._at, self._end)
        if not match:
            raise self._unclosed(closing)
        self._at = match.end()

    def _unclosed(self, closing: str) -> InputError:
        line = len(line_starts(self._raw[: self._at]))
        return InputError(self._source, f"the closing {closing} is missing", f"line {line}")

    def _content(self, extent: tuple[int, int] | None) -> str:
        return self._raw[extent[0] : extent[1]].strip() if extent else ""

    def _read_argument(self) -> None:
        if extent := self._argument():
            self._read(*extent)

    def _skip_arguments(self, count: int) -> None:
        self._skip_options()
        for _ in range(count):
            self._argument()
            if count > 1:
                self._skip_options()

    def _skip_options(self) -> None:
        while self._option():
            pass

    def _option(self) -> tuple[int, int] | None:
        """Pass an argument in square brackets, and give the extent of its content."""
        space = _ARGUMENT_START.match(self._raw, self._at, self._end)
        option = space and _OPTION.match(self._raw, space.end(), self._end)
        if not option:
            return None
        self._at = option.end()
        return option.start() + 1, option.end() - 1

    def _argument(self) -> tuple[int, int] | None:
        """Pass a group in braces or a lone macro, and give the extent of its content."""
        space = _ARGUMENT_START.match(self._raw, self._at, self._end)
        if not space or self._raw[space.end()] == "[":
            return None
        if name := _MACRO_NAME.match(self._raw, space.end(), self._end):
            self._at = name.end()
            return name.span()
        depth = 0
        for brace in _BRACE.finditer(self._raw, space.end(), self._end):
            depth += (brace[0] == "{") - (brace[0] == "}")
            check_nesting(depth, self._source)
            if depth == 0:
                self._at = brace.end()
                return space.end() + 1, brace.start()
        raise self._unclosed("}")
