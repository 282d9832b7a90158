import shutil

import pytest
import spacy
import srsly
from spacy.cli.package import package

from spacy_irf.cli import main

TERMS = "irf_acronyms/LICENSES_SOURCES.md"


@pytest.fixture
def released(project_root, tmp_path):
    """A folder as 0.1.0 saved one: version 1 features, a bundled name and an empty licence."""

    def make(weights):
        folder = tmp_path / "released"
        shutil.copytree(project_root / "tests/data/version-1/pipeline", folder)
        cfg = folder / "irf_acronyms/cfg"
        srsly.write_json(cfg, srsly.read_json(cfg) | {"weights": weights})
        return folder

    return make


def licences(meta):
    return meta["license"], [each["license"] for each in meta.get("sources", [])]


def test_plain_spacy_package_carries_the_terms_and_credits(make_nlp, tmp_path):
    make_nlp().to_disk(tmp_path / "saved")
    package(tmp_path / "saved", tmp_path, create_sdist=False)
    built = tmp_path / "en_pipeline-0.0.0"
    assert licences(srsly.read_json(built / "meta.json")) == ("CC-BY-4.0", ["CC-BY-4.0"])
    text = (built / "en_pipeline/en_pipeline-0.0.0" / TERMS).read_text("utf-8")
    for credit in ("Copyright (c) 2017 NASA", "Open Government Licence v3.0", "Kuo et al. 2009"):
        assert credit in text


def test_a_pipelines_own_licence_and_sources_stay(tmp_path):
    nlp = spacy.blank("en", meta={"license": "MIT", "sources": [{"name": "A", "license": "0BSD"}]})
    nlp.add_pipe("irf_acronyms")
    nlp.to_disk(tmp_path)
    assert licences(spacy.load(tmp_path).meta) == ("MIT", ["0BSD", "CC-BY-4.0"])


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ("default", ("CC-BY-NC-SA-4.0", ["CC-BY-NC-SA-4.0"])),
        ("open", ("CC-BY-4.0", ["CC-BY-4.0"])),
        (None, ("", [])),
    ],
)
def test_released_weights_keep_their_terms(released, make_nlp, tmp_path, weights, expected):
    folder, again = released(weights), tmp_path / "again"
    assert licences(spacy.load(folder).meta) == expected
    nlp = make_nlp()
    nlp.to_disk(again)
    nlp.get_pipe("irf_acronyms").from_disk(folder / "irf_acronyms", exclude=["vocab"])
    nlp.to_disk(again)
    assert licences(srsly.read_json(again / "meta.json")) == expected
    assert licences(spacy.load(again).meta) == expected
    assert licences(make_nlp().from_bytes(nlp.to_bytes()).meta) == expected
    if weights:
        text = (again / TERMS).read_text("utf-8")
        assert expected[0] in text and "NASA" not in text
    else:
        assert not (again / TERMS).exists()


def test_finetuned_released_weights_stay_non_commercial(released, project_root, tmp_path):
    data, tuned = project_root / "assets/ward-notes", tmp_path / "tuned"
    options = ["--model", released("default"), "--output", tuned, "--epochs", 1]
    assert main(["finetune", str(data), *map(str, options)]) == 0
    package(tuned, tmp_path, create_sdist=False)
    meta = srsly.read_json(tmp_path / "xx_pipeline-0.0.0/meta.json")
    assert licences(meta) == ("CC-BY-NC-SA-4.0", ["CC-BY-NC-SA-4.0"])
    assert "Non-commercial" in (tuned / TERMS).read_text("utf-8")
