"""Training the component with each kind of encoder."""

import re
import warnings
from itertools import permutations

import numpy as np
import pytest
import spacy
import torch
from spacy.cli.debug_model import debug_model
from spacy.cli.find_threshold import find_threshold
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import fix_random_seed, load_config
from thinc.api import Adam

from scripts.convert import reference_doc
from spacy_irf.core.features import lexical_rows
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.v1.features import extract_features
from spacy_irf.pipeline.registry import freeze_word_embeddings, warmup_linear
from spacy_irf.pipeline.wrapper import get_shim
from spacy_irf.records import LabelledText, Labels

DEFINITIONS = [
    ("We use a heat pump (HP) here.", "HP", "heat pump"),
    ("The new wind farm(WF)opened today.", "WF", "wind farm"),
    ("Ask the TA (town assembly) first.", "TA", "town assembly"),
]
SMALL = {"width": 32, "depth": 2, "word_rows": 256}
POOLING = {"@layers": "reduce_mean.v1"}
LISTENER = {"@architectures": "spacy-transformers.TransformerListener.v1", "pooling": POOLING}
WINDOWS = {"@span_getters": "spacy-irf.byte_windows.v1"}
CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 16,
    "depth": 1,
    "embed_size": 100,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}


def example(nlp, text, short=None, long=None):
    labels = Labels()
    if short:
        link = tuple((text.index(part), text.index(part) + len(part)) for part in (short, long))
        labels = Labels([link[0]], [link[1]], [link])
    return Example(nlp.make_doc(text), reference_doc(nlp, LabelledText("", text, labels)))


def build(encoder, folder=None, *, spans=WINDOWS, tagger="LetterTagger", **config):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    transformer = {"name": str(folder), "get_spans": spans}
    model = {"@architectures": "spacy-irf.Encoded.v1"}
    if encoder == "listener":
        nlp.add_pipe("transformer", config={"model": transformer})
        model["tok2vec"] = LISTENER
    elif encoder == "embedded":
        architecture = "spacy-transformers.Tok2VecTransformer.v3"
        model["tok2vec"] = {"@architectures": architecture, **transformer}
        model["tok2vec"] |= {"pooling": POOLING, "tokenizer_config": {}}
    elif encoder == "tok2vec":
        nlp.add_pipe("tok2vec", config={"model": CNN})
        model["tok2vec"] = {"@architectures": "spacy.Tok2VecListener.v1", "width": 16}
    else:
        model = {"weights": None}
    model |= {**SMALL, "long_form_tagger": {"@architectures": f"spacy-irf.{tagger}.v1"}}
    nlp.add_pipe("irf_acronyms", config={"model": model, **config})
    return nlp


def train(nlp, steps=80, **update):
    examples = [example(nlp, *definition) for definition in DEFINITIONS]
    examples += [example(nlp, text) for text in ("", "Nothing (at all) to see.", " \n")]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01, use_averages=False))
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer, **update)
    return examples


def found(nlp):
    docs = nlp.pipe(text for text, _, _ in DEFINITIONS)
    return [(doc.text, each.short, each.long) for doc in docs for each in doc._.acronyms]


def transformer_weights(nlp):
    module = nlp.get_pipe("transformer").model.transformer
    return {name: value.clone() for name, value in module.state_dict().items()}


@pytest.fixture(scope="module")
def listening(tiny_encoder):
    nlp = build("listener", tiny_encoder)
    train(nlp)
    return nlp


@pytest.mark.parametrize("encoder", ["listener", "embedded", "tok2vec", "none"])
def test_overfits_saves_and_loads(encoder, tiny_encoder, tmp_path):
    nlp = build(encoder, tiny_encoder)
    examples = train(nlp)
    assert found(nlp) == DEFINITIONS
    assert nlp.evaluate(examples)["irf_link_f"] == 1
    assert [doc._.acronyms for doc in nlp.pipe(["", " \n"])] == [(), ()]
    assert [len(doc._.acronyms) for doc in nlp.pipe(["", DEFINITIONS[0][0], "\t"])] == [0, 1, 0]
    nlp.to_disk(tmp_path)
    assert found(spacy.load(tmp_path)) == DEFINITIONS


def test_published_tagger_overfits():
    nlp = build("none", tagger="PublishedTagger")
    train(nlp, 150)
    assert found(nlp) == DEFINITIONS


def test_in_trust_loss_overfits():
    nlp = build("none", loss={"@losses": "spacy-irf.InTrust.v1"})
    train(nlp, 120)
    assert found(nlp) == DEFINITIONS


@pytest.mark.parametrize("encoder", ["listener", "none"])
def test_adversarial_training_overfits(encoder, tiny_encoder):
    loss = {"@losses": "spacy-irf.CrossEntropy.v1", "adversarial": 0.1}
    nlp = build(encoder, tiny_encoder, loss=loss)
    train(nlp)
    assert found(nlp) == DEFINITIONS


