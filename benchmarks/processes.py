"""Running this checkout, or an earlier release, in another process."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_irf import InputError

PROBE = str(Path(__file__).with_name("probe.py"))
RELEASE_VARIABLE = "IRF_RELEASE_PYTHON"


def release_python() -> str | None:
    python = os.environ.get(RELEASE_VARIABLE)
    if not python:
        print(f"Skipping the release: {RELEASE_VARIABLE} names no interpreter that has it")
    elif not shutil.which(python):
        raise InputError(python, f"{RELEASE_VARIABLE} names it, but it is not a program")
    return python or None


def run(python: str, *arguments: str) -> bytes:
    """The output of a one-thread process. -P keeps this checkout off a release's import path."""
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run([python, "-P", *arguments], capture_output=True, env=environment)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(python, f"ended with status {done.returncode}: {last_words}")
    return done.stdout


@contextmanager
def corpus_file(texts: Iterable[str]) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "corpus.jsonl")
        lines = (json.dumps({"id": number, "text": text}) for number, text in enumerate(texts))
        path.write_text("\n".join(lines) + "\n")
        yield str(path)
