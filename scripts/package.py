"""Building a wheel from a trained pipeline, with true requirements, licence and scores."""

from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.cli.package import package as spacy_package

from scripts.assets import SDU22_FOLDERS
from scripts.convert import corpus_name
from scripts.train import training_folder
from spacy_irf.errors import InputError
from spacy_irf.pipeline.terms import FIRST_DEFAULT

_PACKAGES = Path("packages")
_SDU22 = {
    "name": "SDU@AAAI-22 shared task 1 (MACRONYM)",
    "author": "Veyseh et al.",
    "url": "https://github.com/amirveyseh/AAAI-22-SDU-shared-task-1-AE",
    "license": "CC BY-NC-SA 4.0",
}


def _licence(corpus: str, inherited: list[dict[str, str]]) -> str:
    """A model is bound by its data, and we cannot know the terms of a user's own."""
    if corpus in SDU22_FOLDERS or FIRST_DEFAULT.source in inherited:
        return _SDU22["license"]
    return "MIT" if corpus == "sample" and not inherited else "Proprietary"


def package(corpus: str, package_version: str = "0.1.0", licence: str = "auto") -> None:
    folder, name = training_folder(corpus), corpus_name(corpus)
    model, metrics = folder / "model-best", folder / "metrics.json"
    if not metrics.is_file():
        raise InputError(metrics, "not found; run `spacy project run train` for this corpus first")
    # Once loaded, the component names the bundled model that its weights came from.
    nlp = spacy.load(model)
    inherited = nlp.meta.get("sources", [])
    sources = [_SDU22 if corpus in SDU22_FOLDERS else {"name": name}, *inherited]
    if transformer := nlp.config["components"].get("transformer"):
        sources.append({"name": transformer["model"]["name"]})
    identifier = "".join(c if c.isascii() and c.isalnum() else "_" for c in name.lower())
    meta = srsly.read_json(model / "meta.json") | {
        "name": f"irf_{identifier}".strip("_"),
        "version": package_version,
        "description": f"Finds and links acronyms and long forms. Trained on {name}.",
        "license": _licence(corpus, inherited) if licence == "auto" else licence,
        "sources": sources,
        # Later releases open what earlier ones saved, so there is no upper bound.
        "requirements": [f"spacy-irf>={version('spacy-irf')}"],
        # On dev, in place of the scores that chose the checkpoint.
        "performance": srsly.read_json(metrics),
    }
    _PACKAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        meta_path = Path(scratch) / "meta.json"
        srsly.write_json(meta_path, meta)
        spacy_package(
            model,
            _PACKAGES,
            meta_path,
            create_sdist=False,
            create_wheel=True,
            force=True,
            silent=False,
        )
