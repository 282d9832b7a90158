"""The parts of a Word file, and the styles that its paragraphs and runs refer to."""

import posixpath
import zipfile
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from spacy_irf.documents.limits import MAX_NESTING, check_nesting, check_unpacked_size

Properties = dict[str, str]

# The attribute that matters, where it is not `val`.
_VALUE_NAMES = {"rFonts": "ascii"}
_INHERITED = ("outlineLvl", "rFonts", "vanish", "vertAlign")


class Package:
    def __init__(self, archive: zipfile.ZipFile, source: str) -> None:
        self._archive, self._source = archive, source
        self._members = {unquote(each.filename).lower(): each for each in archive.infolist()}
        self._unpacked = 0

    def __contains__(self, part: str) -> bool:
        return part in self._members

    def events(self, part: str) -> Iterator[tuple[str, Element, list[Element]]]:
        """Stream a part's XML, with each element's ancestors. A missing part is empty."""
        if part not in self:
            return
        # zipfile stops at a member's stated size, so a false one cannot get past this.
        self._unpacked += self._members[part].file_size
        check_unpacked_size(self._unpacked, self._source)
        ancestors: list[Element] = []
        with self._archive.open(self._members[part]) as stream:
            for event, element in iterparse(stream, ("start", "end"), forbid_dtd=True):
                if event == "end":
                    ancestors.pop()
                yield event, element, ancestors
                if event == "start":
                    ancestors.append(element)
                    check_nesting(len(ancestors), self._source)

    def related(self, part: str = "") -> dict[str, str]:
        """The parts that a part, or the package itself, refers to, by their kind."""
        folder, name = posixpath.split(part)
        targets = {}
        for element in self._children(posixpath.join(folder, "_rels", f"{name}.rels")):
            path = posixpath.join("/", folder, unquote(element.get("Target", "")))
            kind = element.get("Type", "").rpartition("/")[2]
            targets[kind] = posixpath.normpath(path).lstrip("/").lower()
        return targets

    def styles(self, part: str) -> dict[str, Properties]:
        """Each style's name, and the settings that it has or inherits, by its id."""
        own: dict[str, Properties] = {}
        for style in self._children(part):
            settings = own[attribute(style, "styleId")] = _settings(style)
            for group in style:
                if tag_of(group) in ("pPr", "rPr"):
                    settings |= _settings(group)
        return {style_id: _with_inherited(settings, own) for style_id, settings in own.items()}

    def _children(self, part: str) -> Iterator[Element]:
        for event, element, ancestors in self.events(part):
            if event == "end" and len(ancestors) == 1:
                yield element
                ancestors[0].clear()


def _with_inherited(style: Properties, styles: dict[str, Properties]) -> Properties:
    settings = {"name": style.get("name", "")}
    # Styles may be based on each other in a loop.
    for _ in range(MAX_NESTING):
        settings = {key: style[key] for key in _INHERITED if key in style} | settings
        if style.get("basedOn") not in styles:
            break
        style = styles[style["basedOn"]]
    return settings


def properties(element: Element) -> Properties:
    """The settings of a paragraph or a run, by tag."""
    return _settings(element[0]) if len(element) and tag_of(element[0]) in ("pPr", "rPr") else {}


def _settings(group: Element) -> Properties:
    return {tag_of(each): attribute(each, _VALUE_NAMES.get(tag_of(each), "val")) for each in group}


def attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def tag_of(element: Element) -> str:
    # Without the namespace, which differs between strict and transitional files.
    return element.tag.rpartition("}")[2]
