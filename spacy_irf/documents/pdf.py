"""PDF files with a text layer, read by PDFium."""

import os
import re
import statistics
import threading
import zlib
from contextlib import closing
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from spacy_irf.documents.document import Document
from spacy_irf.documents.extras import import_extra
from spacy_irf.documents.hyphenation import mend_split_words
from spacy_irf.documents.limits import MAX_PAGES, check_length, check_unpacked_size
from spacy_irf.documents.prose import LINE, PARAGRAPH
from spacy_irf.errors import InputError

_STREAM_START = re.compile(rb"(?<!end)stream\r?\n")
_IMAGE = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
# PDFium joins a line that ends in a hyphen to the next, and leaves one of these in its place.
_HYPHENS = "\x02\ufffe"
_LINES = re.compile(f"[^\r\n{_HYPHENS}]+[{_HYPHENS}]?")
_CLEAN_UP = str.maketrans(
    dict.fromkeys(_HYPHENS, "-")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\0": "\ufffd"}
)
_PARAGRAPH_SPACING = 1.3
_BLOCK_BYTES = 1 << 16

# PDFium is not thread-safe, even across documents. A fork waits for it too, so that the child
# inherits neither a held lock nor a half-changed library.
_PDFIUM_LOCK = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_PDFIUM_LOCK.acquire,
        after_in_parent=_PDFIUM_LOCK.release,
        after_in_child=_PDFIUM_LOCK.release,
    )


class _Line(NamedTuple):
    text: str
    baseline: float
    height: float


def parse(data: bytes, source: str) -> Document:
    _check_streams(data, source)
    with _PDFIUM_LOCK:
        return _read_pages(data, source)


def _read_pages(data: bytes, source: str) -> Document:
    """Every object is closed here, since a finalizer would call PDFium without the lock."""
    pdfium = import_extra("pypdfium2", "pdf", source)
    pages: list[str] = []
    length = 0
    try:
        with closing(pdfium.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(source, f"more than the limit of {MAX_PAGES:,} pages")
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as text_page:
                    check_length(length + text_page.count_chars(), source)
                    pages.append(_join_lines(_read_lines(text_page, pdfium.raw)))
                length += len(pages[-1])
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(source, "encrypted; save a copy without the password") from None
        place = f"page {len(pages) + 1}" if pages else None
        raise InputError(source, "damaged, or not a PDF", place) from None
    if not length:
        raise InputError(source, "holds no text; if it is a scan, run OCR on it first")
    pages = mend_split_words(pages)
    page_starts = list(accumulate(map(len, pages[:-1]), initial=0))
    return Document(source, "".join(pages), source, "pdf", _page_starts=page_starts)


def _check_streams(data: bytes, source: str) -> None:
    """Measure the deflated streams, images aside. PDFium would unpack each of them whole."""
    size = 0
    for start in _STREAM_START.finditer(data):
        dictionary = data[max(0, start.start() - 1000) : start.start()].rpartition(b" obj")[2]
        if _IMAGE.search(dictionary):
            continue
        inflater = zlib.decompressobj()
        try:
            for at in range(start.end(), len(data), _BLOCK_BYTES):
                size += len(inflater.decompress(data[at : at + _BLOCK_BYTES]))
                check_unpacked_size(size, source)
                if inflater.eof:
                    break
        except zlib.error:
            continue


def _read_lines(text_page: Any, api: Any) -> list[_Line]:
    text = text_page.get_text_range(errors="replace")
    lines = []
    counted = units = 0
    for match in _LINES.finditer(text):
        if match[0].strip():
            # The middle of the line, clear of a bullet or a raised mark at either end.
            middle = (match.start() + match.end()) // 2
            middle -= text[middle] == " " and middle > match.start()
            # PDFium counts its text in UTF-16, and has boxes for characters that the text omits.
            units += len(text[counted:middle].encode("utf-16-le")) // 2
            counted = middle
            index = api.FPDFText_GetCharIndexFromTextIndex(text_page, units)
            if index < 0:
                index = text_page.count_chars() - 1
            _, bottom, _, top = text_page.get_charbox(index, loose=True)
            lines.append(_Line(match[0].translate(_CLEAN_UP).strip(), bottom, top - bottom))
    return lines


def _join_lines(lines: list[_Line]) -> str:
    """A PDF has no paragraphs. A drop that is larger than the page's usual one starts a new one."""
    drops = [above.baseline - below.baseline for above, below in pairwise(lines)]
    usual = statistics.median_low([drop for drop in drops if drop > 0] or [0])
    gaps = [
        PARAGRAPH if drop > _PARAGRAPH_SPACING * usual and drop > line.height else LINE
        for drop, line in zip(drops, lines, strict=False)
    ]
    return "".join(line.text + gap for line, gap in zip(lines, [*gaps, LINE], strict=False))
