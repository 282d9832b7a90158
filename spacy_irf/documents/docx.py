"""Word files: the body, then footnotes and endnotes.

The XML is read directly, since python-docx passes over tracked insertions, text boxes and notes.
"""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from spacy_irf.documents.document import Document
from spacy_irf.documents.limits import check_length, check_nesting, check_unpacked_size
from spacy_irf.documents.prose import CELL, LINE, OMISSION, PARAGRAPH, is_note_mark
from spacy_irf.errors import InputError

# Word keeps an encrypted document in the container of its old .doc format.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PARTS = re.compile(r"word/(?:document\d*|(footnotes)|(endnotes))\.xml")
# Deleted text, and the second copy of a text box that is kept for old versions of Word.
_NOT_SHOWN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr"})
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "oMath": OMISSION}
_CODE_STYLE = re.compile(r"Code(?![a-z]|Of)|^code$|Verbatim|Preformatted|MacroText|Tok$")


def parse(data: bytes, source: str) -> Document:
    if data.startswith(_COMPOUND_FILE):
        raise InputError(source, "encrypted, or in the old .doc format; save it as a plain .docx")
    reader = _ParagraphReader(source)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [match for name in archive.namelist() if (match := _PARTS.fullmatch(name))]
            if not parts:
                raise InputError(source, "a zip archive, but not a Word document")
            # zipfile stops at a member's stated size, so a false one cannot get past this.
            check_unpacked_size(sum(archive.getinfo(part[0]).file_size for part in parts), source)
            for part in sorted(parts, key=lambda match: match.lastindex or 0):
                reader.read_part(archive, part[0])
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
    return Document(source, text, source, "docx", _paragraph_starts=reader.paragraph_starts)


class _ParagraphReader:
    def __init__(self, source: str) -> None:
        self.pieces: list[str] = []
        self.paragraph_starts: list[int] = []
        self._source = source
        self._length = 0
        self._gap = PARAGRAPH

    def read_part(self, archive: zipfile.ZipFile, name: str) -> None:
        """Stream the XML, and drop each paragraph's elements once it is read."""
        ancestors: list[Element] = []
        open_paragraphs = 0
        with archive.open(name) as part:
            for event, element in iterparse(part, ("start", "end"), forbid_dtd=True):
                tag = _tag(element)
                if event == "start":
                    ancestors.append(element)
                    check_nesting(len(ancestors), self._source)
                    open_paragraphs += tag == "p"
                    continue
                ancestors.pop()
                open_paragraphs -= tag == "p"
                if open_paragraphs:
                    continue
                if tag == "p":
                    self._add_paragraph(element)
                self._gap = {"tc": CELL, "tr": LINE, "tbl": PARAGRAPH}.get(tag, self._gap)
                if ancestors:
                    ancestors[-1].clear()

    def _add_paragraph(self, paragraph: Element) -> None:
        gap = self._gap if self.paragraph_starts else ""
        text = _paragraph_text(paragraph)
        self.pieces += gap, text
        self.paragraph_starts.append(self._length + len(gap))
        self._length += len(gap) + len(text)
        self._gap = PARAGRAPH
        check_length(self._length, self._source)


def _paragraph_text(paragraph: Element) -> str:
    """The paragraph's own text, then that of the text boxes anchored in it."""
    if _CODE_STYLE.search(_properties(paragraph).get("pStyle", "")):
        return ""
    pieces = [""]
    boxes: list[Element] = []
    _collect(paragraph, pieces, boxes)
    boxed = [_paragraph_text(each) for box in boxes for each in _paragraphs(box)]
    return PARAGRAPH.join(["".join(pieces), *boxed])


def _paragraphs(element: Element) -> list[Element]:
    if _tag(element) == "p":
        return [element]
    return [paragraph for child in element for paragraph in _paragraphs(child)]


def _collect(parent: Element, pieces: list[str], boxes: list[Element]) -> None:
    properties = _properties(parent) if _tag(parent) == "r" else {}
    if properties.get("vanish") in ("", "1", "true"):
        return
    if _CODE_STYLE.search(properties.get("rStyle", "")):
        pieces.append(OMISSION)
        return
    is_raised = properties.get("vertAlign") == "superscript"
    for element in parent:
        tag = _tag(element)
        if tag == "t":
            if element.text and not (is_raised and is_note_mark(element.text, pieces[-1][-1:])):
                pieces.append(element.text)
        elif tag in _CHARACTERS:
            pieces.append(_CHARACTERS[tag])
        elif tag == "txbxContent":
            boxes.append(element)
        elif tag not in _NOT_SHOWN:
            _collect(element, pieces, boxes)


def _properties(element: Element) -> dict[str, str]:
    """The settings of a paragraph or a run, by tag."""
    if len(element) == 0 or _tag(element[0]) not in ("pPr", "rPr"):
        return {}
    return {
        _tag(setting): next((v for key, v in setting.items() if key.endswith("}val")), "")
        for setting in element[0]
    }


def _tag(element: Element) -> str:
    # Without the namespace, which differs between strict and transitional files.
    return element.tag.rpartition("}")[2]
