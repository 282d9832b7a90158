"""`expand` for retrieval, and its folder of files."""

import gzip
import json
from pathlib import Path

import pytest

from spacy_irf.cli import main

MRI = "magnetic resonance imaging"
TEXT = f"We used {MRI} (MRI) in the study.\nThe MRI scan was slow.\n"
EXPANDED = TEXT.replace("MRI scan", f"MRI ({MRI}) scan")
RECORD = json.dumps({"id": "7", "text": TEXT}) + "\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def read(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_first_and_replace(capsys):
    write({"a.txt": TEXT + "The MRI was dear.\n"})
    assert main(["expand", "a.txt", "--first", "document", "--replace"]) == 0
    assert (
        capsys.readouterr().out == TEXT.replace("MRI scan", f"{MRI} scan") + "The MRI was dear.\n"
    )


def test_a_folder_is_mirrored_and_can_be_written_again():
    write({"in/a.md": TEXT, "in/sub/a.md": TEXT, "in/notes.jsonl": RECORD * 2})
    write({"in/notes.csv": f'id,text\n7,"{TEXT}"\n'})
    for _ in range(2):
        assert main(["expand", "in", "--into", "out"]) == 0
        files = read("out")
        assert files.pop("a.md") == files.pop("sub/a.md") == EXPANDED
        texts = {
            name: [json.loads(line)["text"] for line in lines.splitlines()]
            for name, lines in files.items()
        }
        assert texts == {"notes.jsonl": [EXPANDED] * 2, "notes.csv.jsonl": [EXPANDED]}


def test_inputs_of_one_name_keep_their_folders():
    write({"one/a.txt": TEXT, "two/a.txt": "Nothing."})
    assert main(["expand", "one", "two/a.txt", "one/a.txt", "--into", "out"]) == 0
    assert read("out") == {"one/a.txt": EXPANDED, "two/a.txt": "Nothing."}


def test_two_inputs_never_share_an_output(capsys):
    write({"in/a.csv": "id,text\n1,First.\n", "in/a.csv.jsonl": RECORD})
    assert main(["expand", "in", "--into", "out"]) == 2
    assert "is already the output of in/a.csv" in capsys.readouterr().err
    assert json.loads(read("out")["a.csv.jsonl"])["text"] == "First."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in --into in", "lies in the input folder"),
        ("in --into link/new", "lies in the input folder"),
        ("in/a.txt --into link", "is an input too"),
        ("in/a.txt --into other --glossary other/a.txt", "is the glossary too"),
        ("in --into other/a.txt", "is a file"),
    ],
)
def test_nothing_that_is_read_is_overwritten(capsys, arguments, cause):
    write({"in/a.txt": TEXT, "other/a.txt": "AB,a b\n"})
    Path("link").symlink_to("in")
    before = read(".")
    assert main(["expand", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert read(".") == before


def test_standard_input_has_no_name_to_mirror(capsys):
    with pytest.raises(SystemExit):
        main(["expand", "-", "--into", "out"])
    assert "needs named files" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("a.md", '+++\ntags = ["MRI"]\n\ntitle = "An MRI scan"\n+++'),
        ("a.md", '{\n  "title": "An MRI scan"\n}'),
        ("a.md", "So \\( MRI = 3 \\) and\n\\[ MRI + x \\]"),
        ("a.md", "::: mermaid\ngraph TD\nMRI --> B\n:::"),
        ("a.rst", ":template: MRI"),
        ("a.rst", "Text.\n\n.. py:function:: f(x)\n\n   :type x: MRI\n   :rtype: MRI"),
        ("a.adoc", '[cols="1,l"]\n|===\n|a |print MRI now\n|==='),
        ("a.tex", "\\foreach \\x in {MRI, CT}{\\includegraphics{\\x}}"),
        ("a.tex", "\\pgfplotstabletypeset{a MRI\n1 2}"),
    ],
)
def test_settings_and_code_beside_prose_stay(name, markup, capsys):
    write({name: f"{markup}\n\n{TEXT}"})
    assert main(["expand", name]) == 0
    assert capsys.readouterr().out == f"{markup}\n\n{EXPANDED}"


def test_escaped_brackets_hold_prose(capsys):
    write({"a.md": f"{TEXT}It \\(an MRI scan\\) is."})
    assert main(["expand", "a.md"]) == 0
    assert capsys.readouterr().out == f"{EXPANDED}It \\(an MRI ({MRI}) scan\\) is."


@pytest.mark.parametrize("first", ["document", "paragraph"])
def test_a_first_mention_stays_the_first(first, capsys):
    write({"a.txt": EXPANDED + "The MRI was dear.\n"})
    assert main(["expand", "a.txt", "--first", first]) == 0
    assert capsys.readouterr().out == EXPANDED + "The MRI was dear.\n"


def test_a_file_above_the_inputs_is_copied_before_it_is_replaced(capsys):
    write({"docs/index.md": "Mine.", "docs/api/index.md": TEXT})
    assert main(["expand", "docs/api", "--into", "docs"]) == 0
    assert read("docs") == {"index.md": EXPANDED, ".index.md.1.bak": "Mine.", "api/index.md": TEXT}
    assert ".index.md.1.bak" in capsys.readouterr().err


def test_a_file_beside_the_inputs_is_copied_before_it_is_replaced(capsys):
    write({"docs/a.md": "Mine."})
    Path("docs/a.md.gz").write_bytes(gzip.compress(TEXT.encode()))
    assert main(["expand", "docs/a.md.gz", "--into", "docs"]) == 0
    assert Path("docs/a.md").read_text() == EXPANDED
    assert Path("docs/.a.md.1.bak").read_text() == "Mine."
    assert ".a.md.1.bak" in capsys.readouterr().err


def test_an_included_file_of_another_extension_is_read_as_included():
    write({"in/main.tex": TEXT + "\\input{b.txt}", "in/b.txt": "The MRI is slow."})
    assert main(["expand", "in", "--into", "out"]) == 0
    assert read("out")["b.txt"] == f"The MRI ({MRI}) is slow."


def test_a_file_that_two_documents_expand_differently_is_named(capsys):
    write({"in/a.tex": TEXT + "\\input{c}", "in/b.tex": "\\input{c}", "in/c.tex": "An MRI scan."})
    assert main(["expand", "in", "--into", "out"]) == 0
    assert "c.tex: two documents include it" in capsys.readouterr().err
