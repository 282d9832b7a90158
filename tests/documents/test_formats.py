"""Gzip, formats that are told by their content, and files that are passed over."""

import gzip
import io
import sys
import zipfile
from pathlib import Path

import pytest

from spacy_irf import InputError
from spacy_irf.cli import main
from spacy_irf.documents import limits, read_documents

PUBMED = (
    b"<PubmedArticleSet><MedlineCitation><Article><ArticleTitle>Text</ArticleTitle></Article>"
    b"</MedlineCitation></PubmedArticleSet>"
)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(name, data, **options):
    Path(name).write_bytes(data)
    return [each.text for each in read_documents(name, **options)]


def open_document():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt.gz", b"Text"),
        ("a.MD.GZ", b"*Text*"),
        ("misnamed.md", b"*Text*"),
        ("a.gz", b"<html><p>Text"),
        ("a.csv.gz", b"text\nText"),
        ("a.json.gz", b'[{"text": "Text"}]'),
        ("a.xml.gz", PUBMED),
    ],
)
def test_any_file_may_be_gzipped(name, data):
    assert texts(name, gzip.compress(data)) == ["Text"]


def test_a_gzipped_pipe(monkeypatch):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(gzip.compress(PUBMED))))
    assert [each.text for each in read_documents("-")] == ["Text"]


def test_a_document_has_an_unpacked_limit_and_a_file_of_records_has_none(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 50_000)
    data = gzip.compress(b'{"text": "a"}\n' * 5000)
    assert len(texts("a.jsonl.gz", data)) == 5000
    with pytest.raises(InputError, match="unpacks to more than the limit of 50,000 bytes"):
        texts("a.txt.gz", data)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt.gz", gzip.compress(b"Text")[:-6], "the gzip file is cut short"),
        ("a.txt.gz", gzip.compress(b"Text")[:-8] + bytes(8), "the gzip file is damaged"),
        ("pom.xml", b"<project><id>a</id></project>", "root <project>.*--input-format text"),
        ("book", b"<?xml version='1.0'?><article><para>a</para></article>", "root <article>"),
        ("a.svg", b'<svg xmlns="urn:x"/>', "root <svg>"),
        ("a.xml", "<topic/>".encode("utf-16"), "root <topic>"),
        ("a.rtf", rb"{\rtf1 Text}", "cannot read RTF"),
        ("a.odt", open_document(), "cannot read OpenDocument"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(name, data, cause):
    with pytest.raises(InputError, match=cause):
        texts(name, data)


def test_text_can_be_forced_and_light_markup_is_named(recwarn):
    assert texts("a.xml", b"<a>b</a>", input_format="text") == ["<a>b</a>"]
    assert texts("a.org", b"* A", input_format="text") == ["* A"]
    assert texts("README", b"<b>A</b>") == ["<b>A</b>"]
    assert not recwarn
    with pytest.warns(UserWarning, match="a.org: Org markup is read as plain text"):
        assert texts("a.org", b"* A") == ["* A"]


@pytest.mark.parametrize("kind", ["txt", "md", "html", "tex", "nxml", "xml"])
@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf \r\n"])
def test_an_empty_file_is_an_empty_document(kind, data):
    assert [text.strip() for text in texts(f"a.{kind}", data)] == [""]


@pytest.mark.parametrize("command", ["extract", "glossary"])
def test_a_folder_run_counts_what_it_passes_over(command, capsys):
    Path("in").mkdir()
    files = {"a.xml": PUBMED, "b.png": b"", "c.PNG": b"", "pom.xml": b"<project/>", ".hidden": b""}
    for name, data in files.items():
        Path("in", name).write_bytes(data)
    assert [each.source for each in read_documents("in")] == ["in/a.xml"]
    assert main([command, "in"]) == 0
    message = "spacy-irf: passed over 3 files of no known format: 2 .png, 1 .xml\n"
    assert capsys.readouterr().err == message
