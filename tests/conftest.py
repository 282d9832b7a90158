import re
import string
from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import HealthCheck, settings

from spacy_irf.core.linking import link_mentions
from spacy_irf.documents import Document
from spacy_irf.records import Detection

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def project_root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a random one-layer BERT that spells words letter by letter."""
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    characters = string.ascii_letters + string.digits + string.punctuation
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    pieces += [f"##{character}" for character in characters]
    vocab = {piece: number for number, piece in enumerate(pieces)}
    BertTokenizer(vocab=vocab, do_lower_case=False, model_max_length=512).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(vocab),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def make_nlp():
    """Builds a blank pipeline with the component, configured by keyword."""

    def make(lang="en", **config):
        nlp = spacy.blank(lang)
        nlp.add_pipe("irf_acronyms", config=config)
        return nlp

    return make


@pytest.fixture(scope="session")
def by_rule():
    """Make (document, acronyms) without a model, so that tests of the tools outlive its weights.

    Runs of capitals are acronyms, defined by any of `long_forms` that stands before the bracket.
    """

    def annotate(document, *long_forms, name="paper.txt", glossary=None):
        if isinstance(document, str):
            document = Document(name, document, name, raw=document)
        text = document.text
        detections = []
        for short in re.finditer(r"\b(?:f?[A-Z]{2,}s?\b|(?:[A-Z]\.){2,})", text):
            end = short.start() - len(" (")
            defining = (each for each in long_forms if text.endswith(f"{each} (", 0, short.start()))
            extent = next(((end - len(each), end) for each in defining), None)
            detections.append(Detection(short.span(), 1.0, extent, 1.0))
        return document, link_mentions(text, detections, glossary or {}, search=False)

    return annotate
