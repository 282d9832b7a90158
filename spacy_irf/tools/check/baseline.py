"""A file of the findings that a project accepts for now, so that only new ones are reported."""

import json
import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy_irf.core.letters import mention_key
from spacy_irf.errors import InputError, describe_json_error
from spacy_irf.files import atomic_write, read_text
from spacy_irf.tools.check.finding import Finding

_FORMAT, _VERSION = "spacy-irf-baseline", 1


class _Key(NamedTuple):
    """Without a position, so that it holds when lines move."""

    path: str
    rule: str
    acronym: str


class Baseline:
    def __init__(self, path: Path, *, may_be_new: bool = False) -> None:
        self._path = path
        self._folder = path.parent.resolve()
        is_new = may_be_new and not (path.exists() and path.stat().st_size)
        self._counts = Counter[_Key]() if is_new else _read(path)

    def new_findings(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        remaining = self._counts.copy()
        for finding in findings:
            key = self._key(finding)
            remaining[key] -= 1
            if remaining[key] < 0:
                yield finding

    def update(
        self, findings: Iterable[Finding], files: Iterable[str], rules: Collection[str]
    ) -> None:
        """Replace what is stored for these files and rules. The rest stays while its file does."""
        checked = set(map(self._relative, files))
        counts = Counter(map(self._key, findings))
        for key, count in self._counts.items():
            was_checked = key.path in checked and key.rule in rules
            if not was_checked and os.path.exists(self._folder / key.path):
                counts[key] = count
        # A line for each, so that changes to the file merge well.
        rows = [json.dumps({**key._asdict(), "count": counts[key]}) for key in sorted(counts)]
        with atomic_write(self._path) as stream:
            stream.write(f'{{"format": "{_FORMAT}", "version": {_VERSION}, "findings": [\n')
            stream.write(",\n".join(rows) + "\n]}\n")
        self._counts = counts

    def _key(self, finding: Finding) -> _Key:
        return _Key(self._relative(finding.path), finding.code, mention_key(finding.acronym.short))

    def _relative(self, source: str) -> str:
        """From the baseline's folder, so that it holds in any clone and any working folder."""
        if not os.path.exists(source):
            return source
        return Path(os.path.relpath(os.path.realpath(source), self._folder)).as_posix()


def _read(path: Path) -> Counter[_Key]:
    if not path.exists():
        raise InputError(path, "no such baseline; write it with check --update-baseline")
    try:
        stored = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(path, describe_json_error(error), f"line {error.lineno}") from None
    except RecursionError:
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        raise InputError(path, "not a baseline that check wrote")
    if stored.get("version") != _VERSION:
        raise InputError(path, "saved by a newer spacy-irf; upgrade spacy-irf to read it")
    if not isinstance(rows := stored.get("findings"), list):
        raise InputError(path, "must be a list", "findings")
    counts = Counter[_Key]()
    for number, row in enumerate(rows, 1):
        match row:
            case {"path": str(file), "rule": str(rule), "acronym": str(short), "count": int(count)}:
                counts[_Key(file, rule, short)] += count
            case _:
                raise InputError(path, "needs path, rule, acronym and count", f"finding {number}")
    return counts
