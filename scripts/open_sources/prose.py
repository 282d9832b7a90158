"""Each kind of source file as paragraphs of prose, without tables or the authors' own lists."""

import html as entities
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import lxml.html
from lxml import etree

from spacy_irf.charsets import decode
from spacy_irf.documents import html, markdown
from spacy_irf.documents.prose import CELL, PARAGRAPH

Records = Iterator[dict[str, Any]]

_MIN_CELL = 80
_SPACES = re.compile(r"[ \t\r\n]+")
# Note numbers, the labels of callouts, and the amendment marks of consolidated laws.
_FURNITURE = re.compile(r"<sup>[^<]*</sup>|\[![A-Z]+\]|[►▼][A-Z]\d*|◄")
_LIST_HEADING = re.compile(
    r"^#+ (?![^\n]*glossary)[^\n]*\b(?:acronyms|abbreviations)\b.*?(?=^#+ |\Z)", re.I | re.M | re.S
)
_LIST_ENTRY = re.compile(r"^(\S*[A-Z]\S*[A-Z0-9]\S*(?: [A-Z]{2,}\b)?)[ \t]+(\S.{2,120})$", re.M)
# Private-use characters carry an <abbr> and its title through the HTML reader.
_MARKED = re.compile("\ue000([^\ue000-\ue002]*)\ue001([^\ue000-\ue002]*)\ue002")
_PAGE_PROSE = '(//h1)[1] | //p[@class="description"] | //div[@class="govspeak"]'
_PERMITTED = re.compile(
    r"creativecommons\.org/(?:licenses/by/|publicdomain/zero/)|Attribution Licen"
)
_RESTRICTED = re.compile(r"\bby-(?:nc|nd|sa)|non-? ?commercial|no-? ?deriv|share-? ?alike", re.I)


def _joined(paragraphs: Iterable[str]) -> str:
    tidied = (_SPACES.sub(" ", each).strip() for each in paragraphs)
    return PARAGRAPH.join(each for each in tidied if any(map(str.isalpha, each)))


def _without_tables(text: str) -> str:
    return _joined(each for each in text.split(PARAGRAPH) if CELL not in each)


def _markdown(source: str, path: str) -> str:
    return markdown.parse(_FURNITURE.sub("", source).encode(), path, "utf-8").text


def _html(source: str, path: str) -> str:
    return _without_tables(html.parse(source.encode(), path, "utf-8").text)


def plain_text(data: bytes, path: str) -> Records:
    yield {"text": _joined(re.split(r"\n\s*\n", decode(data, path, "utf-8")))}


def markdown_page(data: bytes, path: str) -> Records:
    yield {"text": _without_tables(_markdown(decode(data, path, "utf-8"), path))}


def translated_page(data: bytes, path: str) -> Records:
    """The other pages of these repositories are still in English."""
    if b"ms.translationtype:" in data:
        yield from markdown_page(data, path)


def law(data: bytes, path: str) -> Records:
    """Clauses are often laid out as tables, so long cells stay. Headings like art_1 go."""
    source = re.sub(r"(?m)^#+ \w+_\w+$", "", decode(data, path, "utf-8"))
    paragraphs: list[str] = []
    for block in _markdown(source, path).split(PARAGRAPH):
        cells = (cell for cell in re.split(r"[\t\n]", block) if len(cell) >= _MIN_CELL)
        paragraphs += cells if CELL in block else [block]
    yield {"text": _joined(paragraphs)}


def nist_standard(data: bytes, path: str) -> Records:
    source = decode(data, path, "utf-8")
    lists = [_markdown(each, path) for each in _LIST_HEADING.findall(source)]
    # The first paragraph of each is its heading.
    listed = [pair for each in lists for pair in _LIST_ENTRY.findall(each.partition(PARAGRAPH)[2])]
    text = _without_tables(_markdown(_LIST_HEADING.sub("", source), path))
    yield {"text": text, "listed": listed}


def hmrc_section(data: bytes, path: str) -> Records:
    section = json.loads(data)
    if isinstance(section, dict) and section.get("body"):
        yield {"text": _html(section["body"], path)}


def arxiv_day(data: bytes, path: str) -> Records:
    for paper in map(json.loads, filter(bytes.strip, data.splitlines())):
        yield {"id": f"{path}#{paper['id']}", "text": _joined([paper["title"], paper["summary"]])}


def arxiv_post(data: bytes, path: str) -> Records:
    post = decode(data, path, "utf-8")
    if parts := re.search(
        r'^title: "(.*?)"\s*$.*?^#+ Abstract\s*$(.*?)(?=^#|\Z)', post, re.M | re.S
    ):
        yield {"text": _joined(map(entities.unescape, parts.groups()))}


def govuk_page(data: bytes, path: str) -> Records:
    page = lxml.html.document_fromstring(decode(data, path, "utf-8"))
    for abbr in page.iterfind(".//abbr[@title]"):
        short, long = abbr.text_content().strip(), abbr.get("title").strip()
        abbr.clear(keep_tail=True)
        abbr.text = f"\ue000{short}\ue001{long}\ue002"
    parts = page.xpath(_PAGE_PROSE)
    outermost = (part for part in parts if set(parts).isdisjoint(part.iterancestors()))
    source = "".join(lxml.html.tostring(each, encoding=str, with_tail=False) for each in outermost)
    # The pages were saved with every tag on a line of its own.
    marked = re.sub(r"(?<=[(‘“\[]) | (?=[,.;:?!)\]’”])", "", _html(source, path))
    *pieces, tail = _MARKED.split(marked)
    text, listed, spans = "", [], []
    for before, short, long in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        text += before + short
        listed.append((short, long))
        spans.append((len(text) - len(short), len(text)))
    yield {"text": text + tail, "listed": list(dict.fromkeys(listed)), "abbr_spans": spans}


def jats_article(data: bytes, path: str) -> Records:
    """Nothing unless its licence is CC BY or CC0."""
    article = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    licence = " ".join(article.xpath("front//license//text() | front//license//@*"))
    if _RESTRICTED.search(licence) or not _PERMITTED.search(licence):
        return
    listed = []
    named = "[contains(title, 'bbreviation') or contains(title, 'BBREVIATION')]"
    for section in article.xpath(f".//glossary | .//sec{named} | .//def-list{named}"):
        for item in section.iterfind(".//def-item"):
            listed.append(tuple(item.xpath(f"normalize-space({tag})") for tag in ("term", "def")))
        # The other usual layout is one paragraph: "BP: blood pressure; HR: heart rate."
        for paragraph in section.iterfind("p"):
            entries = paragraph.xpath("normalize-space()").rstrip(".")
            listed += re.findall(r"(?:^|; )([^;:,]{1,20})[:,] ([^;]+)", entries)
        section.clear(keep_tail=True)
    etree.strip_elements(article, "table-wrap", "fig", "{*}math", "tex-math", with_tail=False)
    blocks = article.xpath(
        "front//title-group/article-title"
        " | (front//abstract | body)//*[self::p or self::title][not(ancestor::p)]"
    )
    text = _joined(block.xpath("string()") for block in blocks)
    yield {"text": text, "listed": [pair for pair in dict.fromkeys(listed) if all(pair)]}
