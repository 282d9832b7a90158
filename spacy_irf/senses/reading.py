"""Read a user's glossary from a mapping, a CSV file or a JSON file."""

import io
import json
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from os import PathLike, fspath
from typing import Any

from spacy_irf.documents.limits import check_source_length
from spacy_irf.errors import InputError
from spacy_irf.files import read_text
from spacy_irf.senses.columns import find_columns, is_long_first, names_acronyms
from spacy_irf.tables import Row, column_key, read_table, unprotect_cell

GLOSSARY_VERSION = 1

_ROWS_TO_JUDGE = 200

# The short form, the long form, and where they stand in the source.
_Entry = tuple[object, object, str]


def read_glossary(source: Mapping[str, str] | str | PathLike[str]) -> dict[str, str]:
    """Long forms by acronym. Of several senses of one acronym, the first listed wins."""
    if isinstance(source, Mapping):
        name, entries = "glossary", _mapping_entries(source)
    elif not isinstance(source, str | PathLike):
        raise InputError("glossary", f"give a mapping or a file, not {type(source).__name__}")
    else:
        name = fspath(source)
        text = read_text(name)
        check_source_length(len(text), name)
        if not text.strip():
            raise InputError(name, "the file is empty")
        is_json = name.lower().endswith(".json") or text.lstrip().startswith("{")
        entries = _json_entries(text, name) if is_json else _csv_entries(text, name)
    glossary: dict[str, str] = {}
    for short, long, place in entries:
        glossary.setdefault(
            _clean(short, "acronym", name, place), _clean(long, "long form", name, place)
        )
    return glossary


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


def _mapping_entries(mapping: Mapping[Any, Any]) -> Iterator[_Entry]:
    for short, long in mapping.items():
        yield short, long, f"entry {short!r}"


def _json_entries(text: str, source: str) -> Iterator[_Entry]:
    try:
        # The first of two equal keys wins, and the order is kept.
        content = json.loads(text, object_pairs_hook=lambda pairs: dict(pairs) | dict(pairs[::-1]))
    except json.JSONDecodeError as error:
        raise InputError(source, f"not valid JSON: {error.msg}", f"line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise InputError(source, "the JSON is nested too deeply or holds a huge number") from None
    if isinstance(content, dict):
        # A string here is the long form of an acronym "version", unless there are entries too.
        version = content.get("version", GLOSSARY_VERSION)
        has_entries = isinstance(content.get("entries"), list)
        if version != GLOSSARY_VERSION and (has_entries or not isinstance(version, str)):
            cause = f"glossary version {version!r} is not the supported {GLOSSARY_VERSION}"
            raise InputError(source, f"{cause}; upgrade spacy-irf to read a newer one")
        content = content["entries"] if has_entries else content
    if isinstance(content, dict):
        yield from _mapping_entries(content)
    elif isinstance(content, list):
        for number, entry in enumerate(content, 1):
            if not isinstance(entry, dict):
                raise InputError(source, 'expected {"short": ..., "long": ...}', f"entry {number}")
            columns = find_columns([column_key(key) for key in entry])
            if columns is None:
                raise InputError(source, 'the "short" or the "long" is missing', f"entry {number}")
            values = list(entry.values())
            yield values[columns[0]], values[columns[1]], f"entry {number}"
    else:
        raise InputError(source, "expected an object that maps acronyms to long forms")


def _csv_entries(text: str, source: str) -> Iterator[_Entry]:
    lines = io.StringIO(text, newline="")
    header, rows = read_table(lines, source, lambda keys: find_columns(keys) is not None)
    columns = find_columns(header or [])
    if columns is None:
        top = list(islice(rows, _ROWS_TO_JUDGE))
        table = [row.cells for row in top if isinstance(row, Row)]
        columns = (1, 0) if is_long_first(table) else (0, 1)
        # A header of which only the acronyms' name is known.
        is_header = (
            bool(table)
            and isinstance(top[0], Row)
            and len(table[0]) == 2
            and names_acronyms(column_key(table[0][columns[0]]))
        )
        rows = chain(top[1:] if is_header else top, rows)
    short, long = columns
    width = len(header) if header else 2
    for row in rows:
        if isinstance(row, InputError):
            raise row
        place = f"line {row.line}"
        cells = [unprotect_cell(cell) for cell in row.cells] + [""] * width
        if any(cell.strip() for cell in cells[width:]):
            advice = "" if header else ", or add a header that names `short` and `long`"
            cause = f"more than {width} columns; quote cells that hold the delimiter{advice}"
            raise InputError(source, cause, place)
        yield cells[short], cells[long], place
