"""The record of one finished run."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks.reproduce.grid import Run
from spacy_irf.errors import InputError
from spacy_irf.files import atomic_write, read_text

FORMAT_VERSION = 1
_RESULTS = Path("benchmarks/results")


@dataclass(frozen=True)
class Result:
    system: str
    corpus: str
    seed: int
    # P, R and F1 from 0 to 1, under `macro`, `acronyms` and `long_forms`.
    dev: dict[str, dict[str, float]]
    choose: dict[str, dict[str, float]]
    dev_macro_interval: list[float]
    # None for a system that searches no neighbourhood.
    gamma: int | None
    epochs: int
    # Of training, with its checkpoints and their scoring on `choose`.
    cpu_seconds: float
    wall_seconds: float
    threads: int
    device: str


def result_path(run: Run) -> Path:
    return _RESULTS / f"{run}.json"


def write_result(result: Result) -> None:
    with atomic_write(result_path(Run(result.system, result.corpus, result.seed))) as stream:
        stream.write(json.dumps({"version": FORMAT_VERSION, **asdict(result)}, indent=1) + "\n")


def read_result(path: Path) -> Result:
    try:
        stored = json.loads(read_text(path))
        if stored.pop("version") <= FORMAT_VERSION:
            return Result(**stored)
    except (json.JSONDecodeError, AttributeError, KeyError, TypeError) as error:
        raise InputError(path, f"not a result ({error}); delete it and run it again") from None
    raise InputError(path, "written by a newer spacy-irf")


def read_results(system: str, corpus: str) -> list[Result]:
    """One for each finished seed, in order."""
    paths = (_RESULTS / system / corpus).glob("seed-*.json")
    return sorted(map(read_result, paths), key=lambda result: result.seed)
