"""The word lists and cue phrases in assets/wording."""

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


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


@cache
def languages() -> dict[str, Language]:
    tables, pairs = _read("languages"), _read("pairs")
    return {
        code: Language(
            code=code,
            articles=frozenset(table.pop("articles").split()),
            connectors=frozenset(table.pop("connectors").split()),
            conjunctions=[table.pop("and"), *table.pop("joiners", [])],
            prose=table.pop("prose").strip().splitlines(),
            pairs=list(pairs.get(code, {}).items()),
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
