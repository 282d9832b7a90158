"""Parse XML into small trees that know their place in the source. No DTD or entity is loaded."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from html.entities import html5
from typing import NamedTuple
from xml.parsers import expat

from spacy_irf.charsets import MAX_SOURCE_CHARACTERS, check_decoded
from spacy_irf.documents.limits import MAX_NESTING, MAX_XML_NODES, MAX_XML_TAG_BYTES
from spacy_irf.documents.prose import OMISSION
from spacy_irf.errors import InputError

_BLOCK_CHARACTERS = 1 << 16
_SPACES = re.compile(r"[ \t\r\n]+")
_CUT_SHORT = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


class Text(NamedTuple):
    """A run of characters within one line, or what one reference stands for."""

    text: str
    # In the source as UTF-8.
    byte: int
    is_cdata: bool


@dataclass(slots=True)
class Element:
    # Without any prefix, so that `mml:math` is `math`.
    tag: str
    attributes: dict[str, str]
    line: int
    children: "list[Element | Text]" = field(default_factory=list)

    def find(self, *path: str) -> "Iterator[Element]":
        """The elements that this path of tags leads to."""
        for child in self.children:
            if isinstance(child, Element) and child.tag == path[0]:
                yield from child.find(*path[1:]) if path[1:] else [child]

    def text_at(self, *path: str) -> str:
        return next((each.text for each in self.find(*path)), "")

    def pieces(self) -> Iterator[Text]:
        for child in self.children:
            yield from child.pieces() if isinstance(child, Element) else [child]

    @property
    def text(self) -> str:
        """On one line."""
        return _SPACES.sub(" ", "".join(piece.text for piece in self.pieces())).strip()


def read_elements(
    blocks: Iterable[str], source: str, tags: Collection[str], skipped: Collection[str] = ()
) -> Iterator[Element]:
    """Stream the outermost elements that have one of `tags`, less any with a `skipped` tag."""
    parser = _Parser(source, tags, skipped)
    try:
        for block in blocks:
            for start in range(0, len(block), _BLOCK_CHARACTERS):
                parser.feed(block[start : start + _BLOCK_CHARACTERS])
                yield from parser.take()
        parser.feed("", is_final=True)
    except InputError:
        # What came before the fault is whole.
        yield from parser.take()
        raise
    except UnicodeError as error:
        raise parser.error(str(error)) from None
    yield from parser.take()


class _Parser:
    def __init__(self, source: str, tags: Collection[str], skipped: Collection[str]) -> None:
        self._source, self._tags, self._skipped = source, tags, skipped
        self._finished: list[Element] = []
        self._open: list[Element] = []
        self._depth = self._nodes = self._fed = self._record_start = 0
        self._skipped_depth: int | None = None
        self._is_cdata = False
        # The text has been decoded already, so the encoding that it declares is overruled.
        self._expat = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self._toggle_cdata
        # With these, entities are reported by name and never expanded.
        parser.UseForeignDTD(True)
        parser.DefaultHandler = lambda _: None
        parser.SkippedEntityHandler = self._entity

    def feed(self, text: str, is_final: bool = False) -> None:
        # A byte that could not be decoded is passed on as it was, so that its line is found.
        data = text.encode("utf-8", "surrogateescape")
        self._fed += len(data)
        try:
            self._expat.Parse(data, is_final)
        except expat.ExpatError as error:
            at = self._expat.ErrorByteIndex - self._fed + len(data)
            near = data[max(at, 0) :].decode("utf-8", "surrogateescape")[:1]
            check_decoded(near, self._source, f"line {error.lineno}")
            cause = "it ends early" if error.code in _CUT_SHORT else expat.ErrorString(error.code)
            raise self.error(f"not valid XML: {cause} at column {error.offset + 1}") from None
        # An unfinished tag is scanned again with each block.
        if self._fed - self._expat.CurrentByteIndex > MAX_XML_TAG_BYTES and not is_final:
            raise self.error(f"a tag or comment over the limit of {MAX_XML_TAG_BYTES:,} bytes")
        if self._open and self._fed - self._record_start > MAX_SOURCE_CHARACTERS:
            raise self.error(f"a record over the limit of {MAX_SOURCE_CHARACTERS:,} bytes")
        if self._nodes > MAX_XML_NODES:
            raise self.error(f"more than the limit of {MAX_XML_NODES:,} elements and lines")

    def take(self) -> list[Element]:
        finished, self._finished = self._finished, []
        return finished

    def error(self, cause: str) -> InputError:
        return InputError(self._source, cause, f"line {self._expat.CurrentLineNumber}")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"nested deeper than the limit of {MAX_NESTING} levels")
        if self._skipped_depth:
            return
        tag = name.rpartition(":")[2]
        if tag in self._skipped:
            self._skipped_depth = self._depth
        elif self._open or tag in self._tags:
            element = Element(tag, attributes, self._expat.CurrentLineNumber)
            if self._open:
                self._open[-1].children.append(element)
            else:
                self._nodes, self._record_start = 0, self._expat.CurrentByteIndex
            self._open.append(element)
            self._nodes += 1

    def _end(self, name: str) -> None:
        if self._skipped_depth == self._depth:
            self._skipped_depth = None
        elif self._open and not self._skipped_depth:
            element = self._open.pop()
            if not self._open:
                self._finished.append(element)
        self._depth -= 1

    def _text(self, text: str) -> None:
        if self._open and not self._skipped_depth:
            self._open[-1].children.append(Text(text, self._expat.CurrentByteIndex, self._is_cdata))
            self._nodes += 1

    def _toggle_cdata(self) -> None:
        self._is_cdata = not self._is_cdata

    def _entity(self, name: str, is_parameter: bool) -> None:
        # NLM's DTDs name characters as HTML does.
        self._text(html5.get(f"{name};", OMISSION))
