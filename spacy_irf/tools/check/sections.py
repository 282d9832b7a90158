"""The parts of a document in which other rules hold, from its markup or else from its wording."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from spacy_irf.core.letters import acronym_letters, fold, letter_match, mention_key
from spacy_irf.documents import Document
from spacy_irf.records import Acronym, Extent

# In English, French, Spanish, Portuguese, German, Danish and Russian, and then in Chinese,
# Japanese and Korean. Headings are compared without case or accents.
_ABBREVIATIONS = (
    "abbreviations?|acronyms?|initialisms|glossary|nomenclature"
    "|abreviations|acronymes|sigles|glossaire|abreviaturas|acronimos|siglas|glosario|glossario"
    "|abkurzungen|abkurzungsverzeichnis|akronyme|glossar|forkortelser|akronymer|ordliste"
    "|сокращения|сокращении|аббревиатуры|глоссарии|缩略语|缩写|略語|略語一覧|약어"
)
_AROUND_ABBREVIATIONS = (
    "list|table|index|of|and|used|common|selected|terms|symbols|definitions|non-?standard|&"
    "|liste|des|et|lista|indice|de|y|e|verzeichnis|der|und|over|og|список|перечень|и"
)
_TITLES = {
    "abbreviations": rf"(?:(?:{_AROUND_ABBREVIATIONS}),? )*(?:{_ABBREVIATIONS})"
    rf"(?:,? (?:{_AROUND_ABBREVIATIONS}|{_ABBREVIATIONS}))*",
    "bibliography": "(?:normative |informative |selected )?(?:references|bibliography)"
    "|reference list|(?:works|literature|references) cited|further reading"
    "|bibliographie|references bibliographiques|bibliografia|referencias(?: bibliograficas)?"
    "|literatur|literaturverzeichnis|quellen|quellenverzeichnis|litteratur|litteraturliste"
    "|referencer|литература|список литературы|参考文献|참고 ?문헌",
    "abstract": "abstract|(?:executive )?summary|resume|resumen|resumo|zusammenfassung"
    "|kurzfassung|sammenfatning|аннотация|реферат|摘要|要旨|초록",
    "opening": "introduction|key ?words|(?:table of )?contents|mots[- ]cles|introduccion"
    "|palabras clave|introducao|einleitung|einfuhrung|indledning|введение|引言|はじめに|서론",
    # The headings of a structured abstract, which the body then repeats.
    "stage": "background|objectives?|aims?|purpose|(?:materials and )?methods|design|results"
    "|findings|conclusions?",
}
_NUMBER = r"(?:(?:appendix|annexe?|anexo|anhang) \w{1,3}\b|\d[\d.]*|[a-z]\.[\d.]*|[ivx]+\.)"
_TITLE = re.compile(
    rf"\W*(?:{_NUMBER}\W*)?(?:"
    + "|".join(f"(?P<{kind}>{title})" for kind, title in _TITLES.items())
    + r")(?:\W*$|\s*[:—]|\.\s)"
)
_LINE = re.compile(r"\S[^\r\n]*")
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}|^\d+(?:\.\d+)+\.?\s.{,80}[^.:;,]$")
_CITATION = re.compile(r"\b(?:19|20)\d\d[a-z]?\b|\bet al\b|\bdoi\b|https?://|\bRFC ?\d|\bISBN\b")
_ENTRY = re.compile(
    r"[-*•|\s]{,6}(?P<short>\w[\w&/.+-]{,14}?)\.?(?:\s*$|(?:\s*[:=,|–—]\s*|\s+-?\s*)(?P<long>\S.*))"
)
_REFERENCE = re.compile(
    r"\W{,3}(?:RFC ?\d+\]?:?\s(?:[-–] )?[A-Z]|\[[\w-]{1,24}\]\s.*\b(?:19|20)\d\d\b)"
)
# A tab after a list's mark parts no cells.
_TABLE_ROW = re.compile(r"\|.*\||(?!(?:\(?\w{1,3}[.)]|[\d.]+|[-*•])\t)[^\t]*\t")
_ITEM = re.compile(r"[^\r\n;]+")

_MAX_TITLE_CHARS = 80
_MAX_ENTRY_CHARS = 120
_MAX_ABSTRACT_CHARS = 4000
# A bibliography or a list has ended when this much text passes without a citation or an entry.
_MAX_GAP_CHARS = 400
_MIN_RUN = 3
_MIN_MENU = 8


class _Line(NamedTuple):
    start: int
    end: int
    text: str


class Stretches:
    """Extents that may overlap, asked whether they hold an offset."""

    def __init__(self, extents: Iterable[Extent]) -> None:
        self.extents: list[Extent] = []
        for start, end in sorted(extents):
            if self.extents and start <= self.extents[-1][1]:
                start, earlier_end = self.extents.pop()
                end = max(end, earlier_end)
            self.extents.append((start, end))

    def __contains__(self, offset: int) -> bool:
        before = bisect_right(self.extents, offset, key=lambda extent: extent[0])
        return before > 0 and offset < self.extents[before - 1][1]


class Sections:
    def __init__(self, document: Document, acronyms: Sequence[Acronym]) -> None:
        self._text = document.text
        self._lines = [_Line(*each.span(), each[0].rstrip()) for each in _LINE.finditer(self._text)]
        found: dict[str, list[Extent]] = {kind: [] for kind in (*_TITLES, "heading")}
        for kind, start, end in document._regions:
            found.setdefault(kind, []).append((start, end))
        self._marked_headings = Stretches(found["heading"])
        self._titles = [_title(line) for line in self._lines]
        # Where the markup names an abstract or a bibliography, a heading adds nothing to it.
        readers = {"abstract": self._abstract_end, "bibliography": self._bibliography_end}
        readers = {kind: read for kind, read in readers.items() if not found[kind]}
        readers["abbreviations"] = self._list_end
        for number, (line, title) in enumerate(zip(self._lines, self._titles, strict=True)):
            name = title.lastgroup if title else None
            if name in readers and not (found[name] and line.start in range(*found[name][-1])):
                found[name].append((line.start, readers[name](number)))
        contents = (line[:2] for line in self._lines if _CONTENTS_LINE.search(line.text))
        references = (line[:2] for line in self._lines if _REFERENCE.match(line.text))
        rows = Stretches(line[:2] for line in self._lines if _TABLE_ROW.match(line.text))
        labels = Stretches(self._labels(is_wrapped=document.format in ("text", "pdf")))
        menus = self._menus(labels, rows) if document.format == "html" else ()

        self.abstracts = Stretches(found["abstract"])
        self.bibliographies = Stretches(found["bibliography"])
        self.lists = Stretches([*found["abbreviations"], *self._runs(acronyms)])
        self.headings = Stretches([*found["heading"], *contents, *menus, *references])
        self.fixed_width = Stretches(found.get("fixed-width", ()))
        self.labels = Stretches([*labels.extents, *rows.extents])

    def listed(self, acronyms: Sequence[Acronym]) -> Iterator[str]:
        """The acronyms that the lists explain, in either column, and not those they only use."""
        edges: set[int] = set()
        for extent in self.lists.extents:
            for item in _ITEM.finditer(self._text, *extent):
                title = _title(_Line(*item.span(), item[0]))
                words = item[0][title.end() if title else 0 :].strip()
                edges.add(item.start() + len(item[0].rstrip(" \t.|)")))
                if entry := _entry(words):
                    yield entry["short"]
        for each in acronyms:
            if each.start_char in self.lists:
                before = self._text[max(each.start_char - 2, 0) : each.start_char]
                opens = before.endswith(("\n", "\t")) or before in (": ", "; ", ", ", ". ")
                if each.is_definition or opens or each.end_char in edges:
                    yield each.short

    def _after(self, number: int) -> Iterator[tuple[_Line, str | None]]:
        for later in range(number + 1, len(self._lines)):
            title = self._titles[later]
            yield self._lines[later], title.lastgroup if title else None

    def _abstract_end(self, number: int) -> int:
        limit = self._lines[number].start + _MAX_ABSTRACT_CHARS
        stages: set[str] = set()
        for place, (line, kind) in enumerate(self._after(number)):
            name = line.text[:6].lower()
            # A structured abstract starts with a heading of its own, which may be "Introduction".
            is_stage = (kind == "stage" and stages) or (kind in ("stage", "opening") and not place)
            if is_stage and name not in stages:
                stages.add(name)
            elif kind or line.start > limit or line.start in self._marked_headings:
                return line.start
        return len(self._text)

    def _bibliography_end(self, number: int) -> int:
        """It runs for as long as citations do, since "References" may head anything."""
        end = cited = self._lines[number].end
        for line, kind in self._after(number):
            if kind or line.start in self._marked_headings or line.start - cited > _MAX_GAP_CHARS:
                break
            if _CITATION.search(line.text):
                end = cited = line.end
            elif end > self._lines[number].end and self._text.count("\n", end, line.start) == 1:
                end = line.end
        return end

    def _list_end(self, number: int) -> int:
        end, is_awaited = self._lines[number].end, False
        for line, kind in self._after(number):
            if kind or line.start in self._marked_headings or line.start - end > _MAX_GAP_CHARS:
                break
            entry = _entry(line.text)
            is_entry = entry is not None and (not entry["long"] or _is_explained(entry))
            if is_entry or is_awaited or _is_reversed_entry(line.text):
                end = line.end
            is_awaited = entry is not None and not entry["long"]
        return end

    def _runs(self, acronyms: Sequence[Acronym]) -> Iterator[Extent]:
        """Lists without a heading: lines in a row that each hold one definition and no more."""
        definitions = {
            min(each.start_char, each.long_start_char): each
            for each in acronyms
            if each.is_definition and each.long_start_char is not None
        }
        run: list[tuple[_Line, str]] = []
        for line in (*self._lines, _Line(0, 0, "")):
            if short := _sole_definition(line, definitions):
                run.append((line, mention_key(short)))
                continue
            if len({key for _, key in run}) >= _MIN_RUN:
                yield run[0][0].start, run[-1][0].end
            run = []

    def _menus(self, labels: Stretches, rows: Stretches) -> Iterator[Extent]:
        """Many short lines in a row, outside a table: a site's contents or index."""
        for is_menu, lines in groupby(
            self._lines, lambda line: line.start in labels and line.start not in rows
        ):
            if is_menu and len(run := list(lines)) >= _MIN_MENU:
                yield run[0].start, run[-1].end

    def _labels(self, is_wrapped: bool) -> Iterator[Extent]:
        """Short lines that are no sentences: titles, menus, captions. A note has none."""
        if len(self._text) < 1000:
            return
        for number, line in enumerate(self._lines):
            if len(line.text) <= _MAX_TITLE_CHARS and line.text[-1] not in ".:;,!?。":
                above = self._lines[number - 1].end if number else 0
                stands_apart = not number or self._text.count("\n", above, line.start) > 1
                ends_block = self._text.startswith(("\n\n", "\r\n\r\n"), line.end)
                if not is_wrapped or (stands_apart and ends_block):
                    yield line[:2]


