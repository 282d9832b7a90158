import re

import pytest

from spacy_irf.records import Detection
from spacy_irf.senses.linker import Linker
from spacy_irf.senses.options import SenseOptions
from spacy_irf.senses.reading import read_glossary

SHORTS = ["n/v", "c/o", "htn", "s", "FedRAMP", "FedRAMP High", ".NET", "AT", "IL", "IT", "GCS"]
GLOSSARY = {short: f"long {short}" for short in SHORTS} | {"PE": ["embolism", "examination"]}


def link(text, *marks, chooser=None, **options):
    detections = [Detection(re.search(re.escape(mark), text).span(), 0.8) for mark in marks]
    return Linker(read_glossary(GLOSSARY), SenseOptions(**options), chooser).link(text, detections)


@pytest.mark.parametrize(
    ("text", "marks", "expected"),
    [
        ("Patient c/o n/v; known htn.", [], ["c/o", "n/v", "htn"]),
        ("tightness, abc/o, n/va, IL-6, it's gcs", [], []),
        ("FedRAMP High or FedRAMP Highway, on .NET", [], ["FedRAMP High", "FedRAMP", ".NET"]),
        ("FedRAMP-ready at AT&T", ["FedRAMP-ready", "AT&T"], ["FedRAMP", "AT&T"]),
        ("htn/GCS and PEs", ["htn/GCS"], ["htn", "GCS", "PEs"]),
        ("上传到GCS。", [], ["GCS"]),
    ],
)
def test_entries_are_matched_as_whole_words(text, marks, expected):
    assert [each.short for each in link(text, *marks, match_glossary=True)] == expected
    assert [each.short for each in link(text, *marks)] == marks


def test_a_match_keeps_the_models_score():
    assert [each.score for each in link("GCS, htn", "GCS", match_glossary=True)] == [0.8, 1.0]


def test_case_is_ignored_on_request():
    found = link("İ put HTN in gcs, its home", ignore_case=True)
    assert [(each.short, each.long, each.source) for each in found] == [
        ("HTN", "long htn", "glossary"),
        ("gcs", "long GCS", "glossary"),
    ]


def test_the_texts_definition_wins_over_a_match():
    linker = Linker(read_glossary(GLOSSARY), SenseOptions(match_glossary=True))
    found = linker.link("coma scale (GCS), GCS", [Detection((12, 15), 1.0, (0, 10), 1.0)])
    assert [each.long for each in found] == ["coma scale"] * 2


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "embolism"),
        ({"resolve": True}, "examination"),
        ({"resolve": True, "resolve_threshold": 0.9}, None),
    ],
)
def test_the_first_sense_wins_unless_the_chooser_is_asked(options, expected):
    (found,) = link("on pe", ignore_case=True, chooser=lambda question: [0.1, 0.8], **options)
    assert found.long == expected


def test_unusable_settings_are_named():
    with pytest.raises(ValueError, match="resolve_threshold"):
        link("", resolve_threshold=60)
    with pytest.raises(ValueError, match="chooser"):
        link("", chooser="mine")
