"""Read a user's glossary from a mapping, or from a CSV, JSON or Excel file."""

import io
import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike, fspath
from typing import Any

from spacy_irf.documents.limits import check_source_length
from spacy_irf.errors import InputError
from spacy_irf.files import read_text
from spacy_irf.senses.columns import find_columns, is_long_first, names_acronyms
from spacy_irf.senses.long_forms import sense_key
from spacy_irf.senses.sense import Sense
from spacy_irf.tables import Row, column_key, read_table, unprotect_cell

GLOSSARY_VERSION = 2

# A mapping's value is a long form, or a list of them.
GlossarySource = Mapping[str, str | Sequence[Any]] | str | PathLike[str]
Glossary = dict[str, list[Sense]]

_VERSIONS = (1, GLOSSARY_VERSION)
_ROWS_TO_JUDGE = 200
_MAX_COUNT = 10**12

# The short form, the long form, where they stand in the source, and the fields with its evidence.
_Entry = tuple[object, object, str, Mapping[str, Any]]


def read_glossary(source: GlossarySource) -> Glossary:
    """The senses of each acronym, in the order listed."""
    if isinstance(source, Mapping):
        name, entries = "glossary", _mapping_entries(source.items())
    elif isinstance(source, str | PathLike):
        name = fspath(source)
        entries = _file_entries(name)
    else:
        raise InputError("glossary", f"give a mapping or a file, not {type(source).__name__}")
    glossary: Glossary = {}
    for short, long, place, fields in entries:
        forms = _clean(short, "acronym", name, place), _clean(long, "long form", name, place)
        glossary.setdefault(forms[0], []).append(Sense(*forms, *_evidence(fields, name, place)))
    return {short: distinct_senses(senses) for short, senses in glossary.items()}


def distinct_senses(senses: list[Sense]) -> list[Sense]:
    """Without later spellings of one sense, which would split its probability."""
    if len(senses) == 1:
        return senses
    by_key: dict[str, Sense] = {}
    for sense in senses:
        by_key.setdefault(sense_key(sense.long), sense)
    return list(by_key.values())


def as_mapping(glossary: Glossary) -> dict[str, Any]:
    """Plain data that `read_glossary` reads back whole."""

    def stored(sense: Sense) -> object:
        evidence = {"defined_in": sense.documents, "context": dict(sense.context)}
        return {"long": sense.long, **evidence} if any(evidence.values()) else sense.long

    lists = {short: list(map(stored, senses)) for short, senses in glossary.items()}
    return {
        short: each[0] if len(each) == 1 and isinstance(each[0], str) else each
        for short, each in lists.items()
    }


def _file_entries(path: str) -> Iterator[_Entry]:
    if path.lower().endswith((".xlsx", ".xlsm")):
        return _workbook_entries(path)
    text = read_text(path)
    check_source_length(len(text), path)
    if not text.strip():
        raise InputError(path, "the file is empty")
    if path.lower().endswith(".json") or text.lstrip().startswith("{"):
        return _json_entries(text, path)
    return _table_entries(*read_table(io.StringIO(text, newline=""), path, _is_header), path)


def _evidence(fields: Mapping[str, Any], source: str, place: str) -> tuple[int, dict[str, int]]:
    def is_count(value: object) -> bool:
        return isinstance(value, int) and 0 <= value <= _MAX_COUNT

    documents, context = fields.get("defined_in") or 0, fields.get("context") or {}
    if not is_count(documents):
        raise InputError(source, '"defined_in" must be a number of documents', place)
    if not (isinstance(context, Mapping) and all(map(is_count, context.values()))):
        raise InputError(source, '"context" must give each word a number of documents', place)
    return documents, dict(context)


def _clean(value: object, role: str, source: str, place: str) -> str:
    if value is not None and not isinstance(value, str):
        raise InputError(source, f"the {role} must be text, not {type(value).__name__}", place)
    # Fixed-width exports pad with NUL.
    value = " ".join((value or "").replace("\0", " ").split())
    if not value:
        raise InputError(source, f"the {role} is missing", place)
    if any(unicodedata.category(character) == "Cs" for character in value):
        raise InputError(source, f"the {role} is not valid Unicode", place)
    return unicodedata.normalize("NFC", value)


