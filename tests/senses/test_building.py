from dataclasses import replace

import pytest

from spacy_irf import Acronym
from spacy_irf.senses import building, word_counts
from spacy_irf.senses.reading import read_glossary
from spacy_irf.tools import GlossaryEntry, build_glossary, format_glossary

CNN = "convolutional neural network"


def test_variants_merge_across_documents(by_rule):
    plural = "Convolutional neural networks"
    first = by_rule(f"{plural} (CNNs) see. CNNs learn. CNNs grow.", plural, name="a.txt")
    second = by_rule(f"A {CNN} (CNN) sees.", CNN, name="b.txt")
    assert build_glossary([first, second]) == [
        GlossaryEntry("CNN", CNN, 4, ("a.txt", "b.txt"), ("CNNs",), (plural,))
    ]


def test_senses_stay_apart_with_the_commonest_first(by_rule):
    senses = ("region of interest", "return on investment")
    text = "A region of interest (ROI). The return on investment (ROI). This ROI is high."
    entries = build_glossary([by_rule(text, *senses)])
    assert [(entry.long, entry.count) for entry in entries] == [(senses[1], 2), (senses[0], 1)]


def test_the_spelling_defined_most_often_heads_the_entry(by_rule):
    title = CNN.title()
    results = [by_rule(f"{title} (CNN). " + "CNN. " * 9, title)]
    results += [by_rule(f"{CNN} (CNN)", CNN, name=name) for name in "ab"]
    assert build_glossary(results)[0].long == CNN


def test_order_is_alphabetical_and_case_keeps_acronyms_apart(by_rule):
    glossary = {"GPU": "graphics processor", "fMRI": "scan", "FMRI": "scan", "AI": "thinking"}
    entries = build_glossary([by_rule("GPU, fMRI, FMRI and AI", glossary=glossary)])
    assert [entry.short for entry in entries] == ["AI", "FMRI", "fMRI", "GPU"]


def test_an_undefined_mention_counts_towards_no_sense(by_rule):
    results = [by_rule(f"{CNN} (CNN)", CNN, name="a.txt"), by_rule("CNN reports", name="b.txt")]
    assert build_glossary(results) == [GlossaryEntry("CNN", CNN, 1, ("a.txt",))]


def test_the_evidence_is_written_and_read_back(by_rule, tmp_path):
    texts = [f"It rained. A {CNN} (CNN) sees {what}. CNN learns." for what in ("cats", "dogs")]
    entries = build_glossary(by_rule(text, CNN, name=text) for text in texts)
    assert entries[0].example == f"A {CNN} (CNN) sees cats."
    (tmp_path / "g.json").write_text(format_glossary(entries, "json"))
    (sense,) = read_glossary(tmp_path / "g.json")["CNN"]
    assert (sense.documents, sense.context["learns"], sense.context["dogs"]) == (2, 2, 1)


def test_guesses_are_no_evidence_and_do_not_lead(by_rule):
    document, mentions = by_rule("CNN aired it, and CNN aired it again.", name="b.txt")
    results = [by_rule(f"{CNN} (CNN)", CNN)]
    for long, source in [(CNN, "document"), *[("Cable News Network", "inventory")] * 3]:
        guesses = [replace(each, long=long, link_score=0.7, source=source) for each in mentions]
        results.append((document, guesses))
    defined, guessed = build_glossary(results)
    assert (defined.long, defined.defined_in, defined.confidence) == (CNN, 1, 1.0)
    assert "aired" not in defined.context
    assert (guessed.source, guessed.confidence) == ("inventory", 0.7)
    assert (guessed.defined_in, guessed.context) == (0, {})
    assert "Cable News Network (guess)" in format_glossary([guessed]).replace("\\", "")


def test_the_telling_words_are_kept(by_rule, monkeypatch):
    monkeypatch.setattr(word_counts, "_KEPT", 2)
    texts = [f"and the nets (AB) {word} pixel" for word in ("one", "two", "six")]
    texts += [f"and the news (AB) {word} anchor" for word in ("red", "tan", "sky")]
    entries = build_glossary(by_rule(text, "nets", "news") for text in texts)
    assert [each.context for each in entries] == [{"nets": 3, "pixel": 3}, {"anchor": 3, "news": 3}]


def test_a_flood_of_senses_words_and_sources_stays_bounded(by_rule, monkeypatch):
    monkeypatch.setattr(building, "_SOURCE_CHARACTERS", 300)
    for name, limit in {"_ALL_HELD": 100, "_ALL_KEPT": 40, "_VOCABULARY": 50}.items():
        monkeypatch.setattr(word_counts, name, limit)
    builder = building.GlossaryBuilder(max_senses=10)
    for number in range(400):
        word = str(number).translate(str.maketrans("0123456789", "abcdfghjkm"))
        text = f"{CNN} (CNN) pixel x{word} y{word}"
        document, found = by_rule(text, CNN, name=str(number))
        once = Acronym("X", 0, 1, f"x{word}", 0, 1, True)
        builder.add(building.usages_in(document, [*found, once]))
        assert len(builder._senses) <= 15 and len(builder._words._corpus) <= 50
        assert sum(map(len, builder._words._contexts.values())) <= 100
    with pytest.warns(UserWarning, match="limit of 10 senses"):
        common, *rare = entries = builder.finish()
    assert (common.count, common.documents, common.defined_in, len(rare)) == (400, 400, 400, 9)
    assert common.sources[0] == "0" and len(common.sources) < 60
    assert sum(len(each.context) for each in entries) <= 40
