"""The functions that configs name. The entry points in setup.cfg register them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.language import Language
from thinc import schedules
from thinc.api import Model

from spacy_irf.core.bundled import BUNDLED_NAMES
from spacy_irf.core.feature_versions import FEATURE_VERSIONS
from spacy_irf.core.settings import Settings, TaggerSettings
from spacy_irf.network.losses import Loss
from spacy_irf.pipeline.scoring import score_examples
from spacy_irf.pipeline.windows import split_by_bytes
from spacy_irf.pipeline.wrapper import NetworkShim, build_model


def _settings(
    tagger: TaggerSettings | None, width: int, depth: int, rows: int, initials: bool, features: int
) -> Settings:
    if features not in FEATURE_VERSIONS:
        raise ValueError(f"features must be one of {FEATURE_VERSIONS}, not {features}")
    if tagger and tagger.kind == "convolutions" and features == 1:
        raise ValueError("spacy-irf.LetterTagger.v2 needs features = 2")
    return Settings(tagger or TaggerSettings(), width, depth, rows, initials, features=features)


def compact(
    weights: str | None = "default",
    long_form_tagger: TaggerSettings | None = None,
    width: int = 96,
    depth: int = 4,
    word_rows: int = 16384,
    initials: bool = True,
    word_rate_scale: float = 1.0,
    features: int = 1,
) -> Model:
    """Surface features alone. Bundled weights bring their own tagger and sizes."""
    settings = _settings(long_form_tagger, width, depth, word_rows, initials, features)
    if weights is not None and weights not in BUNDLED_NAMES:
        raise ValueError(f"weights must be one of {BUNDLED_NAMES} or null, not {weights!r}")
    if weights is not None and settings != Settings():
        raise ValueError("Bundled weights fix the tagger and the sizes; set weights = null too")
    return build_model(NetworkShim(settings, weights, word_rate_scale=word_rate_scale))


def encoded(
    tok2vec: Model,
    long_form_tagger: TaggerSettings | None = None,
    width: int = 96,
    depth: int = 4,
    word_rows: int = 16384,
    initials: bool = True,
    learn_rate_scale: float = 1.0,
    features: int = 1,
) -> Model:
    """Surface features and token vectors. The layers on top learn at a multiple of the rate."""
    settings = _settings(long_form_tagger, width, depth, word_rows, initials, features)
    return build_model(NetworkShim(settings, None, learn_rate_scale), tok2vec)


def letter_tagger(
    width: int = 48, candidates: int = 8, acronym_vector: bool = True, initials: bool = True
) -> TaggerSettings:
    return TaggerSettings("letters", acronym_vector, initials, width, candidates)


def convolutional_letter_tagger(width: int = 64) -> TaggerSettings:
    return TaggerSettings("convolutions", width=width)


def published_tagger(acronym_vector: bool = True, initials: bool = True) -> TaggerSettings:
    return TaggerSettings("published", acronym_vector, initials)


def cross_entropy(adversarial: float = 0.0) -> Loss:
    return Loss(adversarial=adversarial)


def in_trust(
    alpha: float = 1.0, beta: float = 0.8, delta: float = 0.5, adversarial: float = 0.0
) -> Loss:
    return Loss(alpha, beta, delta, adversarial)


def scorer() -> Callable[..., dict[str, Any]]:
    return score_examples


def warmup_linear(rate: float, total_steps: int, warmup: float = 0.06) -> Iterable[float]:
    return schedules.warmup_linear(rate, max(round(warmup * total_steps), 1), total_steps)


def byte_windows(window: int = 500, overlap: int = 100) -> Callable:
    if not 0 <= overlap <= window // 2:
        raise ValueError("overlap must lie between 0 and half of window")
    return partial(split_by_bytes, window=window, overlap=overlap)


def _freeze_word_embeddings(nlp: Language) -> Language:
    for _, pipe in nlp.pipeline:
        model = getattr(pipe, "model", None)
        for node in model.walk() if isinstance(model, Model) else ():
            if transformer := getattr(node, "transformer", None):
                transformer.get_input_embeddings().requires_grad_(False)
    return nlp


def freeze_word_embeddings() -> Callable[[Language], Language]:
    """For [initialize.after_init]. Most of a multilingual encoder's weights are embeddings."""
    return _freeze_word_embeddings
