"""The rules of `check`, and a project's settings for it."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.errors import InputError
from spacy_irf.files import read_text

RULES = {
    "undefined": "an acronym is never defined",
    "used-before-defined": "an acronym is used before its first definition",
    "conflicting": "an acronym is defined again, with another meaning",
    "redefined": "an acronym is defined again, with the same meaning",
    "unused": "an acronym is defined and never used",
}

_FILE_NAMES = ("spacy-irf.toml", ".spacy-irf.toml", "pyproject.toml")
_TOOL = "spacy-irf"


@dataclass(frozen=True)
class CheckSettings:
    select: tuple[str, ...] = tuple(RULES)
    ignore: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    together: bool = False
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
    known = [each.name for each in fields(CheckSettings) if each.name != "path"]
    values = {}
    for name, value in table.items():
        try:
            if name not in known:
                raise ValueError(f"unknown setting; the settings are {', '.join(known)}")
            values[name] = _parse_value(name, value, path.parent)
        except ValueError as error:
            raise InputError(path, str(error), name) from None
    return CheckSettings(**values, path=path)


def _parse_value(name: str, value: object, folder: Path) -> Any:
    if name == "together":
        if not isinstance(value, bool):
            raise ValueError("must be true or false")
        return value
    if name in ("model", "glossary"):
        if not isinstance(value, str):
            raise ValueError("must be a string")
        # Paths start at the settings file. A model may also be a name.
        is_path = name == "glossary" or (
            value not in BUNDLED_NAMES and (folder / value / "config.cfg").exists()
        )
        return str(folder / value) if is_path else value
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise ValueError("must be a list of strings")
    return tuple(value) if name == "allow" else known_rules(value)


def known_rules(codes: list[str]) -> tuple[str, ...]:
    for code in codes:
        if code not in RULES:
            raise ValueError(f"unknown rule {code!r}; the rules are {', '.join(RULES)}")
    return tuple(codes)
