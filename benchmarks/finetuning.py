"""What 50 examples gain in a new domain, and what they cost on the Ab3P corpus."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.training import Corpus

from benchmarks.accuracy import ab3p, pair_counts
from benchmarks.page import table
from benchmarks.systems import irf_pipeline
from scripts.assets import SDU22_FOLDERS, fetch
from scripts.convert import docbin_path
from scripts.train import training_folder
from spacy_irf.pipeline.scoring import Counts

_EXAMPLES = 50


def _scores(nlp: Language, corpus: str, key: str) -> tuple[float, float]:
    texts, gold = ab3p()
    found = (doc._.acronyms for doc in nlp.pipe(texts))
    pairs = Counts(*pair_counts(gold, found).sum(0).tolist())
    return nlp.evaluate(list(Corpus(docbin_path(corpus, "dev"))(nlp)))[key], pairs.f1


def _change(corpus: str, key: str) -> list[str]:
    command = [sys.executable, "-m", "spacy", "project", "run", "finetune", "."]
    command += ["--vars.corpus", corpus]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    before = _scores(irf_pipeline(), corpus, key)
    after = _scores(spacy.load(training_folder(corpus) / "model-best"), corpus, key)
    return [f"{100 * old:.1f} → {100 * new:.1f}" for old, new in zip(before, after, strict=True)]


def finetuning_table() -> str:
    notes = _change("assets/ward-notes", "irf_short_f")
    source = SDU22_FOLDERS["danish"]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "danish-50")
        folder.mkdir()
        records = json.loads(fetch(f"{source}/train.json").read_bytes())
        (folder / "train.json").write_text(json.dumps(Random(0).sample(records, _EXAMPLES)))
        (folder / "dev.json").write_bytes(fetch(f"{source}/dev.json").read_bytes())
        danish = _change(str(folder), "irf_macro_f")
    rows = [
        ["Ward notes, acronym F1", *notes],
        ["SDU-22 Danish dev, macro F1", *danish],
    ]
    return table(["New domain", "There", "Ab3P corpus, pair F1"], rows)
