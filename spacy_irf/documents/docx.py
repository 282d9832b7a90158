"""Word files: the body, then footnotes and endnotes.

The XML is read directly, since python-docx passes over tracked insertions, text boxes and notes.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from string import ascii_letters
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException

from spacy_irf.documents.document import Document, Region
from spacy_irf.documents.docx_package import Package, Properties, attribute, properties, tag_of
from spacy_irf.documents.limits import check_length
from spacy_irf.documents.prose import (
    CELL,
    LINE,
    OMISSION,
    PARAGRAPH,
    RegionKind,
    is_inside_word,
    is_note_mark,
)
from spacy_irf.errors import InputError

# Word keeps an encrypted document in the container of its old .doc format.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_NOT_WORD = "a zip archive, but not a Word document"
_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr"})
# The same content, written once for each version of Word.
_ALTERNATIVES = ("Choice", "Fallback")
_ON = ("", "1", "true", "on")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "oMath": OMISSION}
_CODE_STYLE = re.compile(r"Code(?![a-z]|Of)|^code$|Verbatim|Preformatted|MacroText|Tok$")
_FIXED_FONT = re.compile(r"Courier|Consol|Menlo|Monaco|Mono\b")
# Word translates the ids of its own styles, but not their names.
_STYLE_ROLES: dict[RegionKind, re.Pattern[str]] = {
    "heading": re.compile(r"heading ?\d|^(?:sub)?title$", re.I),
    "abstract": re.compile("abstract(?! ?num)", re.I),
    "bibliography": re.compile("bibliography|^references?$", re.I),
}
_OUTLINE_LEVELS = frozenset("012345678")
# The Symbol font draws these in place of Latin-1's characters, also when Word adds F000 to them.
_SYMBOLS = {code: chr(code) for code in range(0x20, 0x7F)} | dict(
    zip(
        map(ord, ascii_letters + "\xa2\xa3\xa5\xab\xac\xae\xb0\xb1\xb3\xb4\xb7\xb9\xbb\xd2\xd4"),
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ′≤∞↔←→°±≥×•≠≈®™",
        strict=True,
    )
)
_SHIFTED_SYMBOLS = {0xF000 + code: symbol for code, symbol in _SYMBOLS.items()}
_SYMBOLS |= _SHIFTED_SYMBOLS


class _Run(NamedTuple):
    text: str
    is_raised: bool = False
    is_fixed_width: bool = False


def parse(data: bytes, source: str) -> Document:
    if data.startswith(_COMPOUND_FILE):
        raise InputError(source, "encrypted, or in the old .doc format; save it as a plain .docx")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            reader = _read_package(Package(archive, source), source)
    except DefusedXmlException:
        raise InputError(source, "declares XML entities, which are never read") from None
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, ParseError, EOFError, ValueError, LookupError, OSError):
        raise InputError(source, "damaged, or not a Word document") from None
    except RuntimeError:
        raise InputError(source, "encrypted, or packed in a way that Word does not use") from None
    text = "".join(reader.pieces)
    if not text.strip():
        raise InputError(source, "holds no text")
    regions = sorted(reader.regions, key=lambda region: region[1:])
    return Document(
        source, text, source, "docx", _paragraph_starts=reader.paragraph_starts, _regions=regions
    )


def _read_package(package: Package, source: str) -> "_ParagraphReader":
    main = package.related().get("officeDocument", "word/document.xml")
    if main not in package:
        raise InputError(source, _NOT_WORD)
    related = package.related(main)
    styles, *notes = (
        related.get(kind, f"word/{kind}.xml") for kind in ("styles", "footnotes", "endnotes")
    )
    reader = _ParagraphReader(source, package.styles(styles))
    for part in (main, *notes):
        reader.read_part(_first_alternatives(package.events(part)), is_main=part == main)
    return reader


_Events = Iterator[tuple[str, Element, list[Element]]]


def _first_alternatives(events: _Events) -> _Events:
    """Pass over every alternative that follows another, and leave it empty in the tree."""
    follows_one = False
    for event, element, ancestors in events:
        is_alternative = tag_of(element) in _ALTERNATIVES
        if event == "start" and is_alternative and follows_one:
            for _, inner, _ in events:
                inner.clear()
                if inner is element:
                    break
        else:
            follows_one = is_alternative and event == "end"
            yield event, element, ancestors


class _ParagraphReader:
    def __init__(self, source: str, styles: dict[str, Properties]) -> None:
        self.pieces: list[str] = []
        self.paragraph_starts: list[int] = []
        self.regions: list[Region] = []
        self._source, self._styles = source, styles
        self._length = 0
        self._gap = PARAGRAPH

    def read_part(self, events: _Events, is_main: bool) -> None:
        """Drop each paragraph's elements once it is read."""
        open_paragraphs = 0
        for event, element, ancestors in events:
            tag = tag_of(element)
            if event == "start":
                # Spreadsheets and slides are packed in the same way.
                if is_main and not ancestors and tag != "document":
                    raise InputError(self._source, _NOT_WORD)
                open_paragraphs += tag == "p"
                continue
            open_paragraphs -= tag == "p"
            if open_paragraphs:
                continue
            if tag == "p":
                self._add(self._gap if self.paragraph_starts else "")
                self.paragraph_starts.append(self._length)
                self._add_paragraph(element)
            self._gap = {"p": PARAGRAPH, "tc": CELL, "tr": LINE, "tbl": PARAGRAPH}.get(
                tag, self._gap
            )
            if ancestors:
                ancestors[-1].clear()

    def _add(self, text: str) -> None:
        self.pieces.append(text)
        self._length += len(text)
        check_length(self._length, self._source)

    def _add_region(self, kind: RegionKind, start: int) -> None:
        if start < self._length:
            self.regions.append(Region(kind, start, self._length))

    def _add_paragraph(self, paragraph: Element) -> None:
        """The paragraph's own text, then that of the text boxes anchored in it."""
        own = properties(paragraph)
        style_id = own.get("pStyle", "")
        if _CODE_STYLE.search(style_id):
            return
        style = self._styles.get(style_id, {})
        boxes: list[Element] = []
        runs = _without_note_marks(self._runs(paragraph, style, boxes))
        start = self._length
        for is_fixed_width, alike in groupby(runs, lambda run: run.is_fixed_width):
            run_start = self._length
            self._add("".join(run.text for run in alike))
            if is_fixed_width:
                self._add_region("fixed-width", run_start)
        if role := _role(style.get("name") or style_id, (style | own).get("outlineLvl")):
            self._add_region(role, start)
        for box in boxes:
            for boxed in _paragraphs(box):
                self._add(PARAGRAPH)
                self._add_paragraph(boxed)

    def _runs(self, parent: Element, style: Properties, boxes: list[Element]) -> Iterator[_Run]:
        own = properties(parent) if tag_of(parent) == "r" else {}
        settings = style | self._styles.get(own.get("rStyle", ""), {}) | own
        if tag_of(parent) == "r" and settings.get("vanish") in _ON:
            return
        if _CODE_STYLE.search(own.get("rStyle", "")):
            yield _Run(OMISSION, is_fixed_width=True)
            return
        font = settings.get("rFonts", "")
        look = settings.get("vertAlign") == "superscript", bool(_FIXED_FONT.search(font))
        for element in parent:
            tag = tag_of(element)
            if tag == "t" and element.text:
                symbols = _SYMBOLS if font == "Symbol" else {} if font else _SHIFTED_SYMBOLS
                yield _Run(element.text.translate(symbols), *look)
            elif tag == "sym" and attribute(element, "font") == "Symbol":
                yield _Run(_SYMBOLS.get(int(attribute(element, "char"), 16), OMISSION), *look)
            elif tag in _CHARACTERS:
                yield _Run(_CHARACTERS[tag], *look)
            elif tag == "txbxContent":
                boxes.append(element)
            elif tag not in _NOT_SHOWN and len(element):
                yield from self._runs(element, style, boxes)


def _role(style_name: str, outline_level: str | None) -> RegionKind | None:
    if outline_level in _OUTLINE_LEVELS:
        return "heading"
    return next((kind for kind, name in _STYLE_ROLES.items() if name.search(style_name)), None)


def _without_note_marks(runs: Iterator[_Run]) -> Iterator[_Run]:
    # Word splits runs at will, even within a number.
    joined = [
        _Run("".join(run.text for run in alike), *look)
        for look, alike in groupby(runs, lambda run: run[1:])
    ]
    texts = ["", *(run.text for run in joined), ""]
    for before, run, after in zip(texts, joined, texts[2:], strict=False):
        is_mark = run.is_raised and is_note_mark(run.text, before[-1:])
        if not is_mark or is_inside_word(before[-2:], run.text, after):
            yield run
        elif run.text != run.text.strip():
            yield _Run(" ")


def _paragraphs(element: Element) -> list[Element]:
    if tag_of(element) == "p":
        return [element]
    return [paragraph for child in element for paragraph in _paragraphs(child)]
