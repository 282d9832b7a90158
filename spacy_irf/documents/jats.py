"""JATS, the XML of PubMed Central and of most journals."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from spacy_irf.charsets import decoded_blocks
from spacy_irf.documents.document import Document
from spacy_irf.documents.prose import (
    LINE,
    OMISSION,
    PARAGRAPH,
    SPACE,
    ProseBuilder,
    RegionKind,
    is_note_mark,
)
from spacy_irf.documents.tabular import Fields, Records
from spacy_irf.documents.text import decode_source, marked_up_document
from spacy_irf.documents.xml_tree import Element, Text, read_elements
from spacy_irf.errors import InputError


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_NOT_PROSE = _tags(
    """alt-text alt-title author-notes contrib-group index-term label object-id permissions
    processing-meta sig-block"""
)
_OMITTED = _tags("chem-struct code email inline-formula inline-graphic math monospace tex-math uri")
_OMITTED_BLOCKS = _tags("disp-formula disp-formula-group preformat")
_BLOCKS = _tags(
    """abstract article-title attrib caption chapter-title data-title disp-quote fn list-item p
    ref sec subtitle title trans-abstract trans-title verse-line"""
)
_REGIONS: dict[str, RegionKind] = {
    "abstract": "abstract",
    "trans-abstract": "abstract",
    "ref-list": "bibliography",
    "title": "heading",
    "title-group": "heading",
}
# The rest of the front matter and of a citation is names, dates and numbers.
_FRONT = _tags("abstract article-meta notes title-group trans-abstract")
_CITED = _tags("article-title chapter-title data-title")
_ONLY = dict.fromkeys(("front", "front-stub", "article-meta"), _FRONT) | dict.fromkeys(
    ("citation", "element-citation", "mixed-citation", "nlm-citation"), _CITED
)
_NOTE_LINKS = _tags("aff author-notes corresp fn table-fn")
_LISTS = _tags("app boxed-text def-list fn fn-group glossary notes sec")
_LIST_TITLE = re.compile(
    r"(?:(?:list|table|glossary) of |non-?standard )?(?:the )?(?:abbreviations?|acronyms?)"
    r"(?: (?:and|&) \w+)?(?: used\b.*| list)?\W*",
    re.I,
)
_RUN_IN_ENTRY = re.compile(r"\s*([^\s:,=]{1,20}(?: [^\s:,=]{1,6})?)\s*(?:[:,=]| [-–—]) \s*(.{2,})")
_RUN_IN_LABEL = re.compile(r"^(?:abbreviations|acronyms)(?: used)?\s*[:.]\s*", re.I)
_REFERENCE = re.compile(r"&[^;]*;")
_ADDRESS = re.compile(r"\w+://|www\.|10\.\d{4}")


def parse(data: bytes, source: str, encoding: str | None = None) -> Document:
    prose = ProseBuilder(decode_source(data, source, encoding))
    reader = _ArticleReader(prose)
    if prose.raw.strip():
        articles = list(read_elements([prose.raw], source, ["article"]))
        if not articles:
            raise InputError(source, "not JATS: it has no <article>")
        for article in articles:
            reader.read(article)
    return marked_up_document(prose, source, "jats")


def read_records(stream: IO[bytes], source: str, fields: Fields, encoding: str | None) -> Records:
    """A <pmc-articleset>. Its articles are records, named by their PMC id."""
    for article in read_elements(decoded_blocks(stream, source, encoding), source, ["article"]):
        prose = ProseBuilder("")
        _ArticleReader(prose).read(article)
        ids = {
            each.attributes.get("pub-id-type"): each.text
            for each in article.find("front", "article-meta", "article-id")
        }
        number = (ids.get("pmcid") or ids.get("pmc") or "").removeprefix("PMC")
        name = f"PMC{number}" if number else ids.get("pmid") or f"{source}:{article.line}"
        try:
            document = marked_up_document(prose, source, "jats")
        except InputError as error:
            yield InputError(source, error.cause, f"line {article.line}")
        else:
            yield replace(
                document, id=name, raw=None, _source_map=None, _sealed=(), _record_line=article.line
            )


def run_in_entries(paragraph: str) -> Iterator[tuple[str, str]]:
    """The entries of a list in one paragraph: "BP: blood pressure; HR: heart rate."."""
    for part in _RUN_IN_LABEL.sub("", paragraph).rstrip(". ").split(";"):
        entry = _RUN_IN_ENTRY.fullmatch(part)
        # "However, ..." and "Note: ..." have no capital after their first letter.
        if entry and (len(entry[1]) <= 3 or not entry[1][1:].islower()):
            yield entry[1], entry[2]


class _ArticleReader:
    """Without a source in the builder, it keeps no positions."""

    def __init__(self, prose: ProseBuilder) -> None:
        self._prose = prose
        self._bytes = prose.raw.encode()
        # The same place in the source, in bytes and in characters.
        self._byte = self._character = 0
        self._in_list = False

    def read(self, element: Element) -> None:
        tag, prose = element.tag, self._prose
        if tag in _NOT_PROSE or self._is_note_mark(element):
            return
        if tag in _OMITTED_BLOCKS or tag in _OMITTED or _is_address(element):
            at = next((self._locate(piece) for piece in element.pieces()), self._character)
            if tag in _OMITTED_BLOCKS:
                prose.gap(SPACE)
            prose.put(OMISSION, at, at)
            return
        start = prose.length
        is_list = not self._in_list and _is_list_of_abbreviations(element)
        self._in_list |= is_list
        self._separate(tag, is_start=True)
        for child in element.children:
            if isinstance(child, Text):
                if tag not in _ONLY:
                    self._copy(child)
            elif child.tag in _ONLY.get(tag, [child.tag]) and (tag, child.tag) != ("abbrev", "def"):
                self.read(child)
        self._separate(tag, is_start=False)
        self._note_entries(element)
        if tag in ("xref", "abbrev", "term"):
            prose.seal(start)
        if is_list:
            self._in_list = False
            prose.add_region("abbreviations", start)
        elif tag in _REGIONS:
            prose.add_region(_REGIONS[tag], start)

    def _is_note_mark(self, element: Element) -> bool:
        """Raised text is kept, as in "m<sup>6</sup>A", unless it links to a note or a citation."""
        links = element.find("xref") if element.tag == "sup" else ()
        if next(iter(links), None):
            return True
        if element.tag != "xref":
            return False
        kind, sealed = element.attributes.get("ref-type"), self._prose.sealed
        # The end of the range "[1–4]" is kept, as its start was.
        if kind == "bibr" and sealed and sealed[-1][1] == self._prose.length - 1:
            return False
        return (
            kind in _NOTE_LINKS
            or next(element.find("sup"), None) is not None
            or (kind == "bibr" and is_note_mark(element.text, self._prose.last_character))
        )

    def _separate(self, tag: str, is_start: bool) -> None:
        if tag in ("table", "def-list", "array"):
            self._prose.table_edge()
        elif tag in _BLOCKS:
            self._prose.gap(PARAGRAPH)
        elif not is_start:
            return
        elif tag in ("td", "th", "entry", "def", "def-head"):
            self._prose.next_cell()
        elif tag in ("tr", "row", "def-item"):
            self._prose.next_row()
        elif tag == "break":
            self._prose.gap(LINE)

    def _note_entries(self, element: Element) -> None:
        if element.tag == "abbrev":
            parts = (each for each in element.children if getattr(each, "tag", "") != "def")
            short = "".join(each.text for each in parts)
            self._prose.add_entry(
                short, element.text_at("def") or element.attributes.get("alt", "")
            )
        elif not self._in_list:
            return
        elif element.tag == "def-item":
            self._prose.add_entry(element.text_at("term").rstrip(":,"), element.text_at("def"))
        elif element.tag == "tr" and len(cells := list(element.find("td"))) == 2:
            self._prose.add_entry(cells[0].text, cells[1].text)
        elif element.tag in _LISTS or element.tag == "list-item":
            for paragraph in element.find("p"):
                for entry in run_in_entries(paragraph.text):
                    self._prose.add_entry(*entry)

    def _copy(self, piece: Text) -> None:
        start, before = self._locate(piece), self._prose.length
        reference = None if piece.is_cdata else _REFERENCE.match(self._prose.raw, start)
        if reference:
            self._prose.put(piece.text, start, reference.end())
        elif self._prose.raw:
            self._prose.copy(start, start + len(piece.text))
        else:
            for word in re.split(r"([ \t\r\n]+)", piece.text):
                self._prose.put(word, 0, 0)
        if piece.is_cdata:
            self._prose.seal(before)

    def _locate(self, piece: Text) -> int:
        self._character += len(self._bytes[self._byte : piece.byte].decode())
        self._byte = piece.byte
        return self._character


def _is_address(element: Element) -> bool:
    return element.tag == "ext-link" and bool(_ADDRESS.match(element.text))


def _is_list_of_abbreviations(element: Element) -> bool:
    if element.tag not in _LISTS:
        return False
    if any(value.lower().startswith("abbr") for value in element.attributes.values()):
        return True
    title = element.text_at("title") or element.text_at("label")
    if element.tag == "glossary":
        # A glossary with another title explains terms.
        return not title or bool(re.search("abbreviation|acronym", title, re.I))
    return bool(_LIST_TITLE.fullmatch(title))
