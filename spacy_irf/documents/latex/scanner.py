"""Step through LaTeX source: tokens, arguments, and the branches of conditionals.

pylatexenc's parser is not used: after one unmatched `$` it takes the rest of the file for a
formula, where this scanner stops at the paragraph as TeX does.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from spacy_irf.documents.document import line_starts
from spacy_irf.documents.latex import macros
from spacy_irf.documents.limits import check_nesting
from spacy_irf.errors import InputError
from spacy_irf.records import Extent

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_BLANK_LINE = rf"{_LINE_END}[ \t]*{_LINE_END}"
_COMMENT = rf"%[^\r\n]*+(?:(?!{_BLANK_LINE}){_LINE_END}[ \t]*)?"
_TOKEN = rf"""(?P<blank_line>{_BLANK_LINE})
    | (?P<comment>{_COMMENT})
    | (?P<formula>\$\$?|\\[(\[])
    | (?P<accent>\\(?:[`'^"~=.]|[bcdHkruv](?![a-zA-Z]))\ ?
        (?:\{{(?:\w|\\[ij])\}}|\w|\\[ij](?![a-zA-Z])\ ?))
    | \\(?P<macro>[a-zA-Z@]+|.)\*?
    | (?P<ligature>---?|``|''|~)
    | (?P<brace>[{{}}])
    | (?P<cell>&)"""
_ENDS_TEXT = "\\%${}&~`'\r\n-"
_COMMAND = re.compile(r"%[^\r\n]*|\\(?P<macro>[a-zA-Z@]+|.)\*?", re.S)
_CODE_MARK = re.compile(r"\s*(\{\s*)?\\?(?P<mark>[^\w\s{}\\%])(?(1)\s*\})")
# The bar in $P(a|b)$ starts no code.
_SHORT_FORMULA = r"\$\$?[^$%\r\n]{1,1000}+\$\$?|\\[(\[][^%\r\n]{1,1000}?\\[)\]]"
_FORMULA_ENDS = {
    opening: re.compile(rf"(?P<end>{closing})|(?P<unclosed>{_BLANK_LINE}|\\[(\[])|\\.|%[^\r\n]*")
    for opening, closing in {"$": r"\$", "$$": r"\$\$", r"\(": r"\\\)", r"\[": r"\\\]"}.items()
}
_ARGUMENT_START = re.compile(rf"[ \t]*+(?:{_LINE_END}[ \t]*+)?(?:{_COMMENT}){{0,20}}(?=[{{\[\\])")
_OPTION = re.compile(r"\[(?:[^\[\]{}]|\{(?:[^{}]|\{[^{}]*+\})*+\}|\[[^\[\]]*+\]){0,2000}\]")
_BRACE = re.compile(r"\\.|[{}]|(?<=[\s{},])%[^\r\n]*", re.S)
_MACRO_NAME = re.compile(r"\\(?:[a-zA-Z@]+|.)", re.S)
# A package's test, such as \ifthenelse{...}, takes braces and has no \fi.
_CONDITIONAL = re.compile(r"\\if(?:true\b|false\b|(?!f\b)[a-zA-Z@]*+(?!\s*\{))")
_ZERO = re.compile(r" ?0\s")


@lru_cache(64)
def _patterns(code_marks: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a token and for a command. What stands between two `code_marks` is neither."""
    marks = re.escape(code_marks)
    token, command = f"{_TOKEN}|(?P<text>[^{re.escape(_ENDS_TEXT)}{marks}]+|.)", _COMMAND.pattern
    if "@" in code_marks:
        token, command = (each.replace("a-zA-Z@", "a-zA-Z") for each in (token, command))
    if code_marks:
        code = rf"(?P<code>(?P<mark>[{marks}])[^\r\n]{{0,1000}}?(?P=mark))"
        token, command = f"{code}|{token}", f"{code}|{_SHORT_FORMULA}|{command}"
    return re.compile(token, re.S | re.X), re.compile(command, re.S)


class Scanner:
    """A position in `raw`. The file that is being read lies between `start` and `end`."""

    def __init__(self, raw: str, source: str, start: int = 0, end: int | None = None) -> None:
        self.raw = raw
        self.source = source
        self.at = self._file_start = start
        self.end = self._file_end = len(raw) if end is None else end
        # For each open conditional, whether it is known to be true.
        self._conditionals: list[bool] = []
        self._counts_conditionals = True
        self._never_closed: set[str] = set()
        self.use_code_marks("")

    def use_code_marks(self, marks: str) -> None:
        self.code_marks = "".join(sorted(set(marks)))
        self._token, self._command = _patterns(self.code_marks)

    def switch_code_mark(self, name: str) -> None:
        """Obey a macro in `CODE_MARK_SWITCHES`."""
        self.skip_options()
        if name.endswith("@"):
            mark = "@"
        elif match := self.take(_CODE_MARK):
            mark = match["mark"]
        else:
            return
        is_on = macros.CODE_MARK_SWITCHES[name]
        self.use_code_marks(self.code_marks + mark if is_on else self.code_marks.replace(mark, ""))

    @property
    def is_in_argument(self) -> bool:
        """What an argument opens may be closed outside it, or never run."""
        return self.end < self._file_end

    def token(self) -> re.Match[str]:
        token = self.take(self._token)
        assert token is not None
        return token

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.raw, self.at, self.end):
            self.at = match.end()
        return match

    def commands(self) -> Iterator[tuple[str, int]]:
        """Each macro that TeX would run, and its start. An environment comes as `begin{name}`."""
        while match := self._command.search(self.raw, self.at, self.end):
            self.at = match.end()
            name = match["macro"]
            if name is None or self.conditional(name, match.start()):
                continue
            if name in macros.INLINE_CODE:
                self.skip_inline_code(name)
            elif name in ("begin", "end"):
                environment = self.content(self.group())
                if name == "begin" and macros.is_hidden_environment(environment):
                    self.skip_to(f"\\end{{{environment}}}")
                yield f"{name}{{{environment}}}", match.start()
            else:
                yield name, match.start()
        self.at = self.end

    def conditional(self, name: str, start: int) -> bool:
        """Whether this macro is part of a conditional. A branch that is never taken is passed."""
        if name == "iffalse" or (name == "if" and self.take(_ZERO)):
            if self._skip_branch() == "else":
                self._conditionals.append(False)
        elif name == "else":
            if self._conditionals and self._conditionals[-1]:
                self._skip_branch()
                self._conditionals.pop()
        elif name == "fi":
            del self._conditionals[-1:]
        elif _CONDITIONAL.match(self.raw, start, self.end):
            self._conditionals.append(name == "iftrue")
        else:
            return False
        return True

    def ends_file(self, start: int) -> bool:
        """Whether the `\\endinput` at `start` surely runs: it starts a line, on no condition."""
        return not self._conditionals and self.raw[start - 1 : start] in ("", "\n", "\r")

    def _skip_branch(self) -> str | None:
        depth = 0
        for match in _COMMAND.finditer(self.raw, self.at, self.end):
            name = match["macro"]
            if depth == 0 and name in ("else", "fi"):
                self.at = match.end()
                return name
            if name in ("fi", "newif") and self._counts_conditionals:
                depth -= 1
            elif self._counts_conditionals and _CONDITIONAL.match(self.raw, match.start()):
                depth += 1
        if self.is_in_argument:
            return None
        if not self._counts_conditionals:
            raise self.unclosed(r"\fi")
        # Something was only named like a conditional.
        self._counts_conditionals = False
        return self._skip_branch()

    def formula(self, opening: str) -> str | None:
        """Pass the rest of a formula, unless the paragraph ends first."""
        for match in _FORMULA_ENDS[opening].finditer(self.raw, self.at, self.end):
            if match["unclosed"]:
                break
            if match["end"]:
                start, self.at = self.at, match.end()
                return self.raw[start : match.start()]
        return None

    def skip_inline_code(self, name: str) -> None:
        self.skip_arguments(name == "mintinline")
        delimiter = self.raw[self.at : self.at + 1]
        if name != "verb" and delimiter == "{":
            self.argument()
        elif (end := self.raw.find(delimiter, self.at + 1, min(self.at + 1000, self.end))) > 0:
            self.at = end + 1

    def skip_to(self, closing: str) -> bool:
        """Pass `closing` if it comes."""
        found = -1 if closing in self._never_closed else self.raw.find(closing, self.at, self.end)
        if found < 0 and not self.is_in_argument:
            self._never_closed.add(closing)
            check_nesting(len(self._never_closed), self.source)
        elif found >= 0:
            self.at = found + len(closing)
        return found >= 0

    def unclosed(self, closing: str) -> InputError:
        line = len(line_starts(self.raw[self._file_start : self.at]))
        return InputError(self.source, f"the closing {closing} is missing", f"line {line}")

    def content(self, extent: Extent | None) -> str:
        return self.raw[extent[0] : extent[1]].strip() if extent else ""

    def skip_arguments(self, count: int) -> None:
        self.skip_options()
        for _ in range(count):
            self.argument()
            if count > 1:
                self.skip_options()

    def skip_options(self) -> None:
        while self.option():
            pass

    def option(self) -> Extent | None:
        """Pass an argument in square brackets, and give the extent of its content."""
        space = _ARGUMENT_START.match(self.raw, self.at, self.end)
        option = space and _OPTION.match(self.raw, space.end(), self.end)
        if not option:
            return None
        self.at = option.end()
        return option.start() + 1, option.end() - 1

    def argument(self) -> Extent | None:
        """Pass a group in braces or a lone macro, and give the extent of its content."""
        space = _ARGUMENT_START.match(self.raw, self.at, self.end)
        if not space or self.raw[space.end()] == "[":
            return None
        if name := _MACRO_NAME.match(self.raw, space.end(), self.end):
            self.at = name.end()
            return name.span()
        if extent := self.group():
            return extent
        raise self.unclosed("}")

    def group(self) -> Extent | None:
        """Pass a group in braces, if one comes and is closed."""
        space = _ARGUMENT_START.match(self.raw, self.at, self.end)
        if not space or self.raw[space.end()] != "{":
            return None
        depth = 0
        for brace in _BRACE.finditer(self.raw, space.end(), self.end):
            depth += (brace[0] == "{") - (brace[0] == "}")
            check_nesting(depth, self.source)
            if depth == 0:
                self.at = brace.end()
                return space.end() + 1, brace.start()
        return None
