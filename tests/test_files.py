import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_irf import InputError, files
from spacy_irf.files import decode, read_text, stream_lines
from spacy_irf.tables import Row, protect_cell, read_table, unprotect_cell

TEXT = "Société nationale (SN) – „groß“\r\nnext line\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_text_whole_or_streamed(encoding):
    data = TEXT.encode(encoding)
    assert decode(data, "x") == TEXT
    assert list(stream_lines(io.BytesIO(data), "x")) == TEXT.splitlines(keepends=True)


def test_accents_and_newlines_are_left_as_they_are(tmp_path):
    text = "e\u0301\r\nb\rc"
    (tmp_path / "a").write_bytes(text.encode())
    assert read_text(tmp_path / "a") == text


def test_a_stray_windows_byte_does_not_garble_utf8():
    assert decode("é à ü ".encode() + b"\x92", "x") == "é à ü ’"


def test_windows_text_after_a_long_ascii_start_is_streamed():
    data = b"a\n" * 50_000 + "café\n".encode("cp1252")
    assert list(stream_lines(io.BytesIO(data), "x"))[-1] == "café\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        (bytes(1000), "binary"),
        (bytes(range(256)) * 4, "binary"),
        ("Магнитно-резонансная томография".encode("cp1251"), "save it as UTF-8"),
        (codecs.BOM_UTF16_LE + b"a\0b", "damaged UTF-16"),
    ],
    ids=["png", "zeros", "bytes", "cyrillic", "cut"],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(InputError, match=f"^name: .*{cause}"):
        decode(data, "name")


def test_a_missing_or_oversized_file_is_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="gone.txt: no such file"):
        read_text(tmp_path / "gone.txt")
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 3)
    (tmp_path / "big.txt").write_text("four")
    with pytest.raises(InputError, match="big.txt: larger than the limit of 3 bytes"):
        read_text(tmp_path / "big.txt")


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORD_CHARACTERS", 5)
    with pytest.raises(InputError, match="line 2: longer than the limit"):
        list(stream_lines(io.BytesIO(b"ok\n" + b"a" * 9), "x"))


def table(content):
    header, rows = read_table(io.StringIO(content, newline=""), "t", lambda keys: "text" in keys)
    return header, [row if isinstance(row, Row) else str(row) for row in rows]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_the_header_is_found_below_a_title(delimiter):
    content = 'My notes, 2024\n\nID# Text \n#\n1#"a\nb"\n2#c\n'.replace("#", delimiter)
    assert table(content) == (["id", "text"], [Row(5, ["1", "a\nb"]), Row(7, ["2", "c"])])


def test_a_single_column_keeps_its_commas():
    assert table("text\nOne, text; two\n")[1] == [Row(2, ["One, text; two"])]


def test_an_unnamed_first_column_does_not_hide_the_delimiter():
    assert table(";text\n0;a\n") == (["", "text"], [Row(2, ["0", "a"])])


def test_a_stray_quote_costs_only_its_row():
    _, rows = table('id,text\n1,"open\n2,b\n3,"c"\n')
    error = "t: line 2: a quoted cell is not closed properly"
    assert rows == [error, Row(3, ["2", "b"]), Row(4, ["3", "c"])]


@pytest.mark.parametrize("cell", ["=1+1", "+A", "-A", "@A", "\tA", " =A"])
def test_formulae_are_guarded(cell):
    assert protect_cell(cell) == "'" + cell


@given(st.text("'=+-@ \ta") | st.text())
def test_the_guard_round_trips(cell):
    assert unprotect_cell(protect_cell(cell)) == cell
