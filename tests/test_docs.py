"""Every Python example of the README and the docs runs, and prints what its comments show.

A page's examples run in order and share their names. Unindented comment lines straight after a
statement that prints are its output. The working folder holds `assets/` and a folder `notes/`.
"""

import ast
import re
import shutil
from itertools import takewhile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]


def examples(page):
    """Each is padded to its place in the page, so that a traceback gives the page's lines."""
    return [
        "\n" * (token.map[0] + 1) + token.content
        for token in MarkdownIt().parse(page.read_text("utf-8"))
        if token.type == "fence" and re.match(r"(py|python)\b", token.info)
    ]


def run_examples(page, capsys):
    names = {"__name__": "__main__"}
    for example in examples(page):
        lines = example.splitlines()
        for statement in ast.parse(example, str(page)).body:
            exec(compile(ast.Module([statement], []), str(page), "exec"), names)
            printed = capsys.readouterr().out.splitlines()
            comments = takewhile(lambda line: line.startswith("#"), lines[statement.end_lineno :])
            shown = [comment[len("# ") :] for comment in comments]
            if shown and "print(" in ast.unparse(statement):
                assert [line.rstrip() for line in printed] == shown, f"{page}:{statement.lineno}"


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if examples(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("data"))
    (tmp_path / "notes").mkdir()
    shutil.copy(ROOT / "assets/demo.txt", tmp_path / "notes")
    monkeypatch.chdir(tmp_path)
    run_examples(page, capsys)


def test_wrong_output_is_caught_at_its_line(tmp_path, capsys):
    page = tmp_path / "page.md"
    page.write_text("```python\nn = 1\n```\n\n```python\nprint(n)\n# 1\nprint(n)\n# 2\n```\n")
    with pytest.raises(AssertionError, match=r"page\.md:8"):
        run_examples(page, capsys)
