"""How many findings of `check --well-known` are useful, on manuals from Debian's packages.

`python -m benchmarks.findings` prints the sampled findings that lack a verdict, with context.
"""

import csv
import hashlib
from collections import Counter
from pathlib import Path

from benchmarks.page import table
from scripts.assets import data_folder
from spacy_irf import InputError, tools
from spacy_irf.documents import read_documents

_VERDICTS = Path(__file__).with_name("findings_verdicts.tsv")
# Each manual's format and files. Those in reStructuredText are the chapters of one work.
_MANUALS = {
    "GPSBabel": ("pdf", "doc/gpsbabel/gpsbabel.pdf.gz"),
    "Gmsh": ("html", "doc/gmsh-doc/doc/gmsh/gmsh.html"),
    "python-can": ("rst", "doc/python3-can/html/_sources/**/*.rst.txt"),
}
_GRADES = "useful", "noise", "false"
_SIZE, _CONTEXT = 96, 70
Key = tuple[str, str, str]


def _sample(manual: str) -> dict[Key, tools.Finding]:
    """Ranked by a hash, so that new weights or rules keep most of the sample."""
    input_format, pattern = _MANUALS[manual]
    folder = data_folder() / "debian" / "usr" / "share"
    if not (paths := sorted(map(str, folder.glob(pattern)))):
        raise InputError(folder / pattern, "not found; docs/benchmarks.md says how to get it")
    documents = read_documents(paths, input_format=input_format)
    results = tools.find_acronyms(tools.load_pipeline(), documents)
    findings: dict[Key, tools.Finding] = {}
    for each in tools.check_documents(results, well_known=True, together=input_format == "rst"):
        findings.setdefault((manual, each.code, each.acronym.short), each)
    ranked = sorted(findings, key=lambda key: hashlib.sha256(" ".join(key).encode()).digest())
    return {key: findings[key] for key in ranked[:_SIZE]}


def _read_verdicts() -> dict[Key, str]:
    with open(_VERDICTS, encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {(row["manual"], row["rule"], row["acronym"]): row["verdict"] for row in rows}


def findings_table() -> str:
    verdicts = _read_verdicts()
    counts = {manual: Counter(map(verdicts.get, _sample(manual))) for manual in _MANUALS}
    counts["All"] = sum(counts.values(), Counter())
    grades: list[str | None] = [*_GRADES, *([None] if counts["All"][None] else [])]
    rows = (
        [name, own.total(), *(f"{100 * own[grade] / own.total():.0f}" for grade in grades)]
        for name, own in counts.items()
    )
    return table(["Manual", "Findings", *((each or "no verdict").title() for each in grades)], rows)


def main() -> None:
    verdicts = _read_verdicts()
    for manual in _MANUALS:
        for key, finding in _sample(manual).items():
            if key not in verdicts:
                start, end = finding.acronym.start_char, finding.acronym.end_char
                context = finding.document.text[max(start - _CONTEXT, 0) : end + _CONTEXT]
                print(*key, finding.message, " ".join(context.split()), sep="\t")


if __name__ == "__main__":
    main()