def _title(line: _Line) -> re.Match[str] | None:
    start = line.text[:_MAX_TITLE_CHARS]
    # A wrapped sentence may end with "references." on a line of its own.
    return None if start[:1].islower() else _TITLE.match(fold(start))


def _entry(line: str) -> re.Match[str] | None:
    entry = _ENTRY.match(line[:_MAX_ENTRY_CHARS].rstrip())
    return entry if entry and any(char.isupper() for char in entry["short"][1:]) else None


def _spells(short: str, long: str) -> bool:
    return fold(long).startswith(acronym_letters(short)[:1]) and letter_match(short, long) == 1


def _is_explained(entry: re.Match[str]) -> bool:
    """A mark or a column's gap parts an entry from a sentence that starts with an acronym."""
    separator = entry.string[entry.end("short") : entry.start("long")]
    return separator != " " or entry["long"][0].isupper() or _spells(entry["short"], entry["long"])


def _is_reversed_entry(line: str) -> bool:
    if len(line) > _MAX_ENTRY_CHARS or len(words := line.rsplit(maxsplit=1)) < 2:
        return False
    short = words[1].strip("().")
    return _entry(short) is not None and _spells(short, words[0].lstrip("-*• "))


def _sole_definition(line: _Line, definitions: dict[int, Acronym]) -> str | None:
    if len(line.text) > _MAX_ENTRY_CHARS:
        return None
    if (entry := _entry(line.text)) and (long := entry["long"]):
        is_brief = len(long.split()) <= len(entry["short"]) + 3
        if is_brief and _spells(entry["short"], long.lstrip("(")):
            return entry["short"]
    bullet = len(line.text) - len(line.text.lstrip("-*• "))
    found = definitions.get(line.start + bullet)
    if found and max(found.end_char, found.long_end_char or 0) >= line.start + len(line.text) - 2:
        return found.short
    return None
