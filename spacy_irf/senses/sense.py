"""One meaning of an acronym, with the evidence for choosing it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Sense:
    short: str
    long: str
    # How many documents define the acronym so, and for each word how many of them hold it.
    documents: int = 0
    context: Mapping[str, int] = field(default_factory=dict)
    # The rest is known only of the inventory's senses.
    language: str | None = None
    subject: str | None = None
    # 1: any educated reader knows it. 2: everyone in its field does. 3: a speciality does.
    rank: int | None = None
    # The corpora and lists that have it.
    origins: tuple[str, ...] = ()
