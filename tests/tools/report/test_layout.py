from textwrap import indent

import pytest

from spacy_irf.documents import Document, markdown
from spacy_irf.tools.report.layout import blocks

PROSE = "Running text that is long enough to set the margin.  It has\ntwo spaces after a stop."


def special_blocks(text, input_format="text"):
    start = 0
    for kind, end in blocks(Document("a", text, "a", input_format)):
        if kind:
            yield kind, text[start:end]
        start = end


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("margin", ["", "    "])
@pytest.mark.parametrize(
    ("block", "kind"),
    [
        ("2.1. Scope", "heading"),
        ("Scope\n=====", "heading"),
        ("WHAT IT IS", "heading"),
        ("    x = 1\n    y = 2", "fixed-width"),
        ("Name     Size\nAB       12", "fixed-width"),
        ("+---+\n| A |\n+---+", "fixed-width"),
        ("1. Open the box.", None),
        ("-   one\n-   two", None),
        ("    A first line is indented\nand the next is not.", None),
    ],
)
def test_plain_text(block, kind, margin, line_end):
    block, prose = (indent(each, margin).replace("\n", line_end) for each in (block, PROSE))
    text = (2 * line_end).join([prose, block, prose])
    assert list(special_blocks(text)) == ([(kind, block)] if kind else [])


def test_code_within_a_line_is_no_block():
    document = markdown.parse(b"Run `a` and `b`\n\n`c` runs\n\n`d`", "a")
    assert [kind for kind, _ in blocks(document) if kind] == [*["code"] * 3, "fixed-width"]


def test_a_pdf_has_numbered_headings():
    text = "Title\n\n7.1 Hashes . . . 9\n\n7.1 Hashes\nThey mix.\n\n2.5 million were\nlost."
    assert list(special_blocks(text, "pdf")) == [("heading", "7.1 Hashes")]
