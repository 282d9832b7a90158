"""Mixed precision on a CPU, which thinc offers only on a GPU."""

from collections.abc import Callable

import torch
from spacy.language import Language
from spacy.util import registry

from benchmarks.reproduce.products import speed_up_products
from spacy_irf.pipeline.registry import freeze_word_embeddings


def _prepare_encoder(nlp: Language) -> Language:
    transformer = nlp.get_pipe("transformer").model.transformer  # type: ignore[attr-defined]
    layers = transformer.encoder
    # A processor without these instructions emulates them, more slowly than float32.
    if torch.cpu._is_avx512_bf16_supported():
        layers.forward = torch.autocast("cpu", torch.bfloat16)(layers.forward)
    else:
        speed_up_products(transformer)
    return freeze_word_embeddings()(nlp)


@registry.callbacks("spacy-irf.frozen_embeddings_in_bfloat16.v1")
def frozen_embeddings_in_bfloat16() -> Callable[[Language], Language]:
    """The encoder's products are in bfloat16 while it trains. Its weights stay in float32."""
    return _prepare_encoder
