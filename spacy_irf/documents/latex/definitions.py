"""The macros and entries that LaTeX files define."""

import re
from collections import ChainMap
from collections.abc import MutableMapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from spacy_irf.documents.latex import macros
from spacy_irf.documents.latex.entries import SIGNATURES, Fields, read_entry, read_fields
from spacy_irf.documents.latex.scanner import Scanner

# Of a macro's body, and of what a macro or an entry prints.
MAX_REPLACEMENT = 300

_PARAMETERS = re.compile(r"[^{}\r\n]{0,80}")
_EQUALS = re.compile(r"[ \t]*=?")
_MACRO = re.compile(r"\\([a-zA-Z@]+)")
_MARKUP = re.compile(r"\\[a-zA-Z]+ ?|[{}\\]")
_BIB_RECORD = re.compile(r"@\w+\s*(?=\{)")
_BIB_KEY = re.compile(r"\s*([^,\s]+)")


class Macro(NamedTuple):
    # None if the macro takes arguments or is too long to be a name.
    body: str | None
    # Whether it may use an argument as a label or a path.
    takes_keys: bool = False


@dataclass
class Definitions:
    macros: MutableMapping[str, Macro] = field(default_factory=dict)
    entries: MutableMapping[str, Fields] = field(default_factory=dict)
    # A macro of the author's makes entries, so we do not know all keys.
    has_unseen_entries: bool = False

    def update(self, other: "Definitions") -> None:
        self.macros.update(other.macros)
        for fields in other.entries.values():
            self._add_entry(fields)
        self.has_unseen_entries |= other.has_unseen_entries

    def before(self, other: "Definitions") -> "Definitions":
        """These, and where they say nothing, the other's."""
        return Definitions(
            ChainMap(self.macros, other.macros),
            ChainMap(self.entries, other.entries),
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
        defined = scanner.content(scanner.argument()).lstrip("\\")
        if name == "newif":
            return
        if name == "let":
            scanner.take(_EQUALS)
            scanner.argument()
            return
        if name.endswith("def"):
            parameters = scanner.take(_PARAMETERS)
            has_parameters = bool(parameters and "#" in parameters[0])
        elif "Document" in name:
            has_parameters = bool(scanner.content(scanner.argument()))
        else:
            has_parameters = scanner.content(scanner.option()) not in ("", "0")
        scanner.skip_options()
        body = scanner.content(scanner.argument())
        if name.lower().endswith("environment"):
            scanner.argument()
            return
        used = _MACRO.findall(body)
        self.has_unseen_entries |= any(each in SIGNATURES for each in used)
        is_name = not has_parameters and len(body) <= MAX_REPLACEMENT
        takes_keys = any(
            each in macros.HIDDEN_ARGUMENTS or macros.TAKES_KEYS.search(each) for each in used
        )
        if name != "providecommand" or defined not in self.macros:
            self.macros[defined] = Macro(body if is_name else None, takes_keys)
