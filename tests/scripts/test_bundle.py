import json
from random import Random

import pytest

from scripts.bundle import sources
from scripts.bundle.definition_rules import evident_links
from scripts.bundle.edits import apply_edits
from scripts.bundle.material import prepare
from scripts.bundle.mixture import Mixture
from scripts.bundle.open_text import OpenDocument
from scripts.bundle.repair import repair
from scripts.bundle.rules import Rules
from scripts.bundle.train import train
from scripts.bundle.wording import languages
from spacy_irf.core.runtime import Runtime
from spacy_irf.core.settings import Decoding
from spacy_irf.corpora import Corpus
from spacy_irf.pipeline.scoring import distinct_pairs, linked_pairs
from spacy_irf.records import LabelledText, Labels

RULES = Rules(dict.fromkeys(["must", "act", "please", "do"], 99), {"ACT": 5, "IL-2": 5}, {})


@pytest.fixture(autouse=True)
def in_project(project_root, monkeypatch):
    monkeypatch.chdir(project_root)


def strings(text, extents):
    return [text[slice(*extent)] for extent in extents]


def test_no_hard_case_pair_is_in_the_word_lists(project_root):
    lines = (project_root / "tests/data/hard_cases.jsonl").read_text("utf-8").splitlines()
    hard = distinct_pairs(pair for line in lines for pair in json.loads(line)["pairs"])
    assert not hard & distinct_pairs(pair for each in languages().values() for pair in each.pairs)


def test_rules_label_the_plain_and_mask_the_doubtful():
    text = "We MUST add NaCl, IL-2-like DNA, type II and the ACT to GET_URL, PLEASE DO."
    labels = RULES.mentions(text)
    assert sorted(strings(text, labels.acronyms)) == ["DNA", "IL-2"]
    assert strings(text, labels.masked) == ["ACT"]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("A heat pump (HP) and a WF (wind farm).", [("HP", "heat pump"), ("WF", "wind farm")]),
        ('De l\'Agence Fluviale (the "AF").', [("AF", "Agence Fluviale")]),
        ("At the Royal Heat Society (HS), by a fat hen (HF).", []),
    ],
)
def test_only_evident_definitions_are_linked(text, pairs):
    assert [tuple(strings(text, link)) for link in evident_links(text)] == pairs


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
    labels = RULES.mentions(text)
    assert (strings(text, labels.acronyms), labels.masked) == (["DNA"], [])


def test_repair_follows_the_reader():
    text = "el Fondo de Etiopía (FE), anexo II, de la OIT"
    old = Labels([(21, 23), (32, 34)], [(0, 11)], [((21, 23), (0, 11))])
    new = repair(LabelledText("", text, old), languages()["es"], RULES).labels
    assert strings(text, new.long_forms) == ["Fondo de Etiopía"]
    assert (strings(text, new.acronyms), strings(text, new.masked)) == (["FE"], ["OIT"])


@pytest.mark.parametrize(("code", "kept"), [("en", False), ("es", True)])
def test_only_a_translated_name_may_lack_its_acronyms_letters(code, kept):
    old = Labels([(25, 28)], [(0, 23)], [((25, 28), (0, 23))])
    new = repair(LabelledText("", "Fondo Mundial del Medio (WXZ)", old), languages()[code], RULES)
    assert (bool(new.labels.links), bool(new.labels.masked_links)) == (kept, not kept)


def test_edits_move_labels():
    old = LabelledText("", "heat pump (HP)", Labels([(11, 13)], [(0, 9)]))
    new = apply_edits(old, [(2, 2, "-\n"), (9, 10, ""), (11, 11, " "), (13, 13, " ")])
    assert strings(new.text, new.labels.long_forms + new.labels.acronyms) == ["he-\nat pump", "HP"]


def test_the_model_reads_only_what_it_may(monkeypatch, tmp_path):
    empty = tmp_path / "empty.txt"
    empty.write_text("")
    asked = []
    monkeypatch.setattr(sources, "fetch", lambda name: asked.append(name) or empty)
    monkeypatch.setattr(sources, "fetch_all", lambda name: asked.append(name) or [empty] * 3)
    monkeypatch.setattr(sources, "read_source", lambda *names: asked.append(names[1:]) or [])
    one_text = Corpus("", [LabelledText("", "", Labels())])
    monkeypatch.setattr(sources, "read_corpus", lambda _: one_text)
    sources.documents(), sources.abstracts()
    assert set(asked) == {"bioc/bioadi_bioc_gold.xml", "text/craft/", ()}


def mixture(seed):
    text = "The Board for Royal Mills (BRM) runs a heat pump (HP). The HP hums, as the BRM knows."
    listed = [("BRM", "board for royal mills")]
    documents = [OpenDocument("own", str(n), "en", text, listed) for n in range(3)]
    material = prepare(documents, [], [], Random(seed))
    return Mixture(material, [], Random(seed)), material.lexicon


def test_examples_are_seeded_and_well_formed():
    examples, again, other = (mixture(seed)[0].batch(20_000) for seed in (1, 1, 2))
    assert examples == again != other
    real = set().union(*(linked_pairs(e.text, e.labels) for e in examples if e.id == "own"))
    assert {("hp", "heat pump"), ("brm", "board for royal mills")} <= real
    for each in examples:
        for found in strings(each.text, each.labels.acronyms + each.labels.long_forms):
            assert found == found.strip() != ""


def test_training_gives_weights_that_know_the_corpus():
    saved = []
    train(*mixture(0), 2, lambda _, weights: saved.append(weights))
    assert saved[-1].lexicon.as_acronym("BRM") and saved[-1].lexicon.as_word("pump")
    assert len(Runtime(saved[-1]).predict(["A heat pump (HP)."], Decoding())) == 1
