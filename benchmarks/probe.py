"""What is measured in a process of its own: `python -P probe.py TASK [ARGUMENT...]` prints JSON.

A release's interpreter runs this too, so it imports late and uses only the public interface.
"""

import importlib
import json
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

_QUERY = "Does magnetic resonance imaging (MRI) show more than a CT scan?"
_CALLS, _REPEATS = 300, 3


def _texts(corpus: str) -> list[str]:
    return [json.loads(line)["text"] for line in Path(corpus).read_bytes().splitlines()]


def _pipeline() -> Any:
    nlp = importlib.import_module("spacy").blank("en")
    nlp.max_length = sys.maxsize
    nlp.add_pipe("irf_acronyms")
    return nlp


def mentions(corpus: str) -> list[list[tuple]]:
    return [
        [(a.short, a.long, a.is_definition, a.start_char, a.end_char) for a in doc._.acronyms]
        for doc in _pipeline().pipe(_texts(corpus), batch_size=16)
    ]


def ab3p_reader() -> Callable[[str], list[tuple[str, str]]]:
    ab3p = importlib.import_module("pyab3p").Ab3p()
    return lambda text: [
        (found.short_form, found.long_form)
        for line in text.splitlines()
        for found in ab3p.get_abbrs(line)
    ]


def ab3p(corpus: str) -> list[list[tuple[str, str]]]:
    return list(map(ab3p_reader(), _texts(corpus)))


def query(interface: str) -> float:
    """Seconds for one short text, once warm."""
    builders: dict[str, Callable[[], Callable[[str], object]]] = {
        "finder": lambda: importlib.import_module("spacy_irf").Finder().find,
        "nlp": _pipeline,
        "ab3p": ab3p_reader,
    }
    read = builders[interface]()
    read(_QUERY)
    timer = timeit.Timer(lambda: read(_QUERY), timer=time.process_time)
    return min(timer.repeat(_REPEATS, _CALLS)) / _CALLS


if __name__ == "__main__":
    tasks: dict[str, Callable[..., object]] = {"mentions": mentions, "ab3p": ab3p, "query": query}
    print(json.dumps(tasks[sys.argv[1]](*sys.argv[2:])))
