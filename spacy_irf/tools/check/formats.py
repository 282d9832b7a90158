"""Findings as lines of text, JSON, SARIF or GitHub's annotations."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from spacy_irf.escaping import for_terminal
from spacy_irf.tools.check.finding import Finding
from spacy_irf.tools.check.settings import RULES

_JSON_VERSION = 1


def _text(findings: Iterable[Finding]) -> Iterator[str]:
    return (for_terminal(str(finding)) + "\n" for finding in findings)


def _json(findings: Iterable[Finding]) -> Iterator[str]:
    rows = [
        {
            "path": each.path,
            "id": each.document.id,
            **asdict(each.position),
            "code": each.code,
            "message": each.message,
            "short": each.acronym.short,
            "long": each.acronym.long,
            "confidence": each.confidence,
            "source": each.acronym.source,
        }
        for each in findings
    ]
    yield json.dumps({"version": _JSON_VERSION, "findings": rows}, indent=2) + "\n"


def _sarif(findings: Iterable[Finding]) -> Iterator[str]:
    rules = [{"id": code, "shortDescription": {"text": text}} for code, text in RULES.items()]
    driver = {"name": "spacy-irf", "version": metadata.version("spacy-irf"), "rules": rules}
    results = list(map(_sarif_result, findings))
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    yield json.dumps({"version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _sarif_result(finding: Finding) -> dict[str, Any]:
    path = Path(finding.path)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    location: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if place := _line_and_column(finding):
        location["region"] = dict(zip(("startLine", "startColumn"), place, strict=False))
    # In a message, square brackets would make a link, and braces a placeholder.
    text = re.sub(r"[\\\[\]]", r"\\\g<0>", _placed_message(finding))
    return {
        "ruleId": finding.code,
        "level": "warning",
        "message": {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text)},
        "locations": [{"physicalLocation": location}],
        "properties": {"confidence": finding.confidence, "source": finding.acronym.source},
    }


def _github(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        file = _percent_encode(finding.path, "[%:,]")
        place = zip(("line", "col"), _line_and_column(finding), strict=False)
        fields = [("file", file), *place, ("title", f"spacy-irf {finding.code}")]
        properties = ",".join(f"{name}={value}" for name, value in fields)
        yield f"::warning {properties}::{_percent_encode(_placed_message(finding), '%')}\n"


def _percent_encode(text: str, special: str) -> str:
    return re.sub(special, lambda char: quote(char[0]), for_terminal(text))


def _line_and_column(finding: Finding) -> tuple[int, ...]:
    """As far as they are the file's own: a PDF has neither, and a record's column is its text's."""
    position = finding.position
    if position.line is None or position.page is not None:
        return ()
    if finding.document.raw is None or position.column is None:
        return (position.line,)
    return position.line, position.column


def _placed_message(finding: Finding) -> str:
    position = finding.position
    if position.page is not None:
        return f"{finding.message} (page {position.page})"
    if position.paragraph is not None:
        return f"{finding.message} (paragraph {position.paragraph})"
    return finding.message


FORMATS: dict[str, Callable[[Iterable[Finding]], Iterator[str]]] = {
    "text": _text,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
}
