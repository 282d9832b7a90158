"""Read sources into documents, with the right reader for each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import IO, TYPE_CHECKING

from spacy_irf.documents import formats
from spacy_irf.documents.document import Document
from spacy_irf.documents.sources import Inputs, Source, find_sources
from spacy_irf.documents.tabular import RECORD_READERS, Fields
from spacy_irf.documents.unpacking import peek, unpack
from spacy_irf.errors import InputError
from spacy_irf.files import describe_os_error, read_limited

if TYPE_CHECKING:
    from spacy_irf.documents.latex.project import Project


@dataclass(frozen=True)
class UnparsedFile:
    """A file that is one document. Parsing is the slow part, so a worker may do it."""

    source: str
    format: str
    data: bytes
    encoding: str | None = None
    project: "Project | None" = None


# An error takes the place of the file or record that caused it.
Item = Document | UnparsedFile | InputError


def read_documents(
    inputs: Inputs,
    *,
    text_field: str = "text",
    id_field: str = "id",
    input_format: str | None = None,
    encoding: str | None = None,
    on_error: Callable[[InputError], None] | None = None,
) -> Iterator[Document]:
    """Stream the documents in files, folders and standard input ("-").

    A bad file or record raises InputError. With `on_error` it goes there, and reading goes on.
    """
    items = read_items(find_sources(inputs, input_format, encoding), Fields(text_field, id_field))
    for result in map(parse_item, items):
        if isinstance(result, Document):
            yield result
        elif on_error is None:
            raise result
        else:
            on_error(result)


def read_items(sources: Iterable[Source | InputError], fields: Fields) -> Iterator[Item]:
    for source in sources:
        if isinstance(source, InputError):
            yield source
            continue
        try:
            with source.open() as stream:
                yield from _read_stream(stream, source, fields)
        except InputError as error:
            yield error
        except OSError as error:
            yield InputError(source.name, describe_os_error(error))


def parse_item(item: Item) -> Document | InputError:
    if not isinstance(item, UnparsedFile):
        return item
    # Each format has a module of its name, imported late since it brings a parser with it.
    reader = import_module(f"spacy_irf.documents.{item.format}")
    try:
        if item.project:
            return reader.parse(item.data, item.source, item.encoding, item.project)
        if item.format in formats.SIGNATURES.values():
            return reader.parse(item.data, item.source)
        return reader.parse(item.data, item.source, item.encoding)
    except InputError as error:
        return error


def _read_stream(stream: IO[bytes], source: Source, fields: Fields) -> Iterator[Item]:
    if source.as_first_release:
        (head, stream), unpacker = peek(stream), None
        input_format = source.format or formats.first_format_by_content(head)
    else:
        head, stream, unpacker = unpack(stream, source.name)
        input_format = source.format or formats.format_by_content(head, source.name)
    is_article_set = input_format == "jats" and formats.xml_root(head) == "pmc-articleset"
    if input_format in ("pubmed", "bioc") or is_article_set:
        read_records = import_module(f"spacy_irf.documents.{input_format}").read_records
    elif input_format in RECORD_READERS:
        read_records = RECORD_READERS[input_format]
    else:
        data = read_limited(stream, source.name)
        project = source.project and source.project.load()
        yield UnparsedFile(source.name, input_format, data, source.encoding, project)
        return
    # Parquet starts at its end, so it is unpacked whole.
    if unpacker and input_format != "parquet":
        unpacker.is_limited = False
    is_empty = True
    for item in read_records(stream, source.name, fields, source.encoding):
        is_empty = False
        yield item
    if is_empty:
        raise InputError(source.name, "holds no records")
