"""The baselines' factories. They have no entry points: importing this module registers them."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.baselines.entities import read_entities
from benchmarks.baselines.pipe import LabellingPipe
from benchmarks.baselines.rule import apply_rule

_ASSIGNS = ["doc.spans", "doc._.acronyms"]
_SCORE_WEIGHTS: dict[str, float | None] = {
    "irf_macro_f": 1.0,
    "irf_short_f": 0.0,
    "irf_long_f": 0.0,
}


@Language.factory("irf_rule_baseline", assigns=_ASSIGNS, default_score_weights=_SCORE_WEIGHTS)
def make_rule_baseline(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    return LabellingPipe(lambda doc: apply_rule(doc.text))


@Language.factory(
    "irf_from_entities",
    requires=["doc.ents"],
    assigns=_ASSIGNS,
    default_score_weights=_SCORE_WEIGHTS,
)
def make_from_entities(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    return LabellingPipe(read_entities)
