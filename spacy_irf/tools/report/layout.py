"""Find the headings and the fixed-width blocks of a document."""

import re
from collections import Counter
from collections.abc import Iterator

from spacy_irf.documents import Document
from spacy_irf.documents.document import Region

_SHOWN = ("heading", "fixed-width")
_PARAGRAPH = re.compile(r"^(?:[^\S\n]*+\S.*+\n?)++", re.M)
_ALIGNED = re.compile(r"[^\s.:?!](?: {3}|\t)[ \t]*+\S|[+|][-=]{3}|\| .* \||[─-╿]|(?:\. ?){6}\s*\d")
_UNDERLINE = re.compile(r"\s*([=~^*#-])\1{2,}\s*")
_NUMBERED_TITLE = re.compile(r"(?:(?:\d+|[A-Z])(?:\.\d+)+\.?|\d+\.?|#{1,6})\s+[^\W\da-z]")
# In a PDF the text follows its heading without a gap, so only the number gives that away.
_SECTION = re.compile(r"(?<=\n\n)\d+(?:\.\d+)+\.? [^\W\da-z][^\n.]{0,60}(?=\n)")
_LINE_START = re.compile(r"^[^\S\n]*+\Z", re.M)
_LINE_END = re.compile(r"[^\S\n]*+$", re.M)
_MAX_TITLE = 80
# A longer line was not wrapped by hand, so its width means nothing.
_MAX_LINE = 160
_CODE_INDENT = 3


def blocks(document: Document) -> Iterator[tuple[str | None, int]]:
    """The kind and the end of each block, up to the last special one. Running text has no kind."""
    regions = [each for each in document._regions if each.kind in _SHOWN]
    if document.format == "text":
        regions += _plain_text_regions(document.text)
    elif document.format == "pdf":
        regions += (Region("heading", *each.span()) for each in _SECTION.finditer(document.text))
    done = 0
    for kind, start, end in sorted(regions, key=lambda each: each.start):
        if start >= done:
            yield None, start
            is_inline = kind == "fixed-width" and not _fills_lines(document.text, start, end)
            yield "code" if is_inline else kind, end
            done = end


def _fills_lines(text: str, start: int, end: int) -> bool:
    return bool(_LINE_START.search(text, max(0, start - _MAX_LINE), start)) and bool(
        _LINE_END.match(text, end)
    )


def _plain_text_regions(text: str) -> Iterator[Region]:
    # Some texts, such as RFCs, indent all their running text.
    indents: Counter[int] = Counter()
    for line in text.splitlines():
        indents[_indent(line)] += len(line.strip())
    margin = max(indents, key=lambda each: indents[each], default=0)
    for paragraph in _PARAGRAPH.finditer(text):
        content = paragraph[0].rstrip()
        extent = paragraph.start(), paragraph.start() + len(content)
        lines = content.lstrip("\f").splitlines()
        if _is_heading(lines, margin):
            yield Region("heading", *extent)
        elif _is_fixed_width(lines, margin):
            yield Region("fixed-width", *extent)


def _is_heading(lines: list[str], margin: int) -> bool:
    titles = [line for line in lines if not _UNDERLINE.fullmatch(line)]
    if len(titles) != 1 or len(title := titles[0].strip()) > _MAX_TITLE:
        return False
    if len(lines) > 1:
        return bool(_UNDERLINE.fullmatch(lines[-1])) and not _ALIGNED.search(title)
    if title.endswith(tuple(".,;:")) or _ALIGNED.search(title) or _indent(lines[0]) > margin:
        return False
    return _indent(lines[0]) < margin or title.isupper() or bool(_NUMBERED_TITLE.match(title))


def _is_fixed_width(lines: list[str], margin: int) -> bool:
    if max(map(len, lines)) > _MAX_LINE:
        return False
    is_indented = min(map(_indent, lines)) >= margin + _CODE_INDENT
    # The gap after a bullet or a number aligns nothing.
    aligned = sum(bool(_ALIGNED.search(line.lstrip(" \t*•o-"))) for line in lines)
    return is_indented or 2 * aligned >= len(lines)


def _indent(line: str) -> int:
    line = line.expandtabs()
    return len(line) - len(line.lstrip(" "))
