"""The rules of `check`, and a project's settings for it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.errors import InputError
from spacy_irf.files import read_text

RULES = {
    "undefined": "an acronym is never defined",
    "used-before-defined": "an acronym is used before its first definition",
    "conflicting": "an acronym is defined again, with another meaning",
    "redefined": "an acronym is defined again, with the same meaning",
    "unused": "an acronym is defined and never used",
    "missing-entry": "a LaTeX key has no acronym entry",
}

_FILE_NAMES = ("spacy-irf.toml", ".spacy-irf.toml", "pyproject.toml")
_TOOL = "spacy-irf"


@dataclass(frozen=True)
class CheckSettings:
    select: tuple[str, ...] = tuple(RULES)
    ignore: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    together: bool = False
    well_known: bool = False
    min_confidence: float = 0.0
    baseline: str | None = None
    model: str | None = None
    glossary: str | None = None
    path: Path | None = field(default=None, compare=False)


def find_settings(folder: Path) -> CheckSettings:
    """The nearest settings in or above `folder`, looking no higher than a repository's root."""
    folder = folder.resolve()
    for each in (folder, *folder.parents):
        for path in (each / name for name in _FILE_NAMES):
            # Most pyproject.toml files are not meant for us, and their faults are not ours.
            if path.is_file() and (path.name != "pyproject.toml" or _TOOL in read_text(path)):
                table = _read_table(path)
                if table is not None:
                    return _parse(table, path)
        if (each / ".git").exists():
            break
    return CheckSettings()


def read_settings(path: Path) -> CheckSettings:
    table = _read_table(path)
    if table is None:
        raise InputError(path, f"no [tool.{_TOOL}.check] table")
    return _parse(table, path)


def _read_table(path: Path) -> dict[str, Any] | None:
    """The `check` table, or None for a pyproject.toml that says nothing about us."""
    try:
        ours: Any = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(path, "not valid TOML: nested too deeply") from None
    heading = "[check]"
    if path.name == "pyproject.toml" or "tool" in ours:
        heading = f"[tool.{_TOOL}.check]"
        tools = ours.get("tool")
        ours = tools.get(_TOOL) if isinstance(tools, dict) else None
        if ours is None and path.name == "pyproject.toml":
            return None
    table = ours.get("check", {}) if isinstance(ours, dict) else None
    if not isinstance(table, dict) or set(ours) - {"check"}:
        raise InputError(path, f"all settings belong under {heading}")
    return table


def _parse(table: dict[str, Any], path: Path) -> CheckSettings:
    values = _validate(table, path)
    # Paths start at the settings file. A model may also be a name.
    for name in values.keys() & {"glossary", "baseline"}:
        values[name] = str(path.parent / values[name])
    model = values.get("model")
    if model is not None and model not in BUNDLED_NAMES:
        folder = path.parent / model
        values["model"] = str(folder) if (folder / "config.cfg").exists() else model
    return CheckSettings(**values, path=path)


def _validate(table: dict[str, Any], path: Path) -> dict[str, Any]:
    # Imported late, since it is slow to load and most runs have no settings file.
    from pydantic import AfterValidator, BaseModel, Field, StrictBool, ValidationError

    class Table(BaseModel, extra="forbid", populate_by_name=True):
        select: Annotated[tuple[str, ...], AfterValidator(known_rules)] = Field(
            (), description="a list of strings"
        )
        ignore: Annotated[tuple[str, ...], AfterValidator(known_rules)] = Field(
            (), description="a list of strings"
        )
        allow: tuple[str, ...] = Field((), description="a list of strings")
        together: StrictBool = Field(False, description="true or false")
        well_known: StrictBool = Field(False, alias="well-known", description="true or false")
        min_confidence: float = Field(
            0, alias="min-confidence", ge=0, le=1, strict=True, description="a number from 0 to 1"
        )
        baseline: str = Field("", description="a string")
        model: str = Field("", description="a string")
        glossary: str = Field("", description="a string")

    fields = {each.alias or name: each for name, each in Table.model_fields.items()}
    try:
        return Table.model_validate(table).model_dump(exclude_unset=True)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        if first["type"] == "extra_forbidden":
            cause = f"unknown setting; the settings are {', '.join(fields)}"
        elif first["type"] == "value_error":
            cause = str(first["ctx"]["error"])
        else:
            cause = f"must be {fields[key.replace('_', '-')].description}"
        raise InputError(path, cause, key) from None


def known_rules(codes: Sequence[str]) -> tuple[str, ...]:
    for code in codes:
        if code not in RULES:
            raise ValueError(f"unknown rule {code!r}; the rules are {', '.join(RULES)}")
    return tuple(codes)
