"""Read a LaTeX project in order: preambles, included files and the lists of entries."""

import re

from spacy_irf.documents.latex import macros
from spacy_irf.documents.latex.entries import SIGNATURES, Fields, is_spelled_out, read_entry
from spacy_irf.documents.latex.files import ProjectFiles
from spacy_irf.documents.latex.replacing import Printer, ReplacingReader
from spacy_irf.documents.latex.survey import INCLUDES, read_includes
from spacy_irf.documents.prose import PARAGRAPH, SPACE

_READ_IN_PREAMBLE = {
    *macros.DEFINITIONS,
    *macros.CODE_MARK_SWITCHES,
    *SIGNATURES,
    *INCLUDES,
    *("title", "abstract", "endinput"),
}
_INLINE_INCLUDES = ("input", "InputIfFileExists")
_WORD = re.compile(r"\w+(?:[-&/]\w+)*")


class ProjectReader(ReplacingReader):
    def __init__(self, files: ProjectFiles) -> None:
        super().__init__(files.scanner(0), Printer(files.own.before(files.shared)))
        self._files = files
        self._number = 0
        self._is_in_preamble = False

    def read(self) -> None:
        self._read_file(0)
        files = self._files
        for fields in files.own.entries.values():
            self._add_entry(fields)
        # Of other inputs' entries, only those that matter here.
        if files.shared.entries:
            for word in dict.fromkeys(_WORD.findall(self.prose.text)):
                for short in dict.fromkeys([word, word.removesuffix("s"), *word.split("-")]):
                    if key := files.shared.key_of_short.get(short):
                        self._add_entry(self._definitions.entries[key])

    def _read_file(self, number: int) -> None:
        outer = self._number, self._scanner
        self._number, self._scanner = number, self._files.scanner(number)
        self._is_in_preamble |= self._files.starts_with_preamble(number)
        if self._is_in_preamble:
            self._read_preamble()
        self.read_on()
        self._number, self._scanner = outer

    def _read_preamble(self) -> None:
        for name, start in self._scanner.commands():
            if name == "begin{document}":
                self._is_in_preamble = False
            elif name in _READ_IN_PREAMBLE:
                self._macro(name, start)
            if not self._is_in_preamble:
                return

    def _macro(self, name: str, start: int) -> None:
        if name in INCLUDES:
            self._include(name, start)
        elif name in SIGNATURES:
            self._list_entry(name)
        elif name == "endinput" and self._scanner.ends_file(start):
            self._scanner.at = self._scanner.end
        else:
            super()._macro(name, start)

    def _include(self, command: str, start: int) -> None:
        for include in read_includes(self._scanner, command):
            target = self._files.follow(self._number, include, (start, self._scanner.at))
            if target is not None:
                gap = SPACE if command in _INLINE_INCLUDES else PARAGRAPH
                self.prose.gap(gap)
                self._read_file(target)
                self.prose.gap(gap)

    def _list_entry(self, name: str) -> None:
        """Read an acronym's entry as a row of a list of abbreviations."""
        extents = read_entry(self._scanner, name)
        fields = {each: self._scanner.content(extent) for each, extent in extents.items()}
        cells = self._add_entry(fields)
        if not cells:
            return
        start = self.prose.length
        self.prose.next_row()
        short, long = cells
        self._put(self._print(fields[short]), extents[short])
        self.prose.next_cell()
        self._put(self._print(fields[long]), extents[long])
        self.prose.gap(PARAGRAPH)
        self.prose.add_region("abbreviations", start)

    def _add_entry(self, fields: Fields) -> tuple[str, str] | None:
        """The fields that hold the short and the long form, if the entry is an acronym."""
        cells = ("short", "long") if "long" in fields else ("name", "description")
        short, long = (self._print(fields.get(cell, "")).text for cell in cells)
        is_acronym = "long" in fields or re.search("acronym|abbr", fields.get("type", ""))
        if not (short and long and (is_acronym or is_spelled_out(short, long))):
            first = self._print(fields.get("first", "")).text
            if short and first.endswith(f" ({short})"):
                self.prose.add_entry(short, first.removesuffix(f" ({short})"))
            return None
        self.prose.add_entry(short, long)
        return cells
