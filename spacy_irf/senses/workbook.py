"""The rows of an Excel workbook."""

import io
import warnings
import zipfile
from typing import Any

import openpyxl
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.utils.escape import unescape

from spacy_irf.documents.limits import check_unpacked_size
from spacy_irf.errors import InputError
from spacy_irf.files import describe_os_error, read_limited
from spacy_irf.tables import Row

# A stray cell in the last column would otherwise make a row of 16,384.
_COLUMNS = 64


def read_sheets(path: str) -> dict[str, list[Row]]:
    """By name, the visible sheets that hold text, without their empty rows and columns."""
    try:
        with open(path, "rb") as stream:
            data = io.BytesIO(read_limited(stream, path))
    except OSError as error:
        raise InputError(path, describe_os_error(error)) from None
    try:
        check_unpacked_size(sum(each.file_size for each in zipfile.ZipFile(data).infolist()), path)
        # It warns of styles and extensions that it does not know.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(data, read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: rows for sheet in visible if (rows := _rows(sheet))}
    except InputError:
        raise
    except Exception as error:
        # A damaged workbook fails in whichever library reads the damaged part.
        cause = "damaged, encrypted, or not an Excel workbook; save it as a plain .xlsx"
        raise InputError(path, cause) from error


def _text(value: object) -> str:
    """A formula that failed (#N/A) has none. Excel stores a carriage return as _x000D_."""
    return "" if value in ERROR_CODES else unescape(str(value))


def _rows(sheet: Any) -> list[Row]:
    # Some programs state a wrong size.
    sheet.reset_dimensions()
    filled = {}
    for number, values in enumerate(sheet.iter_rows(max_col=_COLUMNS, values_only=True), 1):
        texts = ((column, _text(each)) for column, each in enumerate(values) if each is not None)
        if any(values) and (cells := {column: text for column, text in texts if text.strip()}):
            filled[number] = cells
    columns = sorted({column for cells in filled.values() for column in cells})
    return [Row(line, [cells.get(each, "") for each in columns]) for line, cells in filled.items()]
