"""Markdown tables, and their places in a docs page."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def replace_section(page: Path, name: str, content: str) -> None:
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    text, count = pattern.subn(lambda at: f"{at[1]}{content}\n{at[2]}", page.read_text("utf-8"))
    if count != 1:
        raise ValueError(f"{page} needs one section marked <!-- {name} -->")
    page.write_text(text, "utf-8")
