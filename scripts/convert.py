"""From raw corpora to the DocBins that spaCy trains on."""

from pathlib import Path

import spacy
from spacy.tokens import DocBin

from scripts.assets import SDU22_FOLDERS, fetch
from spacy_irf.corpora import read_corpus
from spacy_irf.corpora.splitting import corpus_files, hold_out
from spacy_irf.errors import InputError
from spacy_irf.records import LabelledText
from spacy_irf.tools.finetune import reference_doc

SAMPLE_FOLDER = Path("assets/sample")
_MIN_TEXTS = 5


def corpus_name(corpus: str) -> str:
    """What the folders under corpus/ and training/ are called."""
    return corpus if corpus in (*SDU22_FOLDERS, "sample") else Path(corpus).resolve().stem


def docbin_path(corpus: str, part: str) -> Path:
    return Path("corpus") / corpus_name(corpus) / f"{part}.spacy"


def _source_files(corpus: str) -> tuple[list[Path], list[Path]]:
    """The training files and the dev files."""
    if corpus in SDU22_FOLDERS:
        folder = SDU22_FOLDERS[corpus]
        return [fetch(f"{folder}/train.json")], [fetch(f"{folder}/dev.json")]
    path = SAMPLE_FOLDER if corpus == "sample" else Path(corpus)
    if not path.exists():
        known = ", ".join([*SDU22_FOLDERS, "sample"])
        raise InputError(corpus, f"is not a file or folder, nor one of {known}")
    return corpus_files(path)


def read_parts(corpus: str) -> tuple[list[LabelledText], list[LabelledText], list[str]]:
    """The training texts, the dev texts, and each repair and drop."""
    changes: list[str] = []

    def read(paths: list[Path]) -> list[LabelledText]:
        texts = []
        for path in paths:
            loaded = read_corpus(path)
            print(f"{path}: {loaded.report}")
            changes.extend(f"{path}: repaired: {line}" for line in loaded.report.repaired)
            changes.extend(f"{path}: dropped: {line}" for line in loaded.report.dropped)
            texts += loaded.texts
        return texts

    train, dev = map(read, _source_files(corpus))
    if len(train) < _MIN_TEXTS:
        raise InputError(corpus, f"{len(train)} texts are too few; give at least {_MIN_TEXTS}")
    if not any(each.labels.acronyms for each in train):
        raise InputError(corpus, "has no labelled acronyms to learn from")
    if not dev:
        train, dev = hold_out(train, 0.1)
    return train, dev, changes


def convert(corpus: str, lang: str = "xx") -> None:
    """Write train, choose (for picking checkpoints) and dev (for the reported score)."""
    folder = docbin_path(corpus, "train").parent
    train, dev, changes = read_parts(corpus)
    train, choose = hold_out(train)
    nlp = spacy.blank(lang)
    folder.mkdir(parents=True, exist_ok=True)
    for part, texts in (("train", train), ("choose", choose), ("dev", dev)):
        DocBin(docs=(reference_doc(nlp, each) for each in texts)).to_disk(docbin_path(corpus, part))
        print(f"{docbin_path(corpus, part)}: {len(texts)} texts")
    (folder / "changes.txt").write_text("".join(f"{line}\n" for line in changes), "utf-8")
    if changes:
        print(f"Each repair and drop is listed in {folder / 'changes.txt'}")
