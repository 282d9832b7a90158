"""The registered names, score keys and project of release 0.1.0's training.md."""

import math

import pytest
import spacy
import srsly
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import registry

SIZES = {"width": 16, "depth": 1, "word_rows": 64, "initials": True}
REMINDERS = {"acronym_vector": True, "initials": True}
LETTERS = {"@architectures": "spacy-irf.LetterTagger.v1", "width": 8, "candidates": 4, **REMINDERS}
PUBLISHED = {"@architectures": "spacy-irf.PublishedTagger.v1", **REMINDERS}
CROSS_ENTROPY = {"@losses": "spacy-irf.CrossEntropy.v1", "adversarial": 0.1}
IN_TRUST = {"@losses": "spacy-irf.InTrust.v1", "alpha": 1.0, "beta": 0.8, "delta": 0.5}


def examples(nlp):
    reference = nlp.make_doc("We used magnetic resonance imaging (MRI) here.")
    reference.spans["acronyms"] = [
        Span(reference, 2, 5, "LONG_FORM", span_id="first"),
        Span(reference, 6, 7, "ACRONYM", span_id="first"),
    ]
    return [Example(nlp.make_doc(reference.text), reference)]


def assert_trains(nlp):
    losses = nlp.update(examples(nlp), sgd=nlp.initialize(lambda: examples(nlp)))
    assert math.isfinite(losses["irf_acronyms"]) and losses["irf_acronyms"] != 0


@pytest.mark.parametrize(
    ("tagger", "loss"), [(LETTERS, CROSS_ENTROPY), (PUBLISHED, {**IN_TRUST, "adversarial": 0.1})]
)
def test_compact(tagger, loss):
    model = {"@architectures": "spacy-irf.Compact.v1", "weights": None, "word_rate_scale": 2.0}
    nlp = spacy.blank("en")
    config = {"model": {**model, **SIZES, "long_form_tagger": tagger}, "loss": loss}
    nlp.add_pipe("irf_acronyms", config=config)
    assert_trains(nlp)


def test_encoded(tiny_encoder):
    windows = {"@span_getters": "spacy-irf.byte_windows.v1", "window": 200, "overlap": 20}
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    model = {"@architectures": "spacy-irf.Encoded.v1", "tok2vec": listener, **SIZES}
    model |= {"learn_rate_scale": 30.0, "long_form_tagger": LETTERS}
    freeze = {"@callbacks": "spacy-irf.freeze_word_embeddings.v1"}
    nlp = spacy.blank("en", config={"initialize": {"after_init": freeze}})
    config = {"model": {"name": str(tiny_encoder), "get_spans": windows}}
    transformer = nlp.add_pipe("transformer", config=config)
    nlp.add_pipe("irf_acronyms", config={"model": model})
    assert_trains(nlp)
    assert not transformer.model.transformer.get_input_embeddings().weight.requires_grad
    nlp.replace_listeners("transformer", "irf_acronyms", ["model.tok2vec"])
    nlp.remove_pipe("transformer")
    assert "acronyms" in nlp("An MRI.").spans


def test_schedule():
    block = {"@schedules": "spacy-irf.warmup_linear.v1", "rate": 1.0, "total_steps": 4}
    rates = registry.resolve({"rates": {**block, "warmup": 0.5}})["rates"]
    assert [next(rates) for _ in range(5)] == [0, 0.5, 1, 0.5, 0]


def test_score_keys():
    nlp = spacy.blank("en")
    nlp.add_pipe("irf_acronyms")
    scores = nlp.evaluate(examples(nlp))
    measures = ("irf_macro", "irf_short", "irf_long", "irf_link", "spans_acronyms")
    assert {scores[f"{measure}_{part}"] for measure in measures for part in "prf"} == {1}
    assert not scores["irf_links_inferred"]


def test_the_projects_names(project_root):
    project = srsly.read_yaml(project_root / "project.yml")
    runnable = {*project["workflows"], *(command["name"] for command in project["commands"])}
    assert runnable >= {"train", "finetune", "package", "bundle", "benchmark", "reproduce"}
    variables = {"corpus", "encoder", "base", "lang", "seed", "epochs", "gpu", "version", "licence"}
    assert set(project["vars"]) >= variables
    configs = {path.stem for path in project_root.glob("configs/*.cfg")}
    assert configs >= {"compact", "finetune", "minilm", "tok2vec", "transformer"}
