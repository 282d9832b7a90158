"""Which data each model may learn from, and what is kept back from both."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from scripts.assets import SDU22_FOLDERS, fetch, fetch_all
from scripts.bundle.edits import detokenize
from scripts.convert import hold_out
from spacy_irf.corpora import read_corpus
from spacy_irf.files import read_text
from spacy_irf.records import LabelledText

_SDU22_LANGUAGES = {
    "danish": "da",
    "spanish": "es",
    "french": "fr",
    "english-legal": "en",
    "english-scientific": "en",
    "persian": "fa",
    "vietnamese": "vi",
}
_NTREX_LANGUAGES = {"dan": "da", "deu": "de", "fra": "fr", "rus": "ru", "spa": "es", "eng": "en"}


@dataclass
class Labelled:
    language: str
    train: list[LabelledText]
    choose: list[LabelledText]


def labelled_corpora(model: str) -> dict[str, Labelled]:
    def load(name: str) -> list[LabelledText]:
        return read_corpus(fetch(name)).texts

    corpora = {"bioadi": Labelled("en", *hold_out(load("bioc/bioadi_bioc_gold.xml"), 0.15))}
    if model == "default":
        corpora["medstract"] = Labelled("en", *hold_out(load("bioc/medstract_bioc_gold.xml"), 0.5))
        sciai = [detokenize(each) for each in load("sciai/dev.json")]
        corpora["sciai"] = Labelled("en", *hold_out(sciai))
        for name, language in _SDU22_LANGUAGES.items():
            corpora[name] = Labelled(language, *hold_out(load(f"{SDU22_FOLDERS[name]}/train.json")))
    return corpora


def papers(part: str) -> list[Path]:
    """CRAFT papers to `train` on, to `choose` with, or kept for `report`ed figures."""
    parts = defaultdict(list)
    for number, path in enumerate(fetch_all("text/craft/")):
        parts[{0: "report", 5: "choose"}.get(number % 10, "train")].append(path)
    return parts[part]


def eurlex_text(name: str) -> str:
    return re.sub(r"<[^<>]*>", " ", read_text(fetch(f"text/eurlex/{name}"))).replace("  ", " ")


def plain_paragraphs(model: str) -> dict[str, list[str]]:
    """By language. EUR-Lex's test files are kept for reported figures."""
    texts: dict[str, list[str]] = defaultdict(list)
    texts["en"] += map(read_text, papers("train"))
    for language in ("en", "de", "fr"):
        texts[language].append(eurlex_text(f"dev-eurlex.{language}"))
    if model == "default":
        for path in fetch_all("text/ntrex/"):
            if code := _NTREX_LANGUAGES.get(path.suffixes[-2][1:]):
                texts[code].append(read_text(path))
        for language in ("de", "en", "es"):
            articles = json.loads(read_text(fetch(f"text/xquad/xquad.{language}.json")))["data"]
            texts[language] += [part["context"] for each in articles for part in each["paragraphs"]]
    return {
        language: [line for text in own for line in text.splitlines() if line.strip()]
        for language, own in texts.items()
    }
