"""The `irf_acronyms` factory.

spaCy imports this module whenever it creates any pipeline, so the network is imported late.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from spacy_irf.pipeline import extensions  # noqa: F401 - registers doc._.acronyms
from spacy_irf.pipeline.annotations import DEFAULT_SPANS_KEY

FACTORY_NAME = "irf_acronyms"


@registry.misc("spacy-irf.chooser.v1")
def make_chooser() -> Callable:
    from spacy_irf.senses.chooser import choose

    return choose


@Language.factory(
    FACTORY_NAME,
    assigns=["doc.spans", "doc._.acronyms", "doc._.abbreviations", "span._.long_form"],
    default_config={
        "model": {"@architectures": "spacy-irf.Compact.v1", "weights": "default"},
        "spans_key": DEFAULT_SPANS_KEY,
        "threshold": 0.5,
        "link_threshold": 0.6,
        "gamma": None,
        "search_mentions": True,
        "glossary": None,
        "match_glossary": False,
        "ignore_case": False,
        "resolve": False,
        "resolve_threshold": None,
        "chooser": {"@misc": "spacy-irf.chooser.v1"},
        "make_serializable": False,
        "loss": {"@losses": "spacy-irf.CrossEntropy.v1"},
        "scorer": {"@scorers": "spacy-irf.scorer.v1"},
    },
    default_score_weights={
        "irf_macro_f": 1.0,
        "irf_macro_p": 0.0,
        "irf_macro_r": 0.0,
        "irf_short_f": 0.0,
        "irf_long_f": 0.0,
        "irf_link_f": 0.0,
    },
)
def make_irf_acronyms(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    link_threshold: float,
    gamma: int | None,
    search_mentions: bool,
    glossary: Any,
    match_glossary: bool,
    ignore_case: bool,
    resolve: bool,
    resolve_threshold: float | None,
    chooser: Callable,
    make_serializable: bool,
    loss: Any,
    scorer: Callable | None,
) -> Any:
    from spacy_irf.core.settings import Decoding
    from spacy_irf.network.losses import Loss
    from spacy_irf.pipeline.component import AcronymPipe
    from spacy_irf.senses.options import SenseOptions

    if not isinstance(loss, Loss):
        raise ValueError('loss must be a block like {"@losses": "spacy-irf.InTrust.v1"}')
    return AcronymPipe(
        nlp.vocab,
        model,
        name,
        spans_key=spans_key,
        decoding=Decoding.checked(threshold, link_threshold, gamma, loss.resting_chance()),
        search_mentions=search_mentions,
        glossary=glossary,
        options=SenseOptions(resolve, resolve_threshold, match_glossary, ignore_case),
        chooser=chooser,
        make_serializable=make_serializable,
        loss=loss,
        scorer=scorer,
        meta=nlp.meta,
    )
