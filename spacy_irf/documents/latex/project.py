"""Find the files that belong to each LaTeX document among a command's inputs."""

import hashlib
import os
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from spacy_irf.charsets import MAX_SOURCE_CHARACTERS
from spacy_irf.documents.document import LINE_END
from spacy_irf.documents.latex.definitions import Definitions
from spacy_irf.documents.latex.survey import IMPORTS, LIBRARIES, Include, Survey, survey_file
from spacy_irf.documents.limits import check_nesting
from spacy_irf.documents.sources import Source
from spacy_irf.errors import InputError
from spacy_irf.files import MAX_FILE_BYTES, describe_os_error, read_limited, read_text

MAX_FILES = 10_000

# Drawings hold no prose, and the rest come with TeX.
_NOT_FOLLOWED = re.compile(
    r".*\.(?:pgf|tikz|pdf_tex|pdf_t|eps_tex|pstex_t)|(?:glyphtounicode|epsf|xy|xypic)(?:\.tex)?"
)
_MACRO = re.compile(r"\\([a-zA-Z@]+)(?:\{\}| *)")


@dataclass
class SharedDefinitions(Definitions):
    """Those of the inputs that no whole document includes. They do not change once gathered."""

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(ascii(self).encode()).digest()


class Member(NamedTuple):
    source: str
    path: str


@dataclass
class Project:
    """What a main file needs besides itself. It is file 0, and `members` count from 1."""

    members: list[Member] = field(default_factory=list)
    # The file that each command of each file stands for. No file is the target of two.
    links: dict[tuple[int, Include], int] = field(default_factory=dict)
    # The commands that could not be followed.
    problems: list[str] = field(default_factory=list)
    error: InputError | None = None
    shared: SharedDefinitions | None = None
    # The characters that enclose code where each file starts.
    code_marks: list[str] = field(default_factory=lambda: [""])
    # The members' bytes, once loaded, since a worker may be on another machine.
    contents: Sequence[bytes] = ()

    def load(self) -> "Project":
        if self.error:
            raise self.error
        for problem in self.problems:
            warnings.warn(problem, stacklevel=2)
        return replace(self, contents=[_read(member) for member in self.members])

    @property
    def digest(self) -> bytes:
        """Of what the document depends on outside its main file. Empty if there is nothing."""
        if not self.members and not self.shared:
            return b""
        digest = hashlib.sha256(self.shared.digest if self.shared else b"")
        for member, data in zip(self.members, self.contents, strict=True):
            digest.update(f"{member.source!a}{len(data)}:".encode())
            digest.update(data)
        return digest.digest()


def _read(member: Member) -> bytes:
    try:
        with open(member.path, "rb") as stream:
            return read_limited(stream, member.source)
    except OSError as error:
        raise InputError(member.source, describe_os_error(error)) from None


def group_projects(
    sources: Sequence[Source | InputError], folders: Iterable[str]
) -> list[Source | InputError]:
    """Give each LaTeX file its project, and drop the files that another one includes.

    A project reaches as far as its main file's folder, or the one of `folders` that holds it.
    """
    mains = {
        each: os.path.realpath(each.path)
        for each in sources
        if isinstance(each, Source)
        and each.format == "latex"
        and each.path
        and os.path.isfile(each.path)
    }
    if not mains:
        return list(sources)
    files = _Files(next(iter(mains)).encoding)
    bounds = {Path(os.path.realpath(folder)) for folder in folders}
    walks: dict[Source, _Walk] = {}
    included: set[str] = set()
    # Whole documents go first, so that of two files that include each other they are the main one.
    for main in sorted(mains, key=lambda each: not _is_whole(files.survey(mains[each]))):
        if mains[main] not in included:
            walks[main] = _Walk(main, bounds, files)
            # Only its includes tell which of the main file's own commands are shown as code.
            if code_marks := "".join(sorted(walks[main].loaded_code_marks)):
                walks[main] = _Walk(main, bounds, files, code_marks)
            included.update(member.path for member in walks[main].project.members)
    walks = {main: walk for main, walk in walks.items() if mains[main] not in included}
    # Read without its main file, a chapter may seem to include what it only shows as code.
    included = {member.path for walk in walks.values() for member in walk.project.members}
    _share_definitions(list(walks.values()))
    return [
        replace(each, project=walks[each].project) if each in walks else each
        for each in sources
        if each in walks or not _is_among(each, included)
    ]


def _is_among(source: Source | InputError, paths: set[str]) -> bool:
    path = source.path if isinstance(source, Source) else None
    return path is not None and os.path.realpath(path) in paths


def _is_whole(survey: Survey) -> bool:
    return survey.document_class not in (None, "subfiles")


def _share_definitions(walks: list["_Walk"]) -> None:
    """Chapters that are named without their main file still see one another's definitions."""
    if len(walks) < 2:
        return
    shared = SharedDefinitions()
    for walk in walks:
        if not walk.is_whole:
            shared.update(walk.definitions)
    for walk in walks if shared.macros or shared.entries else ():
        if not walk.is_whole or walk.project.problems:
            walk.project.shared = shared


