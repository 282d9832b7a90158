"""The macros and entries that LaTeX files define."""

import re
from collections import ChainMap
from collections.abc import MutableMapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from spacy_irf.documents.latex import macros
from spacy_irf.documents.latex.entries import SIGNATURES, Fields, read_entry, read_fields, use_of
from spacy_irf.documents.latex.scanner import Scanner

# Of a macro's body, and of what a macro or an entry prints.
MAX_REPLACEMENT = 300

_PARAMETERS = re.compile(r"[^{}\r\n]{0,80}")
_EQUALS = re.compile(r"[ \t]*=?")
_MACRO = re.compile(r"\\([a-zA-Z@]+)")
_PASSES_ARGUMENT = re.compile(r"\\([a-zA-Z]+)\*?(?:\[[^\[\]]*\])?\{#1\}")
_OPENS = re.compile(r"\\begin\{([\w*]+)\}|\\(verbatim|comment)\b")
_MARKUP = re.compile(r"\\[a-zA-Z]+ ?|[{}\\]")
_BIB_RECORD = re.compile(r"@\w+\s*(?=\{)")
_BIB_KEY = re.compile(r"\s*([^,\s]+)")


class Macro(NamedTuple):
    # None if the macro takes arguments or is too long to be a name.
    body: str | None
    # Whether it may use an argument as a label or a path.
    takes_keys: bool = False
    # The use of an entry that it stands for, such as `gls`.
    use: str | None = None


@dataclass
class Definitions:
    macros: MutableMapping[str, Macro] = field(default_factory=dict)
    entries: MutableMapping[str, Fields] = field(default_factory=dict)
    # Environments for code and formulae. A mapping keeps their order, and can be chained.
    hidden: MutableMapping[str, None] = field(default_factory=dict)
    # A macro of the author's makes entries, so we do not know all keys.
    has_unseen_entries: bool = False

    def update(self, other: "Definitions") -> None:
        self.macros.update(other.macros)
        self.hidden.update(other.hidden)
        for fields in other.entries.values():
            self._add_entry(fields)
        self.has_unseen_entries |= other.has_unseen_entries

    def before(self, other: "Definitions") -> "Definitions":
        """These, and where they say nothing, the other's."""
        return Definitions(
            ChainMap(self.macros, other.macros),
            ChainMap(self.entries, other.entries),
            ChainMap(self.hidden, other.hidden),
            self.has_unseen_entries or other.has_unseen_entries,
        )

    @cached_property
    def key_of_short(self) -> dict[str, str]:
        return {
            _MARKUP.sub("", fields.get("short") or fields.get("name", "")): key
            for key, fields in self.entries.items()
        }

    def learn(self, scanner: Scanner, name: str) -> None:
        """Pass the arguments of a macro in `DEFINITIONS` or `SIGNATURES`."""
        if name in SIGNATURES:
            extents = read_entry(scanner, name)
            self._add_entry({each: scanner.content(extent) for each, extent in extents.items()})
        else:
            self._learn_macro(scanner, name)

    def learn_bib(self, scanner: Scanner) -> None:
        """The entries of a file for bib2gls, such as `@abbreviation{key, short={A}, long={a}}`."""
        while record := _BIB_RECORD.search(scanner.raw, scanner.at):
            scanner.at = record.end()
            if (extent := scanner.group()) and (key := _BIB_KEY.match(scanner.raw, *extent)):
                extents = read_fields(scanner, (key.end(), extent[1]))
                fields = {each: scanner.content(at).strip('"') for each, at in extents.items()}
                self._add_entry(fields | {"key": key[1]})

    def _add_entry(self, fields: Fields) -> None:
        # A plural is declared apart from its entry. Of two entries, the first holds.
        if key := fields.get("key"):
            self.entries[key] = fields | self.entries.get(key, {})

    def _learn_macro(self, scanner: Scanner, name: str) -> None:
        scanner.skip_options()
        defined = scanner.content(scanner.argument()).lstrip("\\")
        if name in macros.HIDING_DEFINITIONS:
            self.hidden[defined] = None
            while name != "excludecomment" and (scanner.option() or scanner.group()):
                pass
            return
        if name == "newif":
            return
        if name == "let":
            scanner.take(_EQUALS)
            if use := _use_in(scanner.content(scanner.argument()), 0):
                self.macros[defined] = Macro(None, takes_keys=True, use=use)
            return
        parameters = _count_parameters(scanner, name)
        scanner.skip_options()
        body = scanner.content(scanner.argument())
        if name.lower().endswith("environment"):
            scanner.argument()
            if _opens_hidden_environment(body):
                self.hidden[defined] = None
            return
        used = _MACRO.findall(body)
        self.has_unseen_entries |= any(each in SIGNATURES for each in used)
        use = _use_in(body, parameters)
        is_name = not parameters and not use and len(body) <= MAX_REPLACEMENT
        takes_keys = any(
            each in macros.HIDDEN_ARGUMENTS or macros.TAKES_KEYS.search(each) for each in used
        )
        if name != "providecommand" or defined not in self.macros:
            self.macros[defined] = Macro(body if is_name else None, takes_keys, use)


def _count_parameters(scanner: Scanner, command: str) -> int:
    if command.endswith("def"):
        parameters = scanner.take(_PARAMETERS)
        return parameters[0].count("#") if parameters else 0
    if "Document" in command:
        return len(scanner.content(scanner.argument()).replace(" ", ""))
    count = scanner.content(scanner.option())
    return int(count) if re.fullmatch("[0-9]", count) else 0


def _use_in(body: str, parameters: int) -> str | None:
    """The use that a macro is another name for, or that it passes its one argument to."""
    if not parameters:
        return alias[1] if (alias := _MACRO.fullmatch(body)) and use_of(alias[1]) else None
    uses = list(filter(use_of, _PASSES_ARGUMENT.findall(body))) if parameters == 1 else []
    return "acrfull" if len(uses) > 1 else next(iter(uses), None)


def _opens_hidden_environment(body: str) -> bool:
    opened = dict.fromkeys(first or second for first, second in _OPENS.findall(body))
    hidden = next(filter(macros.is_hidden_environment, opened), None)
    return hidden is not None and f"\\end{{{hidden}}}" not in body
