from spacy_irf.tools import GlossaryEntry, build_glossary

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
