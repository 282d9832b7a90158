"""Texts of the kinds that users of other tools report as faults. Model-labelled."""

import json
from pathlib import Path

import pytest
import spacy

from spacy_irf.pipeline.scoring import distinct_pairs

LINES = (Path(__file__).parent / "data/hard_cases.jsonl").read_text("utf-8").splitlines()
# By line number. The model cards list them.
KNOWN_FAILURES = {"default": set(), "open": set()}


def cases():
    for model, failures in KNOWN_FAILURES.items():
        for number, case in enumerate(map(json.loads, LINES), 1):
            marks = [pytest.mark.xfail(reason="see the model card")] * (number in failures)
            yield pytest.param(model, case, id=f"{model}-{number}-{case['kind']}", marks=marks)


@pytest.fixture(scope="module")
def pipelines():
    pipelines = {model: spacy.blank("xx") for model in KNOWN_FAILURES}
    for model, nlp in pipelines.items():
        nlp.add_pipe("irf_acronyms", config={"model": {"weights": model}})
    return pipelines


@pytest.mark.parametrize(("model", "case"), list(cases()))
def test_hard_case(pipelines, model, case):
    mentions = pipelines[model](case["text"])._.acronyms
    pairs = distinct_pairs((each.short, each.long) for each in mentions if each.is_definition)
    assert pairs == distinct_pairs(case["pairs"])
    assert not {each.short for each in mentions} & set(case["not_acronyms"])
