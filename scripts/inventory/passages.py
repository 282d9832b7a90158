"""Model-written passages of general prose, which the training text lacks, with their meanings.

In assets/labels/passages.txt each is a line of text and a line of `short=long form` pairs.
"""

import re
from collections.abc import Iterator

from scripts.bundle.open_text import OpenDocument
from scripts.bundle.verdicts import FOLDER
from scripts.inventory.mining import Use


def written_uses() -> Iterator[Use]:
    passages = (FOLDER / "passages.txt").read_text("utf-8").strip().split("\n\n")
    for number, passage in enumerate(passages):
        text, pairs = passage.split("\n")
        document = OpenDocument("written", f"passage {number}", "", text)
        for pair in pairs.split("|"):
            short, long = pair.split("=")
            found = re.finditer(rf"\b{re.escape(short)}s?\b", text)
            yield Use(document, short, tuple(each.span() for each in found), long, ())
