"""Build the glossary of a corpus, in this process or in several."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from spacy_irf.documents.sources import Source
from spacy_irf.documents.tabular import Fields
from spacy_irf.errors import InputError
from spacy_irf.senses.building import GlossaryBuilder, GlossaryEntry
from spacy_irf.senses.usage import Usage, usages_in
from spacy_irf.tools.extract.batches import STREAM_BATCH, Batch, Batches
from spacy_irf.tools.extract.workers import parse_batch, run_locally
from spacy_irf.tools.model import Model


@dataclass
class _Reader:
    model: Model

    def __call__(self, batch: Batch) -> tuple[list[list[Usage]], list[InputError]]:
        documents, errors = parse_batch(batch)
        found = self.model.find(documents) if documents else ()
        return [usages_in(each, acronyms) for each, acronyms in found], errors


def glossary_of_sources(
    sources: list[Source | InputError],
    fields: Fields,
    model: Model,
    *,
    workers: int,
    max_senses: int | None,
    on_error: Callable[[InputError], None],
) -> list[GlossaryEntry] | None:
    """None if nothing could be read. Documents are merged in order, so `workers` does not show."""
    builder, has_read = GlossaryBuilder(max_senses), False
    batches = Batches(sources, fields, *STREAM_BATCH)
    with closing(run_locally(_Reader(model), batches, workers)) as results:
        for documents, errors in results:
            for error in errors:
                on_error(error)
            for usages in documents:
                builder.add(usages)
                has_read = True
    return builder.finish() if has_read else None
