"""BioC XML abbreviation corpora: linked pairs, with only defined acronyms labelled."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from spacy_irf.corpora.bioc_text import DocumentText
from spacy_irf.corpora.corpus import Corpus
from spacy_irf.errors import InputError
from spacy_irf.records import Extent, LabelledText, Labels


class _Annotation(NamedTuple):
    role: str
    text: str
    extent: Extent | None  # None if the text is nowhere in its passage.
    discontinuous: bool


_Scope = ChainMap[str | None, _Annotation]
_PARTS = {"document": "passage", "passage": "sentence"}


def read_bioc(content: str, corpus: Corpus) -> None:
    try:
        collection = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(corpus.source, f"not usable XML ({error})") from None
    for number, document in enumerate(collection.iter("document"), 1):
        name = document.findtext("id") or str(number)
        place = f"document {name}"
        try:
            labelled = _read_document(document, name, corpus, place)
        except ValueError as error:
            raise InputError(corpus.source, f"bad offset or length ({error})", place) from None
        corpus.add(labelled, place)


def _read_document(document: Element, name: str, corpus: Corpus, place: str) -> LabelledText:
    text = DocumentText(document)
    labels = Labels(defined_only=True)
    pairs: list[tuple[str, str]] = []
    annotations = {each: _read_annotation(each, text, corpus, place) for each in text.scopes}
    for annotation in annotations.values():
        if annotation.extent and annotation.role:
            extents = labels.acronyms if annotation.role == "ShortForm" else labels.long_forms
            extents.append(annotation.extent)
            labels.discontinuous += [annotation.extent] * annotation.discontinuous

    relations = list(_relations(document, annotations, ChainMap()))
    for relation, scope in relations:
        nodes = [node.get("refid") for node in relation.iter("node")]
        roles = {each.role: each for ref in nodes if (each := scope.get(ref))}
        short, long = roles.get("ShortForm"), roles.get("LongForm")
        if short and long:
            pairs.append((short.text, long.text))
        if short and long and short.extent and long.extent:
            labels.links.append((short.extent, long.extent))
        else:
            corpus.report.dropped.append(f"{place}: relation {relation.get('id')} lacks a span")
    linked = {short for short, _ in labels.links}
    labels.links_inferred = bool(labels.long_forms) and not relations
    if relations:
        labels.masked_links = [extent for extent in labels.acronyms if extent not in linked]
    return LabelledText(name, text.text, labels, pairs if relations else None)


def _relations(
    element: Element, annotations: dict[Element, _Annotation], outer: _Scope
) -> Iterator[tuple[Element, _Scope]]:
    """Each relation with the annotations by id, nearest first: ids may start again in each part."""
    own = (each for each in element.iter("annotation") if each in annotations)
    scope = outer.new_child({each.get("id"): annotations[each] for each in own})
    for relation in element.findall("relation"):
        yield relation, scope
    for part in element.findall(_PARTS[element.tag]) if element.tag in _PARTS else ():
        yield from _relations(part, annotations, scope)


def _occurrences(stated: str, text: str) -> list[Extent]:
    """With any white space, and with composed or decomposed accents."""
    forms = [stated, *(unicodedata.normalize(form, stated) for form in ("NFC", "NFD"))]
    pattern = "|".join(r"\s+".join(map(re.escape, form.split())) for form in forms)
    return [match.span() for match in re.finditer(pattern, text)] if stated.strip() else []


def _read_annotation(
    element: Element, document: DocumentText, corpus: Corpus, place: str
) -> _Annotation:
    infons = {infon.text for infon in element.iter("infon")}
    role = next((role for role in ("ShortForm", "LongForm") if role in infons), "")
    text, stated = document.text, element.findtext("text") or ""
    first, last = document.bounds(element)
    parts = document.locate(element)
    where = f"{place}: annotation {element.get('id')}"
    if not role or not parts:
        corpus.report.dropped.append(f"{where} is not a located ShortForm or LongForm")
        return _Annotation(role, stated, None, False)
    start, end = min(parts)[0], max(end for _, end in parts)
    inside = first <= start < end <= last
    if not inside or (len(parts) == 1 and stated and text[start:end] != stated):
        found = [(first + a, first + b) for a, b in _occurrences(stated, text[first:last])]
        if not found:
            corpus.report.dropped.append(f"{where}: {stated!r} is not in its passage")
            return _Annotation(role, stated, None, False)
        start, end = min(found, key=lambda extent: abs(extent[0] - parts[0][0]))
        stated = text[start:end]
        corpus.report.repaired.append(f"{where}: moved to where {stated!r} stands")
    stated = stated or text[start:end]
    discontinuous = len(parts) > 1 and text[start:end] != stated
    return _Annotation(role, stated, (start, end), discontinuous)
