"""The word lists and cue phrases in assets/wording."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path("assets/wording")


@dataclass(frozen=True)
class Language:
    code: str
    articles: frozenset[str]
    connectors: frozenset[str]
    conjunctions: list[str]
    cues: list[str]
    meanings: list[str]
    tails: list[str]
    asides: list[str]
    respectively: list[str]
    lists: list[str]
    before: list[str]
    after: list[str]
    prose: list[str]
    pairs: list[tuple[str, str]]
    foreign: list[tuple[str, str]]


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


def _pair(entry: str) -> tuple[str, str]:
    short, long = entry.split("=")
    return short, long


@cache
def east_asian(code: str) -> dict[str, list[str]]:
    return {name: entries.split() for name, entries in _read("east_asian")[code].items()}


@cache
def languages() -> dict[str, Language]:
    tables = {code: dict(table) for code, table in _read("languages").items()}
    pairs, foreign = _read("pairs"), _read("foreign")
    return {
        code: Language(
            code=code,
            articles=frozenset(table.pop("articles").split()),
            connectors=frozenset(table.pop("connectors").split()),
            conjunctions=[table.pop("and"), *table.pop("joiners", [])],
            prose=table.pop("prose").strip().splitlines(),
            pairs=list(pairs.get(code, {}).items()),
            foreign=[_pair(entry) for entry in re.split(r"; |\n", foreign[code].strip())],
            **table,
        )
        for code, table in tables.items()
    }


@cache
def words(name: str) -> list[str]:
    entry = _read("words")[name]
    return entry.split() if isinstance(entry, str) else entry


@cache
def formulae() -> list[str]:
    salts = {cation + anion for cation in words("cations") for anion in words("anions")}
    return sorted(salts.union(words("formulae")).difference(words("not_formulae")))
