"""The error raised for bad input."""

from json import JSONDecodeError
from os import PathLike


class InputError(ValueError):
    """A file or record that cannot be used. Reads as `source: place: cause`."""

    def __init__(self, source: str | PathLike[str], cause: str, place: str | None = None) -> None:
        super().__init__(str(source), cause, place)
        self.source = str(source)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.cause) if part)


def describe_json_error(error: JSONDecodeError) -> str:
    """With the column, since a whole record or corpus is often written on one line."""
    return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
