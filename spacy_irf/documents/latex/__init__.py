"""LaTeX: the running text of a main file and of the files that it includes. Nothing is executed."""

from dataclasses import replace

from spacy_irf.documents.document import Document
from spacy_irf.documents.latex.files import ProjectFiles
from spacy_irf.documents.latex.project import Project
from spacy_irf.documents.latex.reader import ProjectReader
from spacy_irf.documents.text import decode_source, marked_up_document


def parse(
    data: bytes, source: str, encoding: str | None = None, project: Project | None = None
) -> Document:
    """Without a loaded `project`, no other file is read."""
    project = project or Project()
    files = ProjectFiles(project, source, decode_source(data, source, encoding), encoding)
    reader = ProjectReader(files)
    reader.read()
    return replace(
        marked_up_document(reader.prose, source, "latex"),
        raw=files.raws[0],
        _included=files.included(),
        _missing_keys=reader.missing_keys if files.knows_all_keys else [],
        _sealed=reader.sealed(),
    )
