"""Small static word vectors, distilled from a sentence encoder.

They know subjects that the training text lacks, and that "guitar" is near "drummer".
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from scripts.bundle.open_text import OpenDocument
from scripts.common_knowledge import KnownSense
from spacy_irf.core.units import Array
from spacy_irf.senses.context import words_of
from spacy_irf.senses.word_vectors import WordVectors

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_WORD = re.compile(r"\b[a-z]{2,20}\b")
_READ, _FEWEST_DOCUMENTS = 20_000, 8
_WIDTH, _COMMON, _WHITENING = 96, 0.02, 0.5


def _spellings(
    pieces: Sequence[str], documents: Sequence[OpenDocument], known: Sequence[KnownSense]
) -> dict[str, str]:
    """A whole word for each stem. The encoder's own come first, the commonest leading."""
    texts = (each.text[:_READ].lower() for each in documents if each.language == "en")
    counts = Counter(word for text in texts for word in dict.fromkeys(_WORD.findall(text)))
    listed = " ".join(" ".join([each.long, *each.cues]) for each in known if each.language == "en")
    words = [
        *filter(_WORD.fullmatch, pieces),
        *(word for word, count in counts.most_common() if count >= _FEWEST_DOCUMENTS),
        *_WORD.findall(listed.lower()),
    ]
    spellings: dict[str, str] = {}
    for word in words:
        spellings.setdefault(words_of(word)[0], word)
    return spellings


@torch.inference_mode()
def _encode_words(
    documents: Sequence[OpenDocument], known: Sequence[KnownSense]
) -> tuple[list[str], Array]:
    """Stems, roughly the commonest first, and the encoder's vector for each."""
    tokenizer = AutoTokenizer.from_pretrained(_ENCODER, revision=_REVISION)
    encoder = AutoModel.from_pretrained(_ENCODER, revision=_REVISION)
    pieces = tokenizer.convert_ids_to_tokens(list(range(tokenizer.vocab_size)))
    spellings = _spellings(pieces, documents, known)
    rows = []
    words = list(spellings.values())
    for start in range(0, len(words), 128):
        inputs = tokenizer(words[start : start + 128], padding=True, return_tensors="pt")
        summed = (encoder(**inputs).last_hidden_state * inputs.attention_mask[..., None]).sum(1)
        rows.append(torch.nn.functional.normalize(summed).numpy())
    return list(spellings), np.concatenate(rows)


def build_vectors(
    documents: Sequence[OpenDocument], known: Sequence[KnownSense], shares: Mapping[str, float]
) -> WordVectors:
    """The main components, in bytes. Common words are shortened, so that they count for less."""
    words, vectors = _encode_words(documents, known)
    spread = np.array([shares.get(word, 0) for word in words])
    lengths = _COMMON / (_COMMON + spread)
    # Centred on running text, or else all long texts would point the same way.
    vectors = vectors - np.average(vectors, 0, lengths * (spread + 1 / len(words)))
    _, strengths, components = np.linalg.svd(vectors, full_matrices=False)
    reduced = vectors @ components[:_WIDTH].T / strengths[:_WIDTH] ** _WHITENING
    reduced *= (lengths / np.linalg.norm(reduced, axis=1))[:, None]
    return WordVectors(words, np.round(reduced * 127 / abs(reduced).max()).astype(np.int8))
