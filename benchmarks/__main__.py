"""`python -m benchmarks [SECTION...]`: measure, and rewrite the tables of docs/benchmarks.md."""

import argparse
import warnings
from pathlib import Path

import torch

from benchmarks import (
    accuracy,
    commands,
    findings,
    finetuning,
    listed,
    own_corpus,
    resolving,
    speed,
    undefined,
)
from benchmarks.page import replace_section
from spacy_irf import InputError

_SECTIONS = {
    "pairs": accuracy.pairs_table,
    "cases": accuracy.cases_table,
    "listed": listed.listed_table,
    "meanings": resolving.meanings_table,
    "coverage": resolving.coverage_plot,
    "own-corpus": own_corpus.own_corpus_table,
    "marked": listed.marked_table,
    "undefined": undefined.undefined_table,
    "findings": findings.findings_table,
    "sdu22": accuracy.sdu22_table,
    "thresholds": accuracy.thresholds_table,
    "finetuning": finetuning.finetuning_table,
    "speed": speed.speed_table,
    "extract": commands.extract_table,
    "query": commands.query_table,
    "stress": speed.stress_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(_SECTIONS)} (default: all)")
    names = parser.parse_args().sections or list(_SECTIONS)
    if unknown := set(names) - set(_SECTIONS):
        parser.error(f"unknown section: {', '.join(sorted(unknown))}")
    torch.set_num_threads(1)
    # scispaCy warns on every text without a definition, and we warn about scispaCy.
    warnings.simplefilter("ignore", UserWarning)
    for name in names:
        try:
            content = _SECTIONS[name]()
        except InputError as error:
            print(f"Skipping {name}: {error}")
            continue
        print(f"\n{content}\n", flush=True)
        replace_section(Path("docs/benchmarks.md"), name, content)


if __name__ == "__main__":
    main()
