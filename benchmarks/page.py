"""Markdown tables, and their places in a docs page."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write, read_text


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def speed_ratio(ratio: float) -> str:
    """One rate over another, in words that cannot be read the wrong way round."""
    shown = round(ratio, 2)
    verdict = "faster" if shown > 1 else "slower" if shown < 1 else "level"
    return f"{shown:.2f} ×, {verdict}"


def replace_section(page: Path, name: str, content: str) -> None:
    """Replace what stands between `<!-- NAME -->` and `<!-- /NAME -->`."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = read_text(page).partition(opening)
    _, closed, after = rest.partition(closing)
    if not closed:
        raise InputError(page, f"has no {opening} followed by {closing}")
    with atomic_write(page) as stream:
        stream.write(f"{before}{opening}\n{content}\n{closing}{after}")