def test_a_loss_that_hedges_does_not_send_every_span_to_the_second_stage():
    nlp = build("none", loss={"@losses": "spacy-irf.InTrust.v1", "beta": -0.8}, link_threshold=0.25)
    train(nlp, 200)
    searched = []
    tagger = get_shim(nlp.get_pipe("irf_acronyms").model).network.long_form_tagger
    tagger.context.register_forward_hook(lambda _, inputs, __: searched.append(len(inputs[0])))
    assert found(nlp) == DEFINITIONS
    assert sum(searched) <= 3 * len(DEFINITIONS)


def test_gradient_reaches_the_transformer_but_not_frozen_embeddings(tiny_encoder):
    nlp = build("listener", tiny_encoder)
    examples = train(nlp, 0)
    freeze_word_embeddings()(nlp)
    before = transformer_weights(nlp)
    for _ in range(2):
        nlp.update(examples)
    after = transformer_weights(nlp)
    changed = {name for name in before if not torch.equal(before[name], after[name])}
    assert "encoder.layer.0.attention.self.query.weight" in changed
    assert "embeddings.word_embeddings.weight" not in changed


def test_frozen_transformer_stays_put(tiny_encoder):
    nlp, untouched = build("listener", tiny_encoder), build("listener", tiny_encoder)
    train(nlp, exclude=["transformer"], annotates=["transformer"])
    train(untouched, 0)
    assert found(nlp) == DEFINITIONS
    before, after = transformer_weights(untouched), transformer_weights(nlp)
    assert all(torch.equal(before[name], after[name]) for name in before)


def test_replace_listeners(listening, tmp_path):
    listening.to_disk(tmp_path / "shared")
    nlp = spacy.load(tmp_path / "shared")
    nlp.replace_listeners("transformer", "irf_acronyms", ["model.tok2vec"])
    nlp.remove_pipe("transformer")
    assert found(nlp) == DEFINITIONS
    nlp.to_disk(tmp_path / "own")
    assert found(spacy.load(tmp_path / "own")) == DEFINITIONS


def test_sourcing_into_another_pipeline(listening, tmp_path):
    listening.to_disk(tmp_path)
    source, nlp = spacy.load(tmp_path), spacy.blank("en")
    nlp.add_pipe("transformer", source=source)
    nlp.add_pipe("irf_acronyms", source=source)
    assert found(nlp) == DEFINITIONS


def test_disabled_transformer_is_an_error(listening):
    with listening.select_pipes(disable="transformer"), pytest.raises(ValueError, match="enable"):
        listening("A heat pump (HP).")


def test_missing_transformer_is_an_error(make_nlp):
    nlp = make_nlp(model={"@architectures": "spacy-irf.Encoded.v1", "tok2vec": LISTENER})
    with pytest.raises(ValueError, match="Add or enable"):
        nlp.initialize()


def test_untrained_model_is_an_error_even_once_initialized(make_nlp):
    nlp = make_nlp(model={"weights": None})
    with pytest.raises(ValueError, match="untrained"):
        nlp("A heat pump (HP).")
    nlp.initialize()
    with pytest.raises(ValueError, match="untrained"):
        nlp("A heat pump (HP).")


def test_definitions_are_found_across_windows(listening):
    text, short, long = DEFINITIONS[0]
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        doc = listening(" ".join([text] * 100))
    assert len(doc._.trf_data.wordpieces) > 5
    assert [(each.short, each.long) for each in doc._.acronyms] == [(short, long)] * 100
    assert all(each.is_definition for each in doc._.acronyms)


def test_dropped_word_pieces_are_reported(tiny_encoder, listening):
    nlp = build(
        "listener",
        tiny_encoder,
        spans={"@span_getters": "spacy-transformers.strided_spans.v1", "window": 128, "stride": 96},
    )
    train(nlp, 1)
    with pytest.warns(UserWarning, match="dropped word pieces"):
        nlp("lengthy " * 200)
    with pytest.warns(UserWarning, match="token is longer"):
        listening("a-" + "(" + "b" * 600)


def test_gamma_is_learnt_or_set():
    learnt, given = build("none"), build("none", gamma=5)
    far = "A heat pump" + " and so on" * 4 + " (HP)."
    learnt.initialize(lambda: [example(learnt, far, "HP", "heat pump")])
    train(given, 0)
    assert learnt.get_pipe("irf_acronyms").gamma == 15
    assert given.get_pipe("irf_acronyms").gamma == 5


def test_examples_without_the_span_group_teach_nothing():
    nlp = build("none")
    train(nlp, 0)
    unlabelled = Example.from_dict(nlp.make_doc("A heat pump (HP)."), {})
    assert nlp.update([unlabelled]) == {"irf_acronyms": 0}


def test_bundled_weights_can_be_trained_further(make_nlp):
    nlp = make_nlp()
    network = get_shim(nlp.get_pipe("irf_acronyms").model).network
    before = network.acronym_tagger.weight.clone()
    nlp.update([example(nlp, *DEFINITIONS[0])], sgd=nlp.resume_training())
    assert not torch.equal(before, network.acronym_tagger.weight)


