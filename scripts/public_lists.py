"""NASA's, the US government's and a software community's lists of acronyms."""

import csv
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import srsly

from scripts.assets import fetch, fetch_all
from spacy_irf.core.letters import letter_match
from spacy_irf.files import read_text

# The lists mix long forms with explanations.
_MAX_WORDS, _MIN_LETTER_MATCH = 12, 0.6
_REMARK = re.compile(r"\s*[(\[].*")


class ListedPair(NamedTuple):
    short: str
    long: str
    source: str


def _entries() -> Iterator[ListedPair]:
    for path in fetch_all("inventories/nasa/"):
        for each in json.loads(read_text(path)):
            yield ListedPair(each["abbreviation"], each["expansion"], "nasa")
    for path in fetch_all("inventories/foss/"):
        for each in json.loads(read_text(path)):
            yield ListedPair(
                each["Abbreviation"], each.get("Definition") or each["Meaning"], "foss"
            )
    terms = read_text(fetch("inventories/us-gov/agency_specific/GSA_acronyms.csv"))
    for short, long, *_ in csv.reader(terms.splitlines()):
        yield ListedPair(short, long, "us-gov")
    for agency in srsly.yaml_loads(read_text(fetch("inventories/us-gov/_data/systems.yml"))):
        for each in agency["acronyms"]:
            yield ListedPair(each["acronym"], each["system"], "us-gov")


def public_lists() -> list[ListedPair]:
    tidied = (
        ListedPair(short.strip(), " ".join(_REMARK.sub("", long).split()), source)
        for short, long, source in _entries()
        if isinstance(short, str) and isinstance(long, str)
    )
    return [
        each
        for each in dict.fromkeys(tidied)
        if 1 < len(each.short) <= 12
        and " " not in each.short
        and each.short[1:].lower() != each.short[1:]
        if len(each.short) < len(each.long) and each.long.count(" ") < _MAX_WORDS
        if letter_match(each.short, each.long) >= _MIN_LETTER_MATCH
    ]
