import json

import pytest


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("a.md", "<!-- spacy-irf: {} -->"),
        ("a.html", "<!--spacy-irf: {}-->"),
        ("a.tex", "% spacy-irf: {}"),
        ("a.txt", "# spacy-irf: {}"),
    ],
)
@pytest.mark.parametrize(
    ("layout", "action", "expected"),
    [
        ("A QZB. {}\n\nA WXY.", "disable-line", ["undefined WXY"]),
        ("{}\n\nA QZB.\nA WXY.", "disable-next-line unused, undefined", ["undefined WXY"]),
        ("{}\n\nA QZB.", "disable-next-line unused", ["undefined QZB"]),
        ("A QZB, a bit error rate (BER).\n\n{}", "disable-file undefined", ["unused BER"]),
    ],
)
def test_comments(codes, name, comment, layout, action, expected, line_end):
    assert codes(layout.format(comment.format(action)).replace("\n", line_end), name) == expected


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a.md", "```\n<!-- spacy-irf: disable-file -->\n```"),
        ("a.md", "Write `<!-- spacy-irf: disable-file -->`."),
        ("a.md", "Write spacy-irf: disable-file"),
        ("a.md", "Write:\n\n    <!-- spacy-irf: disable-file -->"),
        ("a.tex", "\\% spacy-irf: disable-file"),
        ("a.tex", "\\begin{verbatim}\n% spacy-irf: disable-file\n\\end{verbatim}"),
        ("a.tex", "\\verb|% spacy-irf: disable-file|"),
        ("a.md", "Write `x\ny <!-- spacy-irf: disable-file -->`."),
        ("a.tex", "\\lstinline|% spacy-irf: disable-file|"),
        ("a.tex", "\\MakeShortVerb{\\|} |% spacy-irf: disable-file|"),
        ("a.tex", "\\lstnewenvironment{x}{}{}\\begin{x}\n% spacy-irf: disable-file\n\\end{x}"),
        ("a.rst", ".. parsed-literal::\n\n   .. spacy-irf: disable-file"),
        ("a.adoc", "== Head\n----\n// spacy-irf: disable-file\n----"),
        ("a.rst", "Write this::\n\n   .. spacy-irf: disable-file"),
        ("a.rst", ".. code-block:: rst\n\n   .. spacy-irf: disable-file"),
        ("a.adoc", "[source]\n----\n// spacy-irf: disable-file\n----"),
    ],
)
def test_a_comment_that_is_only_shown_does_nothing(codes, name, shown):
    assert codes(f"{shown}\n\nA QZB.", name) == ["undefined QZB"]


@pytest.mark.parametrize("action", ["disable-file undefind", "disable"])
def test_a_mistyped_comment_is_named(codes, action):
    with pytest.warns(UserWarning, match=r"a\.md: line 3: unknown"):
        assert codes(f"A QZB.\n\n<!-- spacy-irf: {action} -->", "a.md") == ["undefined QZB"]


def test_an_included_file_may_show_a_comment(findings_in):
    files = {"main.tex": "\\input{part}", "part.tex": "\\verb|% spacy-irf: disable-file| A QZB."}
    assert [each.path for each in findings_in(files, read=["main.tex"])] == ["part.tex"]


def test_a_comment_holds_for_its_own_file(findings_in):
    files = {
        "main.tex": "\\input{part}\nA QZB.",
        "part.tex": "% spacy-irf: disable-file\nQZB, WXY.",
    }
    assert [each.path for each in findings_in(files, read=["main.tex"])] == ["main.tex"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "- Item\n\n    <!-- spacy-irf: disable-file -->"),
        ("a.tex", "\\begin{verbatim}\nx\n\\end{verbatim}\n% spacy-irf: disable-file"),
        ("a.rst", "Run::\n\n   x\n\n.. note::\n\n   .. spacy-irf: disable-file"),
        ("a.md", "```\nx\n```\nSo. <!-- spacy-irf: disable-file --> Run `x`."),
        ("a.md", "A ` mark.\n<!-- spacy-irf: disable-file -->\nAnother ` mark."),
        ("a.rst", "- Run::\n\n    x\n\n  .. spacy-irf: disable-file"),
        ("a.rst", "1. .. note::\n\n      .. spacy-irf: disable-file"),
        ("a.adoc", "== Head\n----\nx\n\n----\n\n// spacy-irf: disable-file"),
        ("a.adoc", "Head\n----\n\n----\nx\n----\n\n// spacy-irf: disable-file"),
    ],
)
def test_a_comment_beside_code_holds(codes, name, text):
    assert codes(f"{text}\n\nA QZB.", name) == []


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ([["<!-- spacy-irf: disable-next-line -->\n", "\n", "A QZB."]], []),
        (["<!-- spacy-irf: disable-next-line -->\nA QZB."], []),
        ([["<!-- spacy-irf: disable-next-line -->"], ["A QZB."]], []),
        ([["Write `<!-- spacy-irf: disable-file -->`.\n", "A QZB."]], ["undefined QZB"]),
    ],
)
def test_comments_in_a_notebook_go_by_its_markdown(codes, sources, expected):
    cells = [{"cell_type": "markdown", "source": each} for each in sources]
    assert codes(json.dumps({"cells": cells}, indent=1), "a.ipynb") == expected
