"""Folders, standard input, and files of records."""

import io
import subprocess
import sys
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from spacy_irf import InputError
from spacy_irf.documents import limits, read_documents


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(inputs, **options):
    errors = []
    documents = read_documents(inputs, on_error=errors.append, **options)
    return [(each.id, each.text) for each in documents], list(map(str, errors))


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def test_a_folder_is_read_in_order_without_its_clutter():
    for name in ["b.TXT", "a/c.md", ".git/d.txt", "~$e.docx", "f.png", "package.json"]:
        write(f"in/{name}", "x")
    Path("in/loop").symlink_to(".")
    assert read("in") == ([("in/a/c.md", "x"), ("in/b.TXT", "x")], [])


def test_bad_files_are_reported_and_the_rest_is_read():
    Path("none").mkdir()
    inputs = ["gone.txt", write("bin.txt", bytes(99)), "none"]
    documents, errors = read([*inputs, write("e.jsonl", "\n"), write("ok", "x")])
    assert documents == [("ok", "x")]
    assert errors == [
        "gone.txt: no such file or directory",
        "bin.txt: a binary file, not text",
        "none: the folder holds no file of a known format",
        "e.jsonl: holds no records",
    ]
    with pytest.raises(InputError, match="gone.txt"):
        list(read_documents(inputs))


@pytest.mark.parametrize(
    ("data", "input_format", "expected"),
    [
        ("é".encode("utf-16"), None, ("<stdin>", "é")),
        (b"<!DOCTYPE html><p>a", None, ("<stdin>", "a")),
        (b'{"text": "a"}', "jsonl", ("<stdin>:1", "a")),
    ],
)
def test_standard_input(monkeypatch, data, input_format, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read("-", input_format=input_format) == ([expected], [])


def test_plain_text_is_unchanged_and_located():
    (document,) = read_documents(write("a.txt", "a\r\nb\rc d"))
    assert document.text == document.raw == "a\r\nb\rc d"
    assert (str(document.locate(7)), document.raw_offset(7)) == ("3:3", 7)


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 3)
    _, errors = read([write("a.txt", "four"), write("a.jsonl", '{"text": "four"}')])
    assert [error.endswith("limit of 3 characters") for error in errors] == [True, True]


def test_each_bad_jsonl_record_is_named():
    lines = [
        '{"id": 0, "text": "a"}',
        "",
        '{"text": ',
        '{"body": "x"}',
        '{"text": null}',
        "[1]",
        "[" * 100_000,
        '{"Text": "b\\ud800"}',
        '{"id": "e", "text": ""}',
    ]
    documents, errors = read(write("r.jsonl", "\n".join(lines)))
    assert documents == [("0", "a"), ("r.jsonl:8", "b\ufffd"), ("e", "")]
    assert errors == [
        "r.jsonl: line 3: not valid JSON: Expecting value at column 9",
        "r.jsonl: line 4: no 'text' field (found 'body'); name it with --text-field",
        "r.jsonl: line 5: the text is null, not a string",
        "r.jsonl: line 6: the record is not a JSON object",
        "r.jsonl: line 7: the JSON is nested too deeply",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.jsonl", '{"pmid": 7, "abstract": "a, b"}\r\n'.encode("utf-16")),
        ("r.json", '[{"pmid": 7, "abstract": "a, b"}]'),
        ("r.json", '[\n {\n "pmid": 7,\n "abstract": "a, b"}\n]'),
        ("r.json", '{\n "pmid": 7,\n "abstract": "a, b"\n}'),
        ("r.csv", "Export\r\n\r\nPMID;Abstract\r\n7;a, b\r\n;\r\n".encode("utf-8-sig")),
        ("r.tsv", "abstract\tpmid\na, b\t7\n"),
    ],
)
def test_named_fields_in_every_layout(name, content):
    assert read(write(name, content), text_field="abstract", id_field="pmid") == (
        [("7", "a, b")],
        [],
    )


def test_csv_faults_and_long_cells():
    long = "x" * 200_000
    documents, errors = read(write("r.csv", f"id,text\n1,a, b\n2\n3,{long}\n"))
    assert documents == [("3", long)]
    assert errors == [
        "r.csv: line 2: more cells than the header has; quote the text",
        "r.csv: line 3: the row ends before the 'text' column",
    ]
    assert "no 'text' field (found 'id', 'body')" in read(write("s.csv", "id,body\n1,a"))[1][0]


def test_a_record_is_located_by_its_line():
    (document,) = read_documents(write("r.jsonl", '\n\n{"text": "a\\nb"}'))
    assert str(document.locate(2)) == "3:3"


def test_parquet():
    table = pyarrow.table({"ID": [1, 2, 3], "Text": ["a", None, "c"]})
    pyarrow.parquet.write_table(table, "r.parquet")
    documents, errors = read(["r.parquet", write("cut.parquet", b"PAR1 cut")])
    assert documents == [("1", "a"), ("3", "c")]
    assert errors == [
        "r.parquet: row 2: the text is null, not a string",
        "cut.parquet: damaged, encrypted or not a Parquet file",
    ]


def test_records_are_streamed(monkeypatch):
    data = io.BytesIO(b'{"text": "a"}\n' * 100_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    next(read_documents("-", input_format="jsonl"))
    assert data.tell() < 100_000


def test_importing_the_readers_loads_nothing_heavy():
    heavy = {"spacy", "torch", "pyarrow", "markdown_it"}
    code = f"import sys, spacy_irf.tools.extract.run; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [(f"a.{kind}", "£ś") for kind in ("txt", "md", "html", "tex")]
    + [("a.csv", "text\n£ś"), ("a.jsonl", '{"text": "£ś"}')],
)
def test_a_named_encoding_is_used_and_a_wrong_one_is_reported(name, content):
    write(name, content.encode("iso8859-13"))
    assert [text for _, text in read(name, encoding="ISO-8859-13")[0]] == ["£ś"]
    documents, (error,) = read(name, encoding="utf-8")
    assert not documents and error.startswith(name) and "--encoding" in error


@pytest.mark.parametrize("encoding", ["utf-9", "base64", ""])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(ValueError, match="unknown encoding"):
        read(write("a.txt", "a"), encoding=encoding)


def test_a_bad_byte_costs_only_its_record():
    write("r.jsonl", b'{"text": "\x92"}\n{"text": "b"}\n')
    documents, (error,) = read("r.jsonl", encoding="utf-8")
    assert documents == [("r.jsonl:2", "b")] and error.startswith("r.jsonl: line 1: a byte")
