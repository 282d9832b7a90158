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
        ("a.tex", "\\% spacy-irf: disable-file"),
    ],
)
def test_a_comment_that_is_only_shown_does_nothing(codes, name, shown):
    assert codes(f"{shown}\n\nA QZB.", name) == ["undefined QZB"]


@pytest.mark.parametrize("action", ["disable-file undefind", "disable"])
def test_a_mistyped_comment_is_named(codes, action):
    with pytest.warns(UserWarning, match=r"a\.md: line 3: unknown"):
        assert codes(f"A QZB.\n\n<!-- spacy-irf: {action} -->", "a.md") == ["undefined QZB"]


def test_a_comment_holds_for_its_own_file(findings_in):
    files = {
        "main.tex": "\\input{part}\nA QZB.",
        "part.tex": "% spacy-irf: disable-file\nQZB, WXY.",
    }
    assert [each.path for each in findings_in(files, read=["main.tex"])] == ["main.tex"]
