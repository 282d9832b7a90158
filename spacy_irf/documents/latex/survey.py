"""A quick first look at a LaTeX file: what it defines, and which files it includes."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_irf.documents.latex import macros
from spacy_irf.documents.latex.definitions import Definitions
from spacy_irf.documents.latex.entries import MAKES_ENTRIES, SIGNATURES, read_fields
from spacy_irf.documents.latex.scanner import Scanner
from spacy_irf.errors import InputError

IMPORTS = frozenset(
    prefix + name for prefix in ("", "sub") for name in ("import", "inputfrom", "includefrom")
)
# These name several files each, which are read only for their definitions.
LIBRARIES = {
    **dict.fromkeys(["usepackage", "RequirePackage"], ".sty"),
    **dict.fromkeys(["documentclass", "documentstyle", "LoadClass"], ".cls"),
    **dict.fromkeys(["GlsXtrLoadResources", "glsbibdata"], ".bib"),
}
_INPUTS = "input include subfile subfileinclude InputIfFileExists loadglsentries includestandalone"
INCLUDES = frozenset([*_INPUTS.split(), *IMPORTS, *LIBRARIES])

_BARE_NAME = re.compile(r"[ \t]+([^\s{}\\%]+)")


class Include(NamedTuple):
    """A file as a command names it. Only `\\import` and its kin give a folder."""

    command: str
    name: str
    folder: str = ""


@dataclass
class Survey:
    definitions: Definitions = field(default_factory=Definitions)
    # Each with the offset of its first command.
    includes: dict[Include, int] = field(default_factory=dict)
    document_class: str | None = None
    has_body: bool = False
    # The characters that enclose code, at each include and at the end.
    code_marks_at: dict[Include, str] = field(default_factory=dict)
    code_marks: str = ""


def survey_file(raw: str, source: str, code_marks: str = "") -> Survey:
    survey = Survey()
    scanner = Scanner(raw, source)
    scanner.use_code_marks(code_marks)
    # A fault is reported when the prose is read.
    with suppress(InputError):
        if source.endswith(".bib"):
            survey.definitions.learn_bib(scanner)
            return survey
        for name, start in scanner.commands():
            if name in macros.DEFINITIONS or name in SIGNATURES:
                survey.definitions.learn(scanner, name)
            elif name in INCLUDES:
                for include in read_includes(scanner, name):
                    survey.includes.setdefault(include, start)
                    if name in ("documentclass", "documentstyle"):
                        survey.document_class = include.name
                    survey.code_marks_at.setdefault(include, scanner.code_marks)
            elif name in macros.CODE_MARK_SWITCHES:
                scanner.switch_code_mark(name)
            elif MAKES_ENTRIES.match(name):
                survey.definitions.has_unseen_entries = True
            elif name == "begin{document}":
                survey.has_body = True
            elif name == "end{document}" or (name == "endinput" and scanner.ends_file(start)):
                break
    survey.code_marks = scanner.code_marks
    return survey


def read_includes(scanner: Scanner, command: str) -> list[Include]:
    """Pass the arguments of a macro in `INCLUDES`."""
    options = scanner.option()
    if command == "GlsXtrLoadResources":
        name = scanner.content(read_fields(scanner, options).get("src")) if options else ""
    elif command == "input" and (bare := scanner.take(_BARE_NAME)):
        name = bare[1]
    else:
        name = scanner.content(scanner.argument())
    if command in IMPORTS:
        return [Include(command, scanner.content(scanner.argument()), name)]
    if command == "documentclass" and name in macros.CLASSES_WITH_CODE_MARK:
        scanner.use_code_marks(scanner.code_marks + "|")
    names = name.split(",") if command in LIBRARIES else [name]
    return [Include(command, each.strip().strip('"')) for each in names if each.strip()]