class _Files:
    """Surveys each file once."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._surveys: dict[tuple[str, str], Survey] = {}

    def survey(self, path: str, code_marks: str = "") -> Survey:
        if (path, code_marks) not in self._surveys:
            self._surveys[path, code_marks] = survey_file(self.text(path), path, code_marks)
        return self._surveys[path, code_marks]

    def text(self, path: str) -> str:
        """Empty for a bad file. Faults and doubts are reported when the document is read."""
        try:
            with warnings.catch_warnings(action="ignore", category=UnicodeWarning):
                raw = read_text(path, self._encoding)
        except InputError:
            return ""
        return raw if len(raw) <= MAX_SOURCE_CHARACTERS else ""


class _Walk:
    """Follows the commands of one main file, in reading order."""

    def __init__(
        self, main: Source, bounds: set[Path], files: _Files, code_marks: str = ""
    ) -> None:
        assert main.path is not None
        self.project = Project(code_marks=[code_marks])
        # Those that a package or another included file leaves in force.
        self.loaded_code_marks: set[str] = set()
        self.definitions = Definitions()
        self.is_whole = False
        self._main = main
        self._files = files
        self._folder = Path(os.path.realpath(os.path.dirname(main.path)))
        holders = [each for each in self._folder.parents if each in bounds]
        self._bound = holders[-1] if holders else self._folder
        path = os.path.realpath(main.path)
        self._seen = {path}
        self._size = 0
        try:
            self._visit([Member(main.name, path)], 0, self._folder)
        except InputError as error:
            self.project.error = error

    def _visit(self, chain: list[Member], number: int, base: Path) -> None:
        file = chain[-1]
        check_nesting(len(chain), self._main.name)
        marks = self.project.code_marks[number]
        survey = self._files.survey(file.path, marks)
        if number:
            self.loaded_code_marks |= set(survey.code_marks) - set(marks)
        self.definitions.update(survey.definitions)
        self.is_whole |= _is_whole(survey)
        problems = []
        for include, offset in survey.includes.items():
            try:
                target = self._find(include, base, Path(file.path).parent)
            except LookupError as error:
                if include.command not in LIBRARIES or include.command.lower().startswith("gls"):
                    problems.append((offset, include, error.args[0]))
                continue
            if target is None:
                continue
            if target.path not in self._seen:
                self.project.links[number, include] = self._add(target)
                self.project.code_marks.append(survey.code_marks_at[include])
                moves = include.command in IMPORTS or include.command.startswith("subfile")
                inner_base = Path(target.path).parent if moves else base
                self._visit([*chain, target], len(self.project.members), inner_base)
            elif include.command not in LIBRARIES and any(target.path == up.path for up in chain):
                problems.append((offset, include, "includes itself"))
        self._report(file, problems)

    def _add(self, member: Member) -> int:
        self._seen.add(member.path)
        self.project.members.append(member)
        self._size += os.path.getsize(member.path)
        if len(self._seen) > MAX_FILES or self._size > MAX_FILE_BYTES:
            limit = f"{MAX_FILES:,} files or {MAX_FILE_BYTES:,} bytes"
            raise InputError(self._main.name, f"includes more than the limit of {limit}")
        return len(self.project.members)

    def _find(self, include: Include, base: Path, beside: Path) -> Member | None:
        """None for a file that need not be read. LookupError says why one cannot be."""
        name = _MACRO.sub(self._macro_body, os.path.join(include.folder, include.name))
        if _NOT_FOLLOWED.fullmatch(name):
            return None
        suffix = LIBRARIES.get(include.command, ".tex")
        names = [name] if name.endswith(suffix) else [name + suffix]
        if include.command not in LIBRARIES:
            names.append(name)
        cause = "was not found"
        for folder in dict.fromkeys([base, self._folder, beside]):
            for each in names if "\0" not in name else ():
                path = os.path.realpath(folder / each)
                if not Path(path).is_relative_to(self._bound):
                    cause = "lies outside the project's folder"
                elif os.path.isfile(path):
                    relative = os.fsencode(os.path.relpath(path, self._folder))
                    shown = relative.decode("utf-8", "backslashreplace")
                    source = os.path.join(os.path.dirname(self._main.name), shown)
                    # Spelt as the folder's other files are, unless it has to go up.
                    return Member(os.path.normpath(source) if ".." in shown else source, path)
        if include.command == "InputIfFileExists":
            return None
        raise LookupError(cause)

    def _macro_body(self, use: re.Match[str]) -> str:
        macro = self.definitions.macros.get(use[1])
        return use[0] if macro is None or macro.body is None else macro.body

    def _report(self, file: Member, problems: list[tuple[int, Include, str]]) -> None:
        raw = self._files.text(file.path) if problems else ""
        line, counted = 1, 0
        for offset, include, cause in problems:
            line += len(re.findall(LINE_END, raw[counted:offset]))
            counted = offset
            name = os.path.join(include.folder, include.name)[:200]
            self.project.problems.append(f"{file.source}: line {line}: {name} {cause}; not read")
