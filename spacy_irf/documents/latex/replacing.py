"""Read the macros and entries that a document defines as the words that they print."""

import re
from typing import NamedTuple

from spacy_irf.documents.document import MissingKey
from spacy_irf.documents.formulae import spelling
from spacy_irf.documents.latex import macros
from spacy_irf.documents.latex.definitions import MAX_REPLACEMENT, Definitions, Macro
from spacy_irf.documents.latex.entries import RESETS, SHORTCUTS, SIGNATURES, Use, source_of, use_of
from spacy_irf.documents.latex.markup import MarkupReader
from spacy_irf.documents.latex.scanner import Scanner
from spacy_irf.documents.limits import check_length
from spacy_irf.documents.prose import OMISSION, PARAGRAPH, SPACE
from spacy_irf.errors import InputError
from spacy_irf.records import Extent

_MAX_DEPTH = 10
_EMPTY_GROUP = re.compile(r"\{\}")
_MODIFIER = re.compile(r"\+")
_BEGIN = re.compile(r"\\begin\s*\{([\w*]+)\}")
# The formula in a name such as R$^2$, $\alpha$ or $\mathrm{H_2O}$.
_PART_OF_NAME = re.compile(r"\$([_^\\][^$]*)\$")
# Documents restyle these, and they keep their roles.
_STRUCTURE = {
    *macros.HEADINGS,
    *macros.BLOCKS,
    *macros.INLINE_CODE,
    *macros.HIDDEN_ARGUMENTS,
    *macros.SPACING,
    *macros.TEXT,
    *("abstract", "bibitem", "footnote", "item", "thanks", "\\"),
}


class Printed(NamedTuple):
    text: str = ""
    missing_keys: tuple[str, ...] = ()
    uses_entries: bool = False


class Printer:
    """Turns a short piece of LaTeX into plain text, once."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self._printed: dict[str, Printed] = {}
        self._depth = 0

    def __call__(self, latex: str) -> Printed:
        if latex not in self._printed and self._depth < _MAX_DEPTH:
            # What a definition that refers to itself finds.
            self._printed[latex] = Printed()
            self._depth += 1
            self._printed[latex] = self._print(latex)
            self._depth -= 1
        return self._printed.get(latex, Printed())

    def _print(self, latex: str) -> Printed:
        plain = _PART_OF_NAME.sub(_spelt, latex)
        reader = ReplacingReader(Scanner(plain, ""), self)
        try:
            reader.read_on()
        except InputError:
            # A macro may hold half of a construct.
            return Printed()
        text = " ".join(reader.prose.text.split())
        keys = tuple(dict.fromkeys(each.key for each in reader.missing_keys))[:_MAX_DEPTH]
        return Printed(
            text if len(text) <= MAX_REPLACEMENT else OMISSION, keys, reader.uses_entries
        )


def _spelt(formula: re.Match[str]) -> str:
    text = spelling(formula[1])
    return f"{{{text}}}" if text else formula[0]


class ReplacingReader(MarkupReader):
    def __init__(self, scanner: Scanner, printer: Printer) -> None:
        super().__init__(scanner)
        self.missing_keys: list[MissingKey] = []
        self.uses_entries = False
        self._print = printer
        self._definitions = printer.definitions
        self._introduced: set[str] = set()

    def _macro(self, name: str, start: int) -> None:
        macro = None if name in _STRUCTURE else self._definitions.macros.get(name)
        use_name = macro.use if macro and macro.use else name
        use = use_of(use_name)
        if name in macros.DEFINITIONS or name in SIGNATURES:
            Definitions().learn(self._scanner, name)
        elif name in RESETS:
            keys = self._scanner.content(self._scanner.group()).split(",")
            self._introduced.difference_update(map(str.strip, keys))
        elif name.removesuffix("all") in RESETS:
            self._introduced.clear()
        elif macro and macro.body is not None:
            self._own_name(macro.body, start)
        elif use and self._use(use_name, use, start, macro):
            return
        elif macro and macro.takes_keys and not macros.TAKES_KEYS.search(name):
            self._scanner.skip_options()
            self._unknown_arguments(are_keys=True)
        else:
            super()._macro(name, start)

    def _is_hidden(self, environment: str) -> bool:
        return environment in self._definitions.hidden or super()._is_hidden(environment)

    def _own_name(self, body: str, start: int) -> None:
        scanner = self._scanner
        if (begin := _BEGIN.fullmatch(body)) and macros.is_hidden_environment(begin[1]):
            self._skip_to_end_of(begin[1])
            return
        scanner.take(_EMPTY_GROUP)
        printed = self._print(body)
        self._put(printed, (start, scanner.at), is_open_ended=not printed.uses_entries)
        if not printed.text and scanner.raw.startswith(("{", "["), scanner.at):
            # It may be another name for a macro that takes arguments.
            scanner.skip_options()
            self._unknown_arguments()

    def _skip_to_end_of(self, environment: str) -> None:
        """Pass a formula that is written between two macros, as `\\be` and `\\ee` often are."""
        scanner, closing = self._scanner, f"\\end{{{environment}}}"
        start = scanner.at
        for name, _ in scanner.commands():
            macro = self._definitions.macros.get(name)
            if closing in (f"\\{name}", macro and macro.body):
                self.prose.gap(PARAGRAPH)
                return
        scanner.at = start
        raise scanner.unclosed(closing)

    def _use(self, name: str, use: Use, start: int, own: Macro | None) -> bool:
        """Whether the macro is indeed the use of an entry."""
        scanner, after_name = self._scanner, self._scanner.at
        scanner.take(_MODIFIER)
        scanner.skip_options()
        extent = scanner.group()
        key = scanner.content(extent)
        fields = self._definitions.entries.get(key)
        if extent is None or (fields is None and (own or name.lower() in SHORTCUTS)):
            scanner.at = after_name
            return False
        self.uses_entries = True
        command = start, scanner.at
        if fields is None:
            is_literal = key and not re.search(r"[\\#]", key)
            self._put(Printed(OMISSION, (key,) if is_literal else ()), command)
        elif use.form != "none":
            if name.lower().startswith("iac"):
                self._put(Printed("a"), command)
                self.prose.gap(SPACE)
            printed = self._print(source_of(fields, use))
            # An acronym keeps its spelling, by which it is recognised.
            if name[0].isupper() and (use.form == "long" or "long" not in fields):
                printed = Printed(printed.text[:1].upper() + printed.text[1:])
            is_short = use.form == "short" or (use.form == "usual" and key in self._introduced)
            # Brackets may follow the key, and must stay next to it.
            has_more = scanner.raw.startswith("[", scanner.at)
            self._put(Printed(printed.text), command, is_open_ended=is_short and not has_more)
            if use.form == "usual" and scanner.raw[after_name - 1] != "*":
                self._introduced.add(key)
        return True

    def _put(self, printed: Printed, extent: Extent, *, is_open_ended: bool = False) -> None:
        """Add what a macro prints. Only if it is open-ended may something be written after it."""
        prose, before = self.prose, self.prose.length
        prose.put(printed.text, *extent)
        check_length(prose.length, self._scanner.source)
        if not printed.text:
            return
        if is_open_ended:
            self._sealed.append((before, prose.length - 1))
        else:
            self._sealed_with_ending.append((before, prose.length))
        self.uses_entries |= printed.uses_entries
        offset = prose.length - len(printed.text)
        self.missing_keys += [MissingKey(key, offset) for key in printed.missing_keys]
