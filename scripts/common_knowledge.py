"""Our model-written list of the acronyms that educated readers know, in assets/inventory."""

from pathlib import Path
from typing import NamedTuple

_FOLDER = Path("assets/inventory")


class KnownSense(NamedTuple):
    short: str
    long: str
    language: str
    field: str
    # 1: any educated reader knows it. 2: everyone in its field does. 3: a speciality does.
    rank: int
    cues: list[str]


def common_knowledge() -> list[KnownSense]:
    paths = sorted(_FOLDER.glob("*.txt"))
    rows = (line.split("|") for path in paths for line in path.read_text("utf-8").splitlines())
    return [
        KnownSense(short, long, language, field, int(rank), cues.split())
        for short, long, language, field, rank, cues in rows
    ]


def subject_vocabulary() -> dict[str, str]:
    """The everyday words of each subject. Cue words alone are too special to tell a text's."""
    lines = (_FOLDER / "subjects.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)
