"""The functions that the baselines' configs name."""

from collections.abc import Callable, Iterator

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model

from benchmarks.baselines.crf_wrapper import CrfShim, pool_first_piece
from benchmarks.baselines.entities import UnitTokenizer, with_entities
from spacy_irf.core.settings import Settings
from spacy_irf.pipeline.wrapper import build_model


@registry.architectures("spacy-irf.CrfTagger.v1")
def crf_tagger(
    tok2vec: Model | None = None,
    width: int = 96,
    depth: int = 2,
    word_rows: int = 16384,
    learn_rate_scale: float = 1.0,
) -> Model:
    """A model for `irf_acronyms`: surface features and any token vectors, BiLSTMs, and a CRF."""
    settings = Settings(width=width, depth=depth, word_rows=word_rows)
    return build_model(CrfShim(settings, None, learn_rate_scale), tok2vec)


@registry.layers("spacy-irf.first_piece.v1")
def first_piece() -> Model:
    return Model("first_piece", pool_first_piece)


@registry.tokenizers("spacy-irf.UnitTokenizer.v1")
def unit_tokenizer() -> Callable[[Language], UnitTokenizer]:
    return lambda nlp: UnitTokenizer(nlp.vocab)


@registry.augmenters("spacy-irf.labels_as_entities.v1")
def labels_as_entities() -> Callable[[Language, Example], Iterator[Example]]:
    return with_entities
