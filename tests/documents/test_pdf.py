import io
import multiprocessing
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DecodedStreamObject, DictionaryObject, NameObject

from spacy_irf import InputError
from spacy_irf.documents import Position, limits, pdf


def names(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NameObject(f"/{value}") if isinstance(value, str) else value
            for key, value in entries.items()
        }
    )


def make_pdf(*pages, password=None, to_unicode=None):
    """Each page maps a height on it to a line of text."""
    writer = PdfWriter()
    font = names(Type="Font", Subtype="Type1", BaseFont="Helvetica")
    if to_unicode:
        pairs = "".join(f"<{ord(key):02x}> <{code}>\n" for key, code in to_unicode.items())
        table = DecodedStreamObject()
        table.set_data(f"{len(to_unicode)} beginbfchar\n{pairs}endbfchar".encode())
        font[NameObject("/ToUnicode")] = writer._add_object(table)
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = names(Font=names(F=font))
        content = ContentStream(None, writer)
        operators = (f"BT /F 11 Tf 50 {y} Td ({line}) Tj ET\n" for y, line in lines.items())
        content.set_data("".join(operators).encode())
        page.replace_contents(content)
        page.compress_content_streams()
    if password:
        writer.encrypt(password)
    writer.write(data := io.BytesIO())
    return data.getvalue()


def test_lines_paragraphs_and_pages():
    first = {700: "HEAD", 670: "Magnetic reso-", 656: "nance (MRI) is", 642: "slow.", 614: "Next"}
    document = pdf.parse(make_pdf(first, {}, {700: "one", 686: "a CT"}), "p")
    assert document.text == "HEAD\n\nMagnetic resonance\n(MRI) is\nslow.\n\nNext\none\na CT\n"
    assert document.locate(document.text.index("MRI")) == Position(page=1, line=3, column=2)
    assert str(document.locate(document.text.index("CT"))) == "3:2"


@pytest.mark.parametrize("code", ["D835DC9C", "0003"], ids=["two-units", "left-out"])
def test_paragraphs_are_found_after_characters_that_pdfium_counts_otherwise(code):
    lines = {700: "a" + "~" * 30 + "b", 686: "one", 672: "two", 630: "three", 616: "four"}
    text = pdf.parse(make_pdf(lines, to_unicode={"~": code}), "p").text
    assert text.endswith("b\none\ntwo\n\nthree\nfour\n")


def test_a_split_word_that_fills_its_line_keeps_the_numbers_below():
    document = pdf.parse(make_pdf({700: "reso-", 686: "nance.", 672: "MRI"}, {700: "CT"}), "p")
    assert document.text.split() == ["resonance.", "MRI", "CT"]
    places = [str(document.locate(document.text.index(word))) for word in ("MRI", "CT")]
    assert places == ["1:3", "2:1"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7 cut short", "damaged"),
        (b"", "damaged"),
        (make_pdf({700: "a"}, password="test"), "encrypted"),
        (make_pdf({}), "holds no text.*OCR"),
    ],
    ids=["cut", "empty", "encrypted", "scan"],
)
def test_faults_are_named(data, cause):
    with pytest.raises(InputError, match=f"^p: {cause}"):
        pdf.parse(data, "p")


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        pdf.parse(make_pdf({700: "a" * 20_000}), "p")


def test_threads_take_turns(monkeypatch):
    read_lines, inside, crowds = pdf._read_lines, [], []

    def watched(*arguments):
        inside.append(None)
        time.sleep(0.002)
        crowds.append(len(inside))
        inside.pop()
        return read_lines(*arguments)

    monkeypatch.setattr(pdf, "_read_lines", watched)
    with ThreadPoolExecutor(4) as pool:
        documents = list(pool.map(pdf.parse, [make_pdf({700: "MRI"})] * 12, "p" * 12))
    assert {each.text for each in documents} == {"MRI\n"} and set(crowds) == {1}


def test_a_process_forked_during_a_read_can_read():
    is_held = threading.Event()

    def hold():
        with pdf._PDFIUM_LOCK:
            is_held.set()
            time.sleep(0.1)

    data = make_pdf({700: "MRI"})
    threading.Thread(target=hold).start()
    is_held.wait()
    child = multiprocessing.get_context("fork").Process(target=pdf.parse, args=(data, "p"))
    child.start()
    child.join(20)
    child.kill()
    assert child.exitcode == 0


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match=r"^p: .*pip install 'spacy-irf\[pdf\]'"):
        pdf.parse(b"%PDF-", "p")
