"""Which systems there are, and which runs make up the comparison."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from scripts.assets import SDU22_FOLDERS
from spacy_irf.errors import InputError

CORPORA = tuple(SDU22_FOLDERS)
PAPER_CORPORA = ("danish", "spanish")
ABLATION_CORPORA = ("spanish", "english-scientific")
# Stands in a run's name for all the corpora at once.
JOINT = "all"
# The seed whose predictions are kept.
FIRST_SEED = 0


@dataclass(frozen=True)
class System:
    title: str
    # Files under configs/, each laid over those before it; then the overrides, by dotted name.
    configs: tuple[str, ...]
    overrides: Mapping[str, Any] = field(default_factory=dict)
    corpora: tuple[str, ...] = PAPER_CORPORA
    seeds: int = 1
    # Such a system is run only when it is asked for by name.
    needs_gpu: bool = False
    # An ensemble has no configs: every seed of these systems votes.
    members: tuple[str, ...] = ()
    # If given, one model first learns all the corpora, with these overrides on top.
    joint_stage: Mapping[str, Any] | None = None


class Run(NamedTuple):
    system: str
    corpus: str
    seed: int

    def __str__(self) -> str:
        return f"{self.system}/{self.corpus}/seed-{self.seed}"

    @property
    def folder(self) -> Path:
        return Path("training/reproduce") / str(self)

    @property
    def members(self) -> list["Run"]:
        names = SYSTEMS[self.system].members
        return [Run(n, self.corpus, seed) for n in names for seed in range(SYSTEMS[n].seeds)]


_PIPE = "components.irf_acronyms"
_TAGGER = f"{_PIPE}.model.long_form_tagger"
_ENCODER = "components.transformer.model"
_RATE = "training.optimizer.learn_rate.rate"
_COMPACT = ("compact", "paper/plain-training")


def _paper(title: str, *configs: str) -> System:
    layers = ("transformer", *(f"paper/{name}" for name in configs))
    return System(title, layers, seeds=5, needs_gpu=True)


def _on_a_cpu(
    title: str,
    *configs: str,
    encoder: str | None = None,
    after_init: str = "spacy-irf.frozen_embeddings_in_bfloat16.v1",
) -> System:
    """A base-size encoder, cut down to what one core can do in two hours."""
    overrides = {
        "vars.epochs": 2,
        # With dropout, torch cannot use its fused attention on a CPU.
        f"{_ENCODER}.transformer_config.attention_probs_dropout_prob": 0.0,
        "initialize.after_init": {"@callbacks": after_init},
        **({f"{_ENCODER}.name": encoder} if encoder else {}),
    }
    layers = ("transformer", *(f"paper/{name}" for name in configs))
    return System(title, layers, overrides, ("danish",))


def _ablation(title: str, overrides: Mapping[str, Any]) -> System:
    return System(title, _COMPACT, overrides, ABLATION_CORPORA)


def _in_trust(beta: float) -> dict[str, Any]:
    return {f"{_PIPE}.loss": {"@losses": "spacy-irf.InTrust.v1", "beta": beta}}


ABLATIONS = {
    "no-initials": _ablation(
        "No initials", {f"{_PIPE}.model.initials": False, f"{_TAGGER}.initials": False}
    ),
    "no-acronym-vector": _ablation("No acronym vector", {f"{_TAGGER}.acronym_vector": False}),
    **{f"gamma-{n}": _ablation(f"γ = {n}", {f"{_PIPE}.gamma": n}) for n in (8, 16, 64)},
    "in-trust-plus": _ablation("In-trust, β = 0.8", _in_trust(0.8)),
    "in-trust-minus": _ablation(
        # This loss holds the best of nine candidates to a probability of about a half.
        "In-trust, β = −0.8",
        {**_in_trust(-0.8), f"{_PIPE}.link_threshold": 0.25},
    ),
}

SYSTEMS = {
    "rule": System("Rule", (*_COMPACT, "paper/rule")),
    "bilstm-crf": System("BiLSTM-CRF", (*_COMPACT, "paper/bilstm-crf")),
    "ner": System("spaCy ner", (*_COMPACT, "paper/ner")),
    "compact-published": System(
        "Compact, published tagger",
        _COMPACT,
        {_TAGGER: {"@architectures": "spacy-irf.PublishedTagger.v1"}},
    ),
    "compact": System("Compact, our tagger", _COMPACT, corpora=CORPORA, seeds=5),
    "adversarial": System("Compact, adversarial training", ("compact",), corpora=CORPORA, seeds=2),
    "joint": System(
        "Compact, adversarial and joint training",
        ("compact",),
        {"vars.epochs": 2, _RATE: 0.001},
        corpora=CORPORA,
        joint_stage={"vars.epochs": 4, _RATE: 0.003, f"{_PIPE}.model.word_rows": 32768},
    ),
    "ensemble": System(
        "Ensemble of three compact models", (), corpora=CORPORA, members=("adversarial", "joint")
    ),
    "minilm-crf": System(
        "MiniLM-CRF",
        ("minilm", "paper/transformer-crf"),
        {f"{_PIPE}.model.learn_rate_scale": 30.0},
        corpora=("danish",),
    ),
    "minilm-published": System(
        "IRF as published, MiniLM", ("minilm", "paper/irf"), corpora=("danish",)
    ),
    "minilm": System("Our IRF, MiniLM", ("minilm",)),
    "mbert": _on_a_cpu(
        "Our IRF, multilingual BERT", after_init="spacy-irf.freeze_word_embeddings.v1"
    ),
    "bert-crf-cpu": _on_a_cpu("BERT-CRF, two epochs", "transformer-crf"),
    "roberta-crf-cpu": _on_a_cpu(
        "RoBERTa-CRF, XLM-R base, two epochs",
        "transformer-crf",
        encoder="FacebookAI/xlm-roberta-base",
    ),
    "irf-bert-base-cpu": _on_a_cpu("IRF as published, BERT-base, two epochs", "irf"),
    "bert-crf": _paper("BERT-CRF", "transformer-crf"),
    "roberta-crf": _paper("RoBERTa-CRF", "roberta-large", "transformer-crf"),
    "irf-bert-base": _paper("IRF as published, BERT-base", "irf"),
    "irf-bert-large": _paper("IRF as published, BERT-large", "bert-large", "irf"),
    "irf-roberta-large": _paper("IRF as published, RoBERTa-large", "roberta-large", "irf"),
    **ABLATIONS,
}


def check_name(name: str, known: Collection[str]) -> None:
    if name not in known:
        raise InputError(name, f"is not one of {', '.join(known)}")


def select(
    systems: Collection[str] = (), corpora: Collection[str] = (), seeds: Collection[int] = ()
) -> list[Run]:
    """The grid's runs that match, by seed, then the ensembles.

    A named system takes any corpus and seed.
    """
    for names, known in ((systems, SYSTEMS), (corpora, CORPORA)):
        for name in names:
            check_name(name, known)
    if systems:
        runs = [
            Run(name, corpus, seed)
            for name in systems
            for corpus in corpora or SYSTEMS[name].corpora
            for seed in seeds or range(SYSTEMS[name].seeds)
        ]
    else:
        runs = [
            Run(name, corpus, seed)
            for name, system in SYSTEMS.items()
            for corpus in system.corpora
            for seed in range(system.seeds)
            if not system.needs_gpu and corpus in (corpora or CORPORA)
            if not seeds or seed in seeds
        ]
    return sorted(runs, key=lambda run: (bool(run.members), run.seed))
