"""The `inventory` step of project.yml."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from scripts.bundle import sources
from scripts.bundle.open_text import OpenDocument
from scripts.common_knowledge import common_knowledge
from scripts.inventory.background import build_background
from scripts.inventory.fitting import describe_scores, fit
from scripts.inventory.merging import Merger
from scripts.inventory.mining import Use, mine
from scripts.inventory.questions import Examiner
from scripts.public_lists import public_lists
from spacy_irf.core.bundled import BUNDLED_INVENTORY
from spacy_irf.files import atomic_write
from spacy_irf.network.threads import one_thread
from spacy_irf.senses.inventory import pack


def build(documents: Sequence[OpenDocument], uses: Sequence[Use], seed: int) -> bytes:
    random, known = Random(seed), common_knowledge()
    merger = Merger(uses, public_lists(), known, build_background(documents, known, random))
    examples = list(Examiner(merger, uses, random).examples())
    with one_thread():
        weights = fit([each for each in examples if not each.use.document.is_for_choosing], seed)
    print(
        describe_scores([each for each in examples if each.use.document.is_for_choosing], weights)
    )
    senses = [sense for key in sorted(merger.claims) for sense in merger.senses(key)]
    print(f"{len(senses):,} senses of {len(merger.claims):,} acronyms")
    return pack(senses, merger.background, {name: each.tolist() for name, each in weights.items()})


def inventory(seed: int = 0, output: Path = BUNDLED_INVENTORY) -> None:
    """Mine the training text with the bundled model, add the lists, and fit the chooser."""
    documents = sources.documents()
    packed = build(documents, list(mine(documents)), seed)
    with atomic_write(output, binary=True) as stream:
        stream.write(packed)
