"""The decoded files of one LaTeX document, laid end to end, with what they define."""

from itertools import accumulate

from spacy_irf.charsets import decode
from spacy_irf.documents.document import IncludedFile
from spacy_irf.documents.latex.definitions import Definitions
from spacy_irf.documents.latex.project import Project
from spacy_irf.documents.latex.scanner import Scanner
from spacy_irf.documents.latex.survey import LIBRARIES, Include, survey_file
from spacy_irf.documents.limits import check_source_length
from spacy_irf.records import Extent


class ProjectFiles:
    def __init__(self, project: Project, source: str, raw: str, encoding: str | None) -> None:
        self.shared = project.shared or Definitions()
        self.sources = [source, *(member.source for member in project.members)]
        self.raws = [raw]
        length = len(raw)
        for name, data in zip(self.sources[1:], project.contents, strict=True):
            self.raws.append(decode(data, name, encoding))
            length += len(self.raws[-1])
            check_source_length(length, source)
        # With a character between them, the end of one file is not the start of the next.
        self.raw = "\n".join(self.raws)
        self._starts = list(accumulate((len(each) + 1 for each in self.raws), initial=0))
        self._code_marks = project.code_marks
        self._surveys = list(map(survey_file, self.raws, self.sources, self._code_marks))
        self._has_gaps = bool(project.problems)
        self._unread = dict(project.links)
        self._commands: dict[int, Extent] = {}
        self._included = [
            target
            for (_, include), target in self._unread.items()
            if include.command not in LIBRARIES
        ]
        self.own = Definitions()
        # A file's definitions override those of the packages and files that it loads.
        for survey in reversed(self._surveys):
            self.own.update(survey.definitions)

    @property
    def knows_all_keys(self) -> bool:
        """A chapter on its own, or a project that lacks a file, has its entries elsewhere."""
        if self.own.has_unseen_entries or self.shared.has_unseen_entries or self._has_gaps:
            return False
        classes = {survey.document_class for survey in self._surveys} - {None, "subfiles"}
        return bool(classes or self.own.entries or self.shared.entries)

    def scanner(self, number: int) -> Scanner:
        start, following = self._starts[number : number + 2]
        scanner = Scanner(self.raw, self.sources[number], start, following - 1)
        scanner.use_code_marks(self._code_marks[number])
        return scanner

    def starts_with_preamble(self, number: int) -> bool:
        survey = self._surveys[number]
        has_class = survey.document_class is not None
        if number:
            return has_class and survey.has_body
        # A main file may leave either command to a file that it includes.
        return (has_class and any(each.has_body for each in self._surveys)) or (
            survey.has_body and any(each.document_class for each in self._surveys)
        )

    def follow(self, number: int, include: Include, command: Extent) -> int | None:
        """The file whose prose this command of file `number` brings in, the first time."""
        target = self._unread.pop((number, include), None)
        if target is None or include.command in LIBRARIES:
            return None
        self._commands[target] = self._commands.get(number, command)
        return target

    def included(self) -> list[IncludedFile]:
        return [
            IncludedFile(
                self.sources[number],
                self.raws[number],
                self._starts[number],
                self._commands.get(number, (0, 0)),
            )
            for number in sorted(self._included)
        ]
