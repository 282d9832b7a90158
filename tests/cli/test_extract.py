import csv
import dataclasses
import io
import json
import sys
from pathlib import Path

import pyarrow.parquet
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_irf import Acronym
from spacy_irf.cli import main

TEXT = "Magnetic resonance imaging (MRI) is slow.\nThe MRI was repeated.\n"
LONG = "Magnetic resonance imaging"


@pytest.fixture(autouse=True)
def in_folder_with_a_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_table_is_the_default(capsys):
    Path("b.md").write_text("Nothing to see here.")
    assert main(["extract", "a.txt", "b.md"]) == 0
    assert capsys.readouterr() == (
        f"a.txt\n  1:29  MRI  {LONG}  defined here\n  2:5   MRI  {LONG}\nb.md\n  no acronyms\n",
        "",
    )


def test_the_table_mends_a_word_split_over_two_lines(capsys):
    Path("a.txt").write_text(TEXT.replace("resonance", "reso-\nnance"))
    main(["extract", "a.txt"])
    assert f"MRI  {LONG}  defined here" in capsys.readouterr().out


def test_jsonl_offsets_hold_for_the_text_that_comes_with_it(capsys):
    Path("b.md").write_text("# Scans\n\n*Magnetic resonance imaging* (**MRI**) is slow.")
    assert main(["extract", "a.txt", "b.md", "--format", "jsonl", "--with-text"]) == 0
    found = records(capsys.readouterr().out)
    assert [list(record) for record in found] == [["id", "text", "acronyms"]] * 2
    for record in found:
        first = record["acronyms"][0]
        assert list(first) == [field.name for field in dataclasses.fields(Acronym)]
        assert record["text"][first["start_char"] : first["end_char"]] == "MRI"
        assert record["text"][first["long_start_char"] : first["long_end_char"]] == LONG


def test_parquet_holds_the_same_records_as_jsonl():
    for name in ("out.jsonl", "out.parquet"):
        assert main(["extract", "a.txt", "--with-text", "-o", name]) == 0
    rows = pyarrow.parquet.read_table("out.parquet").to_pylist()
    assert rows == records(Path("out.jsonl").read_text())


def test_a_docbin_keeps_acronyms_and_ids():
    assert main(["extract", "a.txt", "-o", "out.spacy"]) == 0
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("xx").vocab)
    assert (doc.text, doc.user_data["id"]) == (TEXT, "a.txt")
    assert [acronym.long for acronym in doc._.acronyms] == [LONG, LONG]


def test_the_users_text_is_inert_in_every_format(capsys, monkeypatch):
    name = "=SUM(1)\x1b[2J\x9b"
    Path("r.jsonl").write_text(json.dumps({"id": name, "text": TEXT}))
    main(["extract", "r.jsonl", "-o", "out.csv"])
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8"))))
    assert (rows[0]["id"], rows[0]["location"]) == ("'" + name, "r.jsonl:1:29")
    monkeypatch.setattr(sys.stdout.buffer, "isatty", lambda: True)
    for output_format in ("table", "csv", "jsonl"):
        main(["extract", "r.jsonl", "--format", output_format])
        shown = capsys.readouterr().out
        assert "SUM" in shown and shown.replace("\n", "").isprintable()
    assert records(shown)[0]["id"] == name


def test_bad_inputs_get_a_line_each_and_the_rest_is_processed(capsys):
    Path("bad.pdf").write_text("not a PDF")
    assert main(["extract", "bad.pdf", "gone.txt", "a.txt", "--format", "jsonl"]) == 2
    out, err = capsys.readouterr()
    assert [record["id"] for record in records(out)] == ["a.txt"]
    assert err.splitlines() == [
        "spacy-irf: bad.pdf: damaged, or not a PDF",
        "spacy-irf: gone.txt: no such file or directory",
    ]


def test_standard_input_with_a_glossary(capsys, monkeypatch):
    Path("g.csv").write_text("MRI,from the glossary")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"The MRI scan was repeated.")))
    assert main(["extract", "--glossary", "g.csv"]) == 0
    assert "MRI  from the glossary" in capsys.readouterr().out


def test_a_book_longer_than_max_length_is_linked_throughout(capsys):
    Path("book.txt").write_text(TEXT + "and so it went on.\n\n" * 51_000 + "The MRI was lost.")
    assert main(["extract", "book.txt", "--format", "jsonl"]) == 0
    last = records(capsys.readouterr().out)[0]["acronyms"][-1]
    assert last["start_char"] > 1_000_000 and last["long"] == LONG


def test_no_input_or_earlier_result_is_overwritten(capsys):
    assert main(["extract", "a.txt", "-o", "a.txt"]) == 2
    assert "is an input too" in capsys.readouterr().err
    assert main(["extract", "mistyped.txt", "-o", "a.txt"]) == 2
    assert Path("a.txt").read_text() == TEXT


@pytest.mark.parametrize("target", [["-o", "out.jsonl"], ["--output-dir", "out"]])
def test_output_inside_the_input_folder_is_not_read_back(target):
    assert [main(["extract", ".", *target]) for _ in range(2)] == [0, 0]


def test_progress_is_shown_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["extract", "a.txt", "-o", "out.jsonl"])
    assert "1 documents" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--workers", "0"], "at least 1"),
        (["--format", "csv", "--with-text"], "--with-text needs"),
        (["--shard-size", "5"], "needs --output-dir"),
        (["--ray", "local"], "needs --output-dir"),
    ],
)
def test_usage_errors(capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        main(["extract", "a.txt", *options])
    assert message in capsys.readouterr().err
