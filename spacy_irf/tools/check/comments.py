"""Comments that turn rules off, such as `<!-- spacy-irf: disable-next-line unused -->`."""

import re
import warnings
from bisect import bisect_right
from collections import defaultdict

from spacy_irf.documents.document import Document, line_starts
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
# Markdown's code may show a comment without being one.
_MARKDOWN_CODE = r"^[ \t]*(?P<fence>`{3,}+|~{3,}+)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]+`|"
_ACTIONS = ("disable-line", "disable-next-line", "disable-file")
_NOT_SPACE = re.compile(r"\S")
# In a notebook, a blank line is a string of JSON.
_NOT_BLANK_STRING = re.compile(r'^[ \t]*+(?!"\\n",)\S', re.M)


class Comments:
    def __init__(self, document: Document) -> None:
        # By file and line. The line of a whole file is None.
        self._disabled: defaultdict[tuple[str, int | None], set[str]] = defaultdict(set)
        files = {document.source: document.raw or ""}
        files.update((each.source, each.raw) for each in document._included)
        for path, raw in files.items():
            if "spacy-irf:" in raw:
                self._read(path, raw, document.format)

    def disables(self, code: str, path: str, line: int | None = None) -> bool:
        return any(code in self._disabled.get((path, each), ()) for each in (None, line))

    def _read(self, path: str, raw: str, input_format: str) -> None:
        code = _MARKDOWN_CODE if input_format == "markdown" else ""
        pattern = f"{code}(?:{_OPENINGS.get(input_format, _HTML)}){_DIRECTIVE}"
        starts = line_starts(raw)
        for comment in re.finditer(pattern, raw, re.MULTILINE):
            action = comment["action"]
            # In plain text, other words after our name are prose.
            if not action or (input_format == "text" and not action.startswith("disable")):
                continue
            line = bisect_right(starts, comment.start("action"))
            rules = comment["rules"].replace(",", " ").split()
            if action not in _ACTIONS:
                cause = f"unknown comment {action!r}; the comments are {', '.join(_ACTIONS)}"
                warnings.warn(f"{path}: line {line}: {cause}", stacklevel=2)
                continue
            for unknown in (rule for rule in rules if rule not in RULES):
                cause = f"unknown rule {unknown!r}; the rules are {', '.join(RULES)}"
                warnings.warn(f"{path}: line {line}: {cause}", stacklevel=2)
            # Blank lines are passed over, since some markup needs one after a comment.
            if action == "disable-next-line" and line < len(starts):
                not_blank = _NOT_BLANK_STRING if input_format == "ipynb" else _NOT_SPACE
                word = not_blank.search(raw, starts[line])
                line = bisect_right(starts, word.start() if word else len(raw))
            self._disabled[path, None if action == "disable-file" else line].update(rules or RULES)
