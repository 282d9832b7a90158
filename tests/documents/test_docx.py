import io
import zipfile

import docx as python_docx
import pytest

from spacy_irf import InputError
from spacy_irf.documents import Position, docx, limits

NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def pack(body, prolog="", **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in {**parts, "document": body}.items():
            root = f"<document {NAMESPACE} {NAMESPACE.replace('xmlns', 'xmlns:w')}>"
            archive.writestr(f"word/{name}.xml", f"{prolog}{root}{xml}</document>")
    return data.getvalue()


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def test_paragraphs_and_tables_with_positions():
    word = python_docx.Document()
    word.add_heading("Head")
    word.add_paragraph("")
    word.add_paragraph("An M").add_run("RI scan").bold = True
    table = word.add_table(2, 2)
    for index, text in enumerate("abcd"):
        table.cell(*divmod(index, 2)).text = text
    word.add_paragraph("End")
    word.save(data := io.BytesIO())
    document = docx.parse(data.getvalue(), "d")
    assert document.text == "Head\n\n\n\nAn MRI scan\n\na\tb\nc\td\n\nEnd"
    position = document.locate(document.text.index("MRI"))
    assert (position, str(position)) == (Position(paragraph=3, column=4), "3:4")
    assert document.raw is None


def test_what_word_shows_is_read_and_nothing_else():
    box = f"<txbxContent><p>{run('box')}</p></txbxContent>"
    raised = '<vertAlign w:val="superscript"/>'
    body = (
        f"<p><ins>{run('new')}</ins><del>{run('old')}</del>{run('12', raised)}"
        f"{run('hidden', '<vanish/>')}<oMath>{run('AB')}</oMath>"
        f"<r><instrText>HYPERLINK</instrText><Choice>{box}</Choice><Fallback>{box}</Fallback></r></p>"
        f'<p><pPr><pStyle w:val="SourceCode"/></pPr>{run("ABC")}</p>'
    )
    text = docx.parse(pack(body, footnotes=f"<p>{run('note')}</p>"), "d").text
    assert text.split() == ["new…", "box", "note"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"plain text", "damaged"),
        (pack("<p>")[:-30], "damaged"),
        (pack("<p>"), "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted"),
        (b"PK\x05\x06" + bytes(18), "a zip archive, but not"),
        (pack("<p/>"), "holds no text"),
        (pack("<p>" * 200 + "</p>" * 200), "nested deeper"),
        (pack("<p>&x;</p>", '<!DOCTYPE d [<!ENTITY x SYSTEM "other">]>'), "declares XML entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_are_named(data, cause):
    with pytest.raises(InputError, match=f"^d: {cause}"):
        docx.parse(data, "d")


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        docx.parse(pack(" " * 20_000), "d")