def test_word_rate_scale_speeds_up_the_word_rows_alone(make_nlp):
    def movement(scale):
        fix_random_seed(0)
        nlp = make_nlp(model={"word_rate_scale": scale})
        network = get_shim(nlp.get_pipe("irf_acronyms").model).network
        before = network.encoder.table.detach().clone()
        nlp.update([example(nlp, "Gave it prn today.", "prn", "today")], sgd=Adam(1e-4, L2=0))
        moved, words = network.encoder.table - before, lexical_rows(network.settings.word_rows)
        return moved[:words].abs().max().item(), moved[words:].abs().max().item()

    words, shapes = movement(1.0)
    assert movement(100.0) == pytest.approx((100 * words, shapes), rel=0.05)


def test_rate_warms_up_for_six_percent_and_decays_to_zero():
    rates = [rate for rate, _ in zip(warmup_linear(1.0, 100), range(101), strict=False)]
    assert (rates[0], rates[3], rates[6], rates[53], rates[100]) == (0, 0.5, 1, 0.5, 0)


def test_units_read_their_own_tokens_vectors(tiny_encoder):
    """Surface features ignore accents, so only the transformer can tell these two words apart."""
    nlp = build("listener", tiny_encoder)
    orders = sorted(set(permutations(["AB", "ÁB", "ÁB", "ÁB", "AB"])))
    texts = ["so " * (number % 3) + " ".join(words) for number, words in enumerate(orders)]
    assert np.array_equal(*(extract_features([word], 256).ids for word in ("AB", "ÁB")))
    marked = [[found.span() for found in re.finditer("AB", text)] for text in texts]
    examples = [
        Example(nlp.make_doc(text), reference_doc(nlp, LabelledText("", text, Labels(spans))))
        for text, spans in zip(texts, marked, strict=True)
    ]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.005, use_averages=False))
    for _ in range(60):
        nlp.update(examples[:7], sgd=optimizer)
    docs = nlp.pipe(texts)
    assert [[(each.start_char, each.end_char) for each in doc._.acronyms] for doc in docs] == marked


def test_averaged_weights_are_used_and_then_put_back():
    nlp = build("none")
    examples = train(nlp, 0)
    optimizer, pipe = Adam(0.01, use_averages=True), nlp.get_pipe("irf_acronyms")
    for _ in range(3):
        nlp.update(examples, sgd=optimizer)
    shim = get_shim(pipe.model)
    own = shim.to_bytes()
    with nlp.use_params(optimizer.averages):
        assert shim.to_bytes() != own
        average = optimizer.averages[shim.id, "acronym_tagger.weight.0"]
        assert np.array_equal(shim.network.acronym_tagger.weight.detach(), average)
    assert shim.to_bytes() == own


@pytest.mark.parametrize("setting", ["threshold", "link_threshold"])
def test_spacy_finds_thresholds(setting, tmp_path):
    nlp = build("none")
    examples = train(nlp, 8)
    nlp.to_disk(tmp_path / "model")
    DocBin(docs=[each.reference for each in examples[:3]]).to_disk(tmp_path / "dev.spacy")
    arguments = (tmp_path / "model", tmp_path / "dev.spacy", "irf_acronyms", setting, "irf_link_f")
    _, best, scores = find_threshold(*arguments, n_trials=3)
    assert best > scores[1]


def test_spacy_debugs_the_model(capsys):
    nlp = build("none")
    config = nlp.config.interpolate()
    debug_model(config, config["training"], nlp, nlp.get_pipe("irf_acronyms"))
    assert "model looks good" in capsys.readouterr().out


def test_trained_pipelines_search_for_further_mentions(project_root):
    configs = [load_config(path) for path in (project_root / "configs").glob("*.cfg")]
    assert configs
    assert all(each["components"]["irf_acronyms"].get("search_mentions", True) for each in configs)


def test_version_2_features_and_tagger_overfit_and_load_without_torch(make_nlp, tmp_path):
    fix_random_seed(0)
    tagger = {"@architectures": "spacy-irf.LetterTagger.v2"}
    nlp = make_nlp(model={"weights": None, **SMALL, "features": 2, "long_form_tagger": tagger})
    train(nlp)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert found(nlp) == found(loaded) == DEFINITIONS
    assert isinstance(get_shim(loaded.get_pipe("irf_acronyms").model).predictor, Runtime)


def test_a_label_in_plain_prose_stops_prediction_skipping_it(make_nlp):
    nlp = make_nlp()
    network = get_shim(nlp.get_pipe("irf_acronyms").model).network
    nlp.update([example(nlp, *DEFINITIONS[0])])
    assert network.settings.skip_plain_text
    labelled = LabelledText("", "it was given when the pt woke up", Labels([(22, 24)]))
    nlp.update([Example(nlp.make_doc(labelled.text), reference_doc(nlp, labelled))])
    assert not network.settings.skip_plain_text
