"""Files of many documents: JSONL, CSV and Parquet. They are streamed."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from spacy_irf.charsets import MAX_SOURCE_CHARACTERS, check_decoded, stream_lines
from spacy_irf.documents.document import Document
from spacy_irf.documents.extras import import_extra
from spacy_irf.documents.limits import check_length
from spacy_irf.errors import InputError, describe_json_error
from spacy_irf.files import read_limited
from spacy_irf.tables import column_key, read_table

_SURROGATE = re.compile("[\ud800-\udfff]")
_PARQUET_BATCH_ROWS = 256
_PARQUET_BATCH_BYTES = 20_000_000

Records = Iterator[Document | InputError]


class Fields(NamedTuple):
    text: str = "text"
    id: str = "id"


class JsonValue(NamedTuple):
    content: Any
    number: int
    place: str


def _read_jsonl(stream: IO[bytes], source: str, fields: Fields, encoding: str | None) -> Records:
    for value in json_values(stream_lines(stream, source, encoding), source):
        yield value if isinstance(value, InputError) else _from_json(value, source, fields)


def json_values(all_lines: Iterable[str], source: str) -> Iterator[JsonValue | InputError]:
    """The lines of JSONL, the items of an array, or one indented object."""
    lines = (pair for pair in enumerate(all_lines, 1) if not pair[1].isspace())
    top = list(islice(lines, 2))
    if _is_one_json_value([line.strip() for _, line in top]):
        yield from _read_json(chain(top, lines), source)
        return
    for number, line in chain(top, lines):
        try:
            check_decoded(line, source, f"line {number}")
            # Files joined with `cat` keep their byte order marks.
            record = load_json(line.lstrip("\ufeff").rstrip(), source, number)
        except InputError as error:
            yield error
        else:
            yield JsonValue(record, number, f"line {number}")


def _is_one_json_value(top: list[str]) -> bool:
    """Whether the first lines start an array or an indented object, and not JSONL."""
    if len(top) == 1:
        return top[0].startswith("[")
    if top and top[0].startswith("["):
        return top[0] == "[" or top[0].endswith((",", "{")) or top[1].startswith(",")
    return bool(top) and top[0] == "{" and top[1].startswith('"')


def _read_json(lines: Iterable[tuple[int, str]], source: str) -> Iterator[JsonValue]:
    content = io.StringIO()
    previous = 0
    for number, line in lines:
        check_decoded(line, source, f"line {number}")
        content.write("\n" * (number - previous - 1) + line)
        previous = number
        if content.tell() > MAX_SOURCE_CHARACTERS:
            cause = f"JSON over the limit of {MAX_SOURCE_CHARACTERS:,} characters; save it as JSONL"
            raise InputError(source, cause)
    value = load_json(content.getvalue(), source, 1)
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield JsonValue(record, number, f"record {number}")


def load_json(content: str, source: str, first_line: int) -> Any:
    try:
        return json.loads(content, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}"
        cause = describe_json_error(error)
        raise InputError(source, cause, place) from None
    except RecursionError:
        raise InputError(source, "the JSON is nested too deeply", f"line {first_line}") from None
    except ValueError:
        raise InputError(source, "a number is too long", f"line {first_line}") from None


def _from_json(value: JsonValue, source: str, fields: Fields) -> Document | InputError:
    record, number, place = value
    if not isinstance(record, dict):
        return InputError(source, "the record is not a JSON object", place)
    text_key, id_key = (_find_field(record, name) for name in fields)
    if text_key is None:
        return InputError(source, _no_text_field(fields, record), place)
    return record_document(record[text_key], record.get(id_key), source, "jsonl", number, place)


def _read_csv(stream: IO[bytes], source: str, fields: Fields, encoding: str | None) -> Records:
    text_key, id_key = map(column_key, fields)
    lines = stream_lines(stream, source, encoding)
    header, rows = read_table(lines, source, lambda keys: text_key in keys)
    if header is None:
        first = next(rows, None)
        if first is None:
            return
        names = [] if isinstance(first, InputError) else first.cells
        check_decoded("".join(names), source, "the header")
        raise InputError(source, _no_text_field(fields, names))
    text_column = header.index(text_key)
    for row in rows:
        if isinstance(row, InputError):
            yield row
            continue
        place = f"line {row.line}"
        try:
            check_decoded("".join(row.cells), source, place)
        except InputError as error:
            yield error
            continue
        if any(cell.strip() for cell in row.cells[len(header) :]):
            yield InputError(source, "more cells than the header has; quote the text", place)
        elif len(row.cells) <= text_column:
            yield InputError(source, f"the row ends before the {fields.text!r} column", place)
        else:
            record_id = dict(zip(header, row.cells, strict=False)).get(id_key, "").strip()
            yield record_document(row.cells[text_column], record_id, source, "csv", row.line, place)


def _read_parquet(stream: IO[bytes], source: str, fields: Fields, encoding: str | None) -> Records:
    parquet = import_extra("pyarrow.parquet", "parquet", source)
    arrow = import_extra("pyarrow", "parquet", source)
    if not stream.seekable():
        stream = io.BytesIO(read_limited(stream, source))
    number = 0
    try:
        # Buffered, or a row group is read whole however large it is.
        file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        text_key, id_key = (_find_field(file.schema_arrow.names, name) for name in fields)
        if text_key is None:
            raise InputError(source, _no_text_field(fields, file.schema_arrow.names))
        columns = list({text_key, id_key or text_key})
        for batch in file.iter_batches(
            _batch_rows(file.metadata), columns=columns, use_threads=False
        ):
            for record in batch.to_pylist():
                number += 1
                text, record_id = record[text_key], record.get(id_key)
                yield record_document(text, record_id, source, "parquet", number, f"row {number}")
    except (arrow.ArrowException, OSError, UnicodeDecodeError):
        place = f"after row {number}" if number else None
        raise InputError(source, "damaged, encrypted or not a Parquet file", place) from None


def _batch_rows(metadata: Any) -> int:
    """Fewer rows at a time where each is a book."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    row_bytes = max((each.total_byte_size // (each.num_rows or 1) for each in groups), default=0)
    return min(_PARQUET_BATCH_ROWS, _PARQUET_BATCH_BYTES // (row_bytes + 1) + 1)


def _find_field(names: Iterable[str], wanted: str) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if column_key(name) == column_key(wanted)), None)


def _no_text_field(fields: Fields, names: Iterable[str]) -> str:
    found = ", ".join(repr(name[:30]) for name in islice(names, 8)) or "none"
    return f"no {fields.text!r} field (found {found}); name it with --text-field"


def record_document(
    text: object, record_id: object, source: str, input_format: str, number: int, place: str
) -> Document | InputError:
    if not isinstance(text, str):
        found = "null" if text is None else type(text).__name__
        return InputError(source, f"the text is {found}, not a string", place)
    try:
        check_length(len(text), source, place)
    except InputError as error:
        return error
    name = f"{source}:{number}" if record_id is None or record_id == "" else str(record_id)
    # JSON can escape half of a surrogate pair, which nothing downstream can encode.
    name, text = (_SURROGATE.sub("\ufffd", each) for each in (name, text))
    return Document(name, text, source, input_format, _record_line=number)


RECORD_READERS: dict[str, Callable[[IO[bytes], str, Fields, str | None], Records]] = {
    "jsonl": _read_jsonl,
    "csv": _read_csv,
    "parquet": _read_parquet,
}
