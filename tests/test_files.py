import codecs
import csv
import io
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_irf import InputError, charsets, files
from spacy_irf.charsets import decode, stream_lines
from spacy_irf.files import read_text
from spacy_irf.tables import Row, protect_cell, read_table, unprotect_cell

TEXT = "Société nationale (SN) – „groß“\r\nnext line\n"
GUESS = pytest.mark.filterwarnings("ignore::UnicodeWarning")


@GUESS
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_gives_the_same_text_whole_or_streamed(encoding):
    data = TEXT.encode(encoding)
    assert decode(data, "x") == TEXT
    assert list(stream_lines(io.BytesIO(data), "x")) == TEXT.splitlines(keepends=True)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_cyrillic_utf16_needs_no_byte_order_mark(encoding):
    text = "Магнитно-резонансная томография (МРТ) и не только это, а и то.\r\n"
    assert decode(text.encode(encoding), "x") == text


def test_accents_and_newlines_are_left_as_they_are(tmp_path):
    text = "e\u0301\r\nb\rc"
    (tmp_path / "a").write_bytes(text.encode())
    assert read_text(tmp_path / "a") == text


LEGACY = [
    ("cp1250", "Wyższa Szkoła Bankowa (WSB) działa w Łodzi i kształci studentów.\n"),
    ("cp1251", "Магнитно-резонансная томография (МРТ)\n"),
    ("gbk", "磁共振成像（MRI）是一种医学影像技术。\n"),
    ("cp1252", "The body mass index (BMI) isn’t enough.\n"),
    ("cp1252", "We met at the café.\n"),
    ("utf-8", "café\n"),
]


@GUESS
@pytest.mark.parametrize(("encoding", "text"), LEGACY, ids=[name for name, _ in LEGACY])
@pytest.mark.parametrize("lines_above", [0, 16_383, 70_000])
def test_code_pages_are_detected_even_after_a_long_ascii_start(encoding, text, lines_above):
    text = "ok.\n" * lines_above + text
    data = text.encode(encoding)
    assert decode(data, "x") == text
    assert "".join(stream_lines(io.BytesIO(data), "x")) == text


ENGLISH = "The scans were read by two people.\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("start", [ENGLISH, ENGLISH * 10_000], ids=["short", "long"])
def test_western_text_is_read_quietly_after_any_ascii_start(encoding, start, recwarn):
    text = start + "A naïve dose of 5 µg isn’t £5 in España.\n"
    data = text.encode(encoding)
    assert decode(data, "x") == text
    assert "".join(stream_lines(io.BytesIO(data), "x")) == text
    assert not recwarn


@pytest.mark.parametrize(
    ("data", "text"),
    [
        *((text.encode("cp1252"), text) for text in ["naïve", "£5", "XY,Ménière", "à la carte"]),
        ("é à ü ".encode() + b"\x92s", "é à ü ’s"),
        (f"{ENGLISH}café".encode() + b"\x92s", f"{ENGLISH}café’s"),
        (f"{ENGLISH * 20}томография".encode("cp1251"), f"{ENGLISH * 20}томография"),
    ],
    ids=range(7),
)
def test_a_hard_case_is_read_right_or_with_a_warning(data, text, recwarn):
    assert decode(data, "x") == text or "x: read as" in str(recwarn.pop(UnicodeWarning).message)


@pytest.mark.parametrize(
    "text", ["BMI is high.", "\x1b[31mMRI\x1b[0m", "MRI\r\n\x1a", "", "\x02\x03" * 5 + "ok " * 300]
)
def test_odd_text_is_not_taken_for_binary(text):
    assert decode(text.encode(), "x") == text


@given(st.text("aé\r\n\u2028"), st.integers(1, 5))
def test_lines_do_not_depend_on_where_blocks_end(text, size):
    with mock.patch.object(charsets, "_BLOCK_BYTES", size):
        lines = list(stream_lines(io.BytesIO(text.encode()), "x", "utf-8"))
    assert lines == list(io.StringIO(text, newline=""))


@pytest.mark.parametrize(
    ("saved", "named"), [("cp1252", "utf-8"), ("utf-16-le", "cp1252"), ("utf-8-sig", "latin-1")]
)
def test_a_wrong_encoding_is_refused(saved, named):
    with pytest.raises(InputError, match=f"^x: .*not {named} text; .*--encoding"):
        decode(TEXT.encode(saved), "x", named)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "binary"),
        (bytes(1000), "binary"),
        (bytes(range(256)) * 4, "binary"),
        (codecs.BOM_UTF16_LE + b"a\0b", "damaged UTF-16"),
        pytest.param("é à ü ".encode() + b"\x92", "another encoding; .*--encoding", marks=GUESS),
    ],
    ids=["png", "zeros", "bytes", "cut", "mixed"],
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
    monkeypatch.setattr(charsets, "MAX_SOURCE_CHARACTERS", 5)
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


@pytest.mark.parametrize(
    "texts", [['"Fast', "b", 'is 25"'], ['"Open', "b"], ['"Fast" scans', "b"], ['"a', '"b', 'c"']]
)
def test_quotes_in_an_unquoted_tsv_file_are_text(texts):
    _, rows = table("id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts)))
    assert rows == [Row(n + 2, [str(n), text]) for n, text in enumerate(texts)]


def test_a_quote_does_not_merge_the_cells_of_a_tsv_row():
    assert table('text\tsize\n"Fast\t25"\n')[1] == [Row(2, ['"Fast', '25"'])]


@pytest.mark.parametrize("text", ["a\nb", "a\tb", "a\n\tb", '"a" b', "a\nb\tc\nd"])
def test_a_spreadsheet_s_tsv_quoting_is_undone(text):
    csv.writer(content := io.StringIO(), "excel-tab").writerows([["id", "text"], ["1", text]])
    assert table(content.getvalue())[1] == [Row(2, ["1", text])]


@pytest.mark.parametrize("cell", ["=1+1", "+A", "-A", "@A", "\tA", " =A"])
def test_formulae_are_guarded(cell):
    assert protect_cell(cell) == "'" + cell


@given(st.text("'=+-@ \ta") | st.text())
def test_the_guard_round_trips(cell):
    assert unprotect_cell(protect_cell(cell)) == cell