def _mapping_entries(pairs: Iterable[tuple[Any, Any]]) -> Iterator[_Entry]:
    for short, value in pairs:
        place = f"entry {short!r}"
        if not isinstance(value, list | tuple):
            yield short, value, place, {}
            continue
        for sense in value or [None]:
            if isinstance(sense, Mapping):
                yield short, sense.get("long"), place, sense
            else:
                yield short, sense, place, {}


class _Repeated(dict[str, Any]):
    """A JSON object with a key twice. Looking it up gives the first value."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(dict(pairs) | dict(pairs[::-1]))
        self.pairs = pairs


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else _Repeated(pairs)


def _json_entries(text: str, source: str) -> Iterator[_Entry]:
    try:
        content = json.loads(text, object_pairs_hook=_json_object)
    except json.JSONDecodeError as error:
        raise InputError(source, f"not valid JSON: {error.msg}", f"line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise InputError(source, "the JSON is nested too deeply or holds a huge number") from None
    has_evidence = False
    if isinstance(content, dict):
        # A string here is the long form of an acronym "version", unless there are entries too.
        version = content.get("version", 1)
        has_entries = isinstance(content.get("entries"), list)
        if version not in _VERSIONS and (has_entries or not isinstance(version, str)):
            cause = f"glossary version {version!r} is not one of the supported {_VERSIONS}"
            raise InputError(source, f"{cause}; upgrade spacy-irf to read a newer one")
        # In other files, a field named "context" is the user's own.
        has_evidence = version == GLOSSARY_VERSION
        content = content["entries"] if has_entries else content
    if isinstance(content, dict):
        yield from _mapping_entries(
            content.pairs if isinstance(content, _Repeated) else content.items()
        )
    elif isinstance(content, list):
        for number, entry in enumerate(content, 1):
            if not isinstance(entry, dict):
                raise InputError(source, 'expected {"short": ..., "long": ...}', f"entry {number}")
            columns = find_columns([column_key(key) for key in entry])
            if columns is None:
                raise InputError(source, 'the "short" or the "long" is missing', f"entry {number}")
            values = list(entry.values())
            fields = entry if has_evidence else {}
            yield values[columns[0]], values[columns[1]], f"entry {number}", fields
    else:
        raise InputError(source, "expected an object that maps acronyms to long forms")


def _is_header(keys: list[str]) -> bool:
    return find_columns(keys) is not None


def _workbook_entries(path: str) -> Iterator[_Entry]:
    """Of every sheet with a header, or else of the first sheet."""
    from spacy_irf.senses.workbook import read_sheets

    sheets = read_sheets(path)
    if not sheets:
        raise InputError(path, "the workbook is empty")
    tables: dict[str, tuple[list[str] | None, list[Row]]] = {}
    for name, rows in sheets.items():
        for number, row in enumerate(rows[:_ROWS_TO_JUDGE], 1):
            if _is_header(keys := [column_key(cell) for cell in row.cells]):
                tables[name] = keys, rows[number:]
                break
    first = next(iter(sheets))
    for name, (header, rows) in (tables or {first: (None, sheets[first])}).items():
        yield from _table_entries(header, iter(rows), path, f"sheet {name!r}, row")


def _table_entries(
    header: list[str] | None, rows: Iterator[Row | InputError], source: str, unit: str = "line"
) -> Iterator[_Entry]:
    columns = find_columns(header or [])
    top = list(islice(rows, _ROWS_TO_JUDGE))
    table = [row.cells for row in top if isinstance(row, Row)]
    if columns is None:
        columns = (1, 0) if is_long_first(table) else (0, 1)
        # A header of which only the acronyms' name is known.
        is_header = (
            bool(table)
            and isinstance(top[0], Row)
            and len(table[0]) == 2
            and names_acronyms(column_key(table[0][columns[0]]))
        )
        top = top[1:] if is_header else top
    elif header and header[columns[0]] in ("term", "terms"):
        pairs = [[cells[each] for each in columns] for cells in table if len(cells) > max(columns)]
        columns = (columns[1], columns[0]) if is_long_first(pairs) else columns
    short, long = columns
    width = len(header) if header else 2
    for row in chain(top, rows):
        if isinstance(row, InputError):
            raise row
        place = f"{unit} {row.line}"
        cells = [unprotect_cell(cell) for cell in row.cells] + [""] * width
        if any(cell.strip() for cell in cells[width:]):
            advice = "" if header else ", or add a header that names `short` and `long`"
            cause = f"more than {width} columns; quote cells that hold the delimiter{advice}"
            raise InputError(source, cause, place)
        yield cells[short], cells[long], place, {}
