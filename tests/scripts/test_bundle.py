import json
from random import Random

import pytest

from scripts.bundle import sources
from scripts.bundle.edits import apply_edits
from scripts.bundle.mixture import Mixture
from scripts.bundle.repair import repair
from scripts.bundle.rules import Rules
from scripts.bundle.wording import languages
from spacy_irf.corpora import Corpus
from spacy_irf.pipeline.scoring import distinct_pairs, linked_pairs
from spacy_irf.records import LabelledText, Labels


@pytest.fixture(autouse=True)
def in_project(project_root, monkeypatch):
    monkeypatch.chdir(project_root)


def strings(text, extents):
    return [text[slice(*extent)] for extent in extents]


def generate(seed):
    return Mixture({}, {"en": ["A heat pump (HP) hums."]}, Random(seed)).batch(40_000)


def test_generated_examples_are_seeded_and_well_formed():
    examples = generate(1)
    assert examples == generate(1) != generate(2)
    assert sum(len(each.labels.links) for each in examples) > 200
    for each in examples:
        for found in strings(each.text, each.labels.acronyms + each.labels.long_forms):
            assert found == found.strip() != ""


def test_no_hard_case_pair_is_in_the_word_lists(project_root):
    lines = (project_root / "tests/data/hard_cases.jsonl").read_text("utf-8").splitlines()
    hard = distinct_pairs(pair for line in lines for pair in json.loads(line)["pairs"])
    assert not hard & distinct_pairs(pair for each in languages().values() for pair in each.pairs)


def test_rules_label_the_plain_and_mask_the_doubtful():
    text = "A heat pump (HP) with NaCl, IL-2-like DNA, type II and some strain (sn)."
    labels = Rules([]).label(text)
    assert sorted(strings(text, labels.acronyms)) == ["DNA", "HP", "IL-2"]
    assert linked_pairs(text, labels) == {("hp", "heat pump")}
    assert strings(text, labels.masked) == ["sn"]


@pytest.mark.parametrize(
    "text",
    [
        "RT, KLM and JS conceived the study of DNA.",
        "See http://example.org/ABC for DNA (20 KB).",
        "The DNA primer was 5'-TTG CAG CAT GC-3'.",
        "Grant XY-CT-2005-0187 paid for the DNA.",
    ],
)
def test_rules_pass_over_initials_addresses_and_serial_numbers(text):
    labels = Rules([]).label(text)
    assert (strings(text, labels.acronyms), labels.masked) == (["DNA"], [])


def test_repair_follows_the_reader():
    text = "el Fondo de Etiopía (FE), anexo II, de la OIT"
    old = Labels([(21, 23), (32, 34)], [(0, 11)], [((21, 23), (0, 11))])
    new = repair(LabelledText("", text, old), languages()["es"], Rules([])).labels
    assert strings(text, new.long_forms) == ["Fondo de Etiopía"]
    assert (strings(text, new.acronyms), strings(text, new.masked)) == (["FE"], ["OIT"])


@pytest.mark.parametrize(("code", "kept"), [("en", False), ("es", True)])
def test_only_a_translated_name_may_lack_its_acronyms_letters(code, kept):
    old = Labels([(25, 28)], [(0, 23)], [((25, 28), (0, 23))])
    new = repair(
        LabelledText("", "Fondo Mundial del Medio (WXZ)", old), languages()[code], Rules([])
    )
    assert (bool(new.labels.links), bool(new.labels.masked_links)) == (kept, not kept)


def test_edits_move_labels():
    old = LabelledText("", "heat pump (HP)", Labels([(11, 13)], [(0, 9)]))
    new = apply_edits(old, [(2, 2, "-\n"), (9, 10, ""), (11, 11, " "), (13, 13, " ")])
    assert strings(new.text, new.labels.long_forms + new.labels.acronyms) == ["he-\nat pump", "HP"]


def test_each_model_reads_only_what_it_may(monkeypatch, tmp_path):
    empty = tmp_path / "newstest-ref.dan.txt"
    empty.write_text('{"data": []}')
    asked = []
    monkeypatch.setattr(sources, "fetch", lambda name: asked.append(name) or empty)
    monkeypatch.setattr(sources, "fetch_all", lambda name: asked.append(name) or [empty] * 3)
    one_text = Corpus("", [LabelledText("", "", Labels())])
    monkeypatch.setattr(sources, "read_corpus", lambda _: one_text)

    sources.labelled_corpora("open"), sources.plain_paragraphs("open")
    assert all(name.startswith(("bioc/bioadi", "text/craft", "text/eurlex/dev")) for name in asked)
    sources.labelled_corpora("default"), sources.plain_paragraphs("default")
    assert "sdu22/danish/train.json" in asked
    reserved = [name for name in asked if "sdu22" in name and "train" not in name]
    assert not reserved + [name for name in asked if "Ab3P" in name or "test-" in name]
