"""The CRF taggers and spaCy's `ner` as pipelines."""

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam
from thinc.types import Ragged

import benchmarks.baselines.factory  # noqa: F401
from benchmarks.baselines.crf_network import CrfNetwork
from benchmarks.baselines.entities import UnitTokenizer, with_entities
from benchmarks.baselines.registry import first_piece
from scripts.convert import reference_doc
from spacy_irf.core.features import INITIAL_COLUMNS
from spacy_irf.core.settings import Settings
from spacy_irf.core.v1.features import extract_features
from spacy_irf.network.losses import Loss
from spacy_irf.records import LabelledText, Labels

TEXTS = {
    "A heat pump(HP)hums.": Labels([(12, 14)], [(2, 11)], [((12, 14), (2, 11))]),
    "The EU's\nlatest and best wind farm.": Labels([(4, 6)], [(25, 34)]),
    "Nothing (at all).": Labels(),
}
UNITS = {"nlp": {"tokenizer": {"@tokenizers": "spacy-irf.UnitTokenizer.v1"}}}
SMALL = {"width": 16, "word_rows": 256}


def example(nlp, text, labels):
    return Example(nlp.make_doc(text), reference_doc(nlp, LabelledText("", text, labels)))


def build(kind, encoder):
    fix_random_seed(0)
    nlp = spacy.blank("xx", config={} if kind == "bilstm" else UNITS)
    if kind == "ner":
        nlp.add_pipe("ner")
        nlp.add_pipe("irf_from_entities")
        return nlp
    model = {"@architectures": "spacy-irf.CrfTagger.v1", **SMALL}
    if kind == "transformer":
        nlp.add_pipe("transformer", config={"model": {"name": str(encoder)}})
        model["depth"] = 0
        model["tok2vec"] = {
            "@architectures": "spacy-transformers.TransformerListener.v1",
            "pooling": {"@layers": "spacy-irf.first_piece.v1"},
        }
    nlp.add_pipe("irf_acronyms", config={"model": model, "search_mentions": False})
    return nlp


@pytest.mark.parametrize("kind", ["bilstm", "transformer", "ner"])
def test_overfits_saves_and_loads(kind, tiny_encoder, tmp_path):
    nlp = build(kind, tiny_encoder)
    examples = training = [example(nlp, *pair) for pair in TEXTS.items()]
    if kind == "ner":
        training = [next(with_entities(nlp, each)) for each in examples]
    optimizer = nlp.initialize(lambda: training, sgd=Adam(0.003 if kind == "ner" else 0.02))
    losses = {}
    for _ in range(40):
        nlp.update(training, sgd=optimizer, losses=losses)
    # The transformer's entry measures the gradient that reached it.
    assert all(loss > 0 for loss in losses.values())
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    scores = loaded.evaluate([example(loaded, *pair) for pair in TEXTS.items()])
    assert (scores["irf_macro_f"], scores["irf_link_f"]) == (1, 1)
    docs = loaded.pipe(["", *TEXTS, " \n"])
    found = [[(each.short, each.long) for each in doc._.acronyms] for doc in docs]
    assert found == [[], [("HP", "heat pump")], [("EU", None)], [], []]


def test_a_text_costs_the_same_alone_as_in_a_padded_batch():
    network = CrfNetwork(Settings(depth=2, **SMALL))

    def total(texts):
        loss = network.loss(texts, [TEXTS.get(text, Labels()) for text in texts], Loss())
        return loss.item() * len(extract_features(texts, 256).units)

    assert total([*TEXTS, ""]) == pytest.approx(sum(total([text]) for text in TEXTS), rel=1e-4)


def test_the_crf_is_blind_to_initials():
    embed = CrfNetwork(Settings(**SMALL)).embed
    ids = torch.as_tensor(extract_features(list(TEXTS), 256).ids)
    changed, live = ids.clone(), torch.ones(len(ids))
    changed[:, -INITIAL_COLUMNS:] = 0
    assert torch.equal(embed(ids, live, None), embed(changed, live, None))


@pytest.mark.parametrize("loss", [Loss(beta=0.8), Loss(adversarial=0.1)])
def test_the_crf_refuses_another_loss(loss):
    with pytest.raises(ValueError, match="own likelihood"):
        CrfNetwork(Settings(**SMALL)).loss(["HP"], [Labels()], loss)


def test_first_piece_passes_over_tokens_without_pieces():
    pieces = Ragged(np.array([[1], [2], [3]], "f"), np.array([2, 0, 1, 0], "i"))
    pooled, backprop = first_piece().begin_update(pieces)
    assert pooled.ravel().tolist() == [1, 0, 3, 0]
    assert backprop(np.array([[5], [6], [7], [8]], "f")).data.ravel().tolist() == [5, 0, 7]


@given(st.text(" \n\taB1-(\u0301\u200c\0漢", max_size=12))
def test_unit_tokens_keep_the_text(text):
    assert UnitTokenizer(spacy.vocab.Vocab())(text).text == text


def test_entities_mask_what_units_cannot_express_and_prefer_long_forms():
    nlp = spacy.blank("xx", config=UNITS)
    labels = Labels(acronyms=[(0, 2), (9, 11), (19, 21)], long_forms=[(9, 17)])
    (converted,) = with_entities(nlp, example(nlp, "EUs and  UN staff (FN's)", labels))
    tags = dict(zip(map(str, converted.predicted), converted.get_aligned_ner(), strict=True))
    assert [tags[word] for word in ("EUs", "and", "UN", "staff", "FN", "s")] == [
        *(None, "O", "B-LONG_FORM", "L-LONG_FORM", "U-ACRONYM", "O")
    ]
