"""No command destroys a file that it reads."""

import os
import sys
from pathlib import Path

import pytest

from spacy_irf.cli import main

TEXT = "We used magnetic resonance imaging (MRI).\nThe MRI scan was slow.\n"
COMMANDS = ("extract", "glossary", "expand", "report")
FILES = {
    "a.txt": TEXT,
    "book/one.md": "My only copy of chapter one.\n",
    "book/two.md": TEXT,
    "terms.csv": "short,long\nAB,not in any document\n",
    "spacy-irf.toml": '[check]\nglossary = "terms.csv"\n',
    "other.toml": "[check]\n",
    "trained/config.cfg": "[components.finder]\n",
    "trained/finder/model": "weights",
    "packaged/__init__.py": "",
    "packaged/data/model": "weights",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def copies():
    return [path.read_text() for path in sorted(Path().rglob("*.bak"))]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    ("options", "output", "role"),
    [
        ("", "a.txt", "an input"),
        ("--glossary terms.csv", "terms.csv", "the glossary"),
        ("--model trained", "trained/config.cfg", "part of the model"),
        ("--model trained", "trained/finder/model", "part of the model"),
        ("--model packaged", "packaged/data/model", "part of the model"),
    ],
)
def test_a_file_named_to_be_read_is_refused(capsys, command, link, options, output, role):
    if link:
        link(output, "alias")
    assert main([command, "a.txt", *options.split(), "-o", "alias" if link else output]) == 2
    assert f"is {role} too" in capsys.readouterr().err
    assert Path(output).read_text() == FILES[output]


@pytest.mark.parametrize(
    "options", ["-o spacy-irf.toml", "-o terms.csv", "--config other.toml -o other.toml"]
)
def test_the_settings_and_what_they_name_are_refused(options):
    assert main(["report", "a.txt", *options.split()]) == 2
    assert {name: Path(name).read_text() for name in FILES} == FILES


def test_redirected_standard_input_is_refused(monkeypatch):
    with open("a.txt") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert main(["expand", "-o", "a.txt"]) == 2
    assert Path("a.txt").read_text() == TEXT


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("output", ["book/one.md", "alias"])
def test_a_file_in_an_input_folder_is_copied_first(capsys, command, output):
    os.symlink("book/one.md", "alias")
    assert main([command, "book", "-o", output]) == 0
    assert "MRI" in Path("book/one.md").read_text(encoding="utf-8")
    assert copies() == [FILES["book/one.md"]]
    assert ".one.md.1.bak" in capsys.readouterr().err


def test_copies_are_neither_replaced_nor_read():
    command = ["expand", "book", "--input-format", "text", "-o", "book/one.md"]
    main(command)
    Path("book/one.md").write_text("Written again.")
    main(command)
    assert copies() == [FILES["book/one.md"], "Written again."]
    assert "chapter one" not in Path("book/one.md").read_text()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_rerun_that_changes_nothing_is_quiet(capsys, command):
    assert [main([command, "book", "-o", "book/out.csv"]) for _ in range(2)] == [0, 0]
    assert (copies(), capsys.readouterr().err) == ([], "")


def test_a_failed_run_leaves_no_copy():
    assert main(["expand", "book", "--model", "nowhere", "-o", "book/one.md"]) == 2
    assert (copies(), Path("book/one.md").read_text()) == ([], FILES["book/one.md"])


@pytest.mark.parametrize("command", COMMANDS)
def test_a_hard_link_into_a_folder_and_its_only_file_are_refused(capsys, command):
    os.link("book/one.md", "alias")
    assert main([command, "book", "-o", "alias"]) == 2
    Path("book/two.md").unlink()
    assert main([command, "book", "-o", "book/one.md"]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "hard link" in first and "only input" in second


@pytest.mark.parametrize("name", ["_manifest.json", "_SUCCESS"])
def test_another_programs_files_in_an_output_folder_are_refused(name):
    Path("book", name).write_text('{"files": 2}')
    assert main(["extract", "a.txt", "--output-dir", "book"]) == 2
    assert Path("book", name).read_text() == '{"files": 2}'


def test_only_our_own_unfinished_files_are_cleared():
    Path("book/.notes.unfinished").write_text("mine")
    assert main(["extract", "a.txt", "--output-dir", "book"]) == 0
    assert Path("book/.notes.unfinished").exists()
