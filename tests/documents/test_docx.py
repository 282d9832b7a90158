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


def text_of(body, **parts):
    return docx.parse(pack(body, **parts), "d").text


@pytest.mark.parametrize(("value", "text"), [("on", "a"), ("1", "a"), ("off", "ab"), ("0", "ab")])
def test_hidden_text(value, text):
    hidden = f'<vanish w:val="{value}"/>'
    assert text_of(f"<p>{run('a')}{run('b', hidden)}</p>") == text
    styles = f'<style w:styleId="H"><rPr>{hidden}</rPr></style>'
    styled = run("b", '<rStyle w:val="H"/>')
    assert text_of(f"<p>{run('a')}{styled}</p>", styles=styles) == text


@pytest.mark.parametrize(("outer", "inner"), [("{}", "<p>{}</p>"), ("<p>{}</p>", "{}")])
def test_alternatives_are_read_once(outer, inner):
    content = inner.format(run("once "))
    branches = f"<Choice>{content}</Choice>" * 2 + f"<Fallback>{content}</Fallback>"
    body = outer.format(f"<AlternateContent>{branches}</AlternateContent>" * 2)
    assert text_of(body).split() == ["once", "once"]


@pytest.mark.parametrize(
    "alpha",
    [
        '<r><sym w:font="Symbol" w:char="F061"/></r>',
        '<r><sym w:font="Symbol" w:char="0061"/></r>',
        run("a", '<rFonts w:ascii="Symbol"/>'),
        run("\uf061", '<rFonts w:ascii="Symbol"/>'),
        run("\uf061"),
    ],
)
def test_the_symbol_font_is_greek(alpha):
    assert text_of(f"<p>{run('TNF-')}{alpha}</p>") == "TNF-α"


def test_raised_digits_stay_inside_words():
    raised = '<vertAlign w:val="superscript"/>'
    pieces = ["m", "6", "A, N", "6", "-methyl, MRI", "1", "", "2", "-based Ca", "2", "", "+"]
    runs = (run(piece, raised * (index % 2)) for index, piece in enumerate(pieces))
    assert text_of(f"<p>{''.join(runs)}</p>") == "m6A, N6-methyl, MRI-based Ca2+"


def test_parts_are_found_by_their_relationships():
    def relationship(kind, target):
        return f'<Relationships><Relationship Type="x/{kind}" Target="{target}"/></Relationships>'

    data = io.BytesIO(pack(f"<p>{run('left over')}</p>"))
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("_rels/.rels", relationship("officeDocument", "/Text/main.xml"))
        archive.writestr("text/main.xml", f"<document><p>{run('body')}</p></document>")
        archive.writestr("text/_rels/main.xml.rels", relationship("footnotes", "../n.xml"))
        archive.writestr("n.xml", f"<footnotes><p>{run('note')}</p></footnotes>")
    assert docx.parse(data.getvalue(), "d").text == "body\n\nnote"


def test_styles_give_regions():
    styles = (
        '<style w:styleId="berschrift1"><name w:val="heading 1"/></style>'
        '<style w:styleId="Base"><basedOn w:val="Own"/><pPr><outlineLvl w:val="1"/></pPr></style>'
        '<style w:styleId="Own"><basedOn w:val="Base"/></style>'
    )
    ids = ["berschrift1", "Own", "Abstract", "Normal", "EndNoteBibliography"]
    body = "".join(f'<p><pPr><pStyle w:val="{each}"/></pPr>{run(each)}</p>' for each in ids)
    typed = run("ls", '<rFonts w:ascii="Courier New"/>')
    document = docx.parse(pack(f"{body}<p>{run('Type ')}{typed}</p>", styles=styles), "d")
    assert [(kind, document.text[start:end]) for kind, start, end in document._regions] == [
        ("heading", "berschrift1"),
        ("heading", "Own"),
        ("abstract", "Abstract"),
        ("bibliography", "EndNoteBibliography"),
        ("fixed-width", "ls"),
    ]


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
