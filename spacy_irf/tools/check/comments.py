"""Comments that turn rules off, such as `<!-- spacy-irf: disable-next-line unused -->`."""

import re
import warnings
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from spacy_irf.documents.document import Document, line_starts
from spacy_irf.tools.check.sections import Stretches
from spacy_irf.tools.check.settings import RULES

_DIRECTIVE = r"spacy-irf:[ \t]*(?P<action>\w+(?:-\w+)*)(?P<rules>(?:[ \t,]+\w+(?:-\w+)*)*)"
_HTML = r"<!--\s*"
# What opens a comment. Plain text has no syntax for one, so any will do there.
_OPENINGS = {
    "html": _HTML,
    "markdown": rf"{_HTML}|\{{/\*\s*|^%[ \t]*",
    "latex": r"(?<!\\)%[ \t]*",
    "rst": r"^[ \t]*\.\.[ \t]+",
    "asciidoc": r"^//[ \t]*",
    "text": r"\b",
}
# Markdown's code within a line, or within a paragraph if no fence opens it.
# A comment that starts a line ends the paragraph.
_CODE_SPAN = r"`[^`\n]+`|(?<!`)`(?:[^`\n]|\n(?![ \t\r]*(?:\n|<!--)))+`"
_ACTIONS = ("disable-line", "disable-next-line", "disable-file")
_NOT_SPACE = re.compile(r"\S")


class Comments:
    def __init__(self, document: Document) -> None:
        # By file and line. The line of a whole file is None.
        self._disabled: defaultdict[tuple[str, int | None], set[str]] = defaultdict(set)
        self._code = Stretches(document._code)
        files = [(document.source, document.raw or "", 0)]
        files += [(each.source, each.raw, each.start) for each in document._included]
        for path, raw, start in files:
            if "spacy-irf:" in raw:
                self._read(path, raw, start, document.format)

    def disables(self, code: str, path: str, line: int | None = None) -> bool:
        return any(code in self._disabled.get((path, each), ()) for each in (None, line))

    def _read(self, path: str, raw: str, start: int, input_format: str) -> None:
        text, starts, source_map = raw, line_starts(raw), None
        if input_format == "ipynb":
            from spacy_irf.documents.ipynb import MarkdownCells

            cells = MarkdownCells(raw)
            text, source_map, input_format = cells.text, cells.source_map, "markdown"

        def line_at(offset: int) -> int:
            return bisect_right(
                starts, source_map.raw_offset(offset, False) if source_map else offset
            )

        text_starts = [*line_starts(text), len(text)]
        for comment in _comments(text, input_format, path):
            action, at = comment["action"], comment.start("action")
            if start + at in self._code:
                continue
            rules = comment["rules"].replace(",", " ").split()
            place = f"{path}: line {line_at(at)}"
            if action not in _ACTIONS:
                cause = f"unknown comment {action!r}; the comments are {', '.join(_ACTIONS)}"
                warnings.warn(f"{place}: {cause}", stacklevel=2)
                continue
            if unknown := ", ".join(repr(rule) for rule in rules if rule not in RULES):
                cause = f"unknown rule {unknown}; the rules are {', '.join(RULES)}"
                warnings.warn(f"{place}: {cause}", stacklevel=2)
            # Blank lines are passed over, since some markup needs one after a comment.
            if action == "disable-next-line":
                word = _NOT_SPACE.search(text, text_starts[bisect_right(text_starts, at)])
                at = word.start() if word else len(text)
            line = None if action == "disable-file" else line_at(at)
            self._disabled[path, line].update(rules or RULES)


def _comments(text: str, input_format: str, path: str) -> Iterator[re.Match[str]]:
    pattern = f"(?:{_OPENINGS.get(input_format, _HTML)}){_DIRECTIVE}"
    blocks = Stretches(())
    if input_format == "markdown":
        from spacy_irf.documents.markdown import code_blocks

        pattern = f"{_CODE_SPAN}|{pattern}"
        blocks = Stretches(code_blocks(text, path))
    for match in re.finditer(pattern, text, re.MULTILINE):
        if not match["action"] or match.start() in blocks:
            continue
        # In plain text, other words after our name are prose.
        if input_format != "text" or match["action"].startswith("disable"):
            yield match
