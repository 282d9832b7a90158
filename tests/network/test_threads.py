"""In new processes, since a process that has used OpenMP is never the same again."""

import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

FORKS = """
import multiprocessing, sys
import spacy, torch
from spacy.training import Example

def count(text):
    # The user's own torch code must work in the child too.
    (torch.ones(500, 500) + 1).sum()
    return len(nlp(text).spans)

nlp, text = spacy.blank("en"), "A heat pump (HP) is here. " * 100
if sys.argv[1:]:
    model = {"name": sys.argv[1], "get_spans": {"@span_getters": "spacy-irf.byte_windows.v1"}}
    nlp.add_pipe("transformer", config={"model": model})
    listener = {"@architectures": "spacy-transformers.TransformerListener.v1"}
    listener["pooling"] = {"@layers": "reduce_mean.v1"}
    model = {"@architectures": "spacy-irf.Encoded.v1", "tok2vec": listener}
    nlp.add_pipe("irf_acronyms", config={"model": model})
    example = Example.from_dict(nlp.make_doc(text), {"spans": {"acronyms": [(13, 15, "ACRONYM")]}})
    nlp.update([example], sgd=nlp.initialize())
else:
    nlp.add_pipe("irf_acronyms")
for _ in range(2):
    assert [len(doc.spans) for doc in nlp.pipe([text] * 4, n_process=2, batch_size=1)] == [1] * 4
    count(text)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(count, [text] * 2) == [1, 1]
"""

COUNTS = """
import os, sys
import spacy, torch

asked = torch.get_num_threads()
nlp, text = spacy.blank("en"), "A heat pump (HP) is here. " * 2000
nlp.add_pipe("irf_acronyms")
running = len(os.listdir("/proc/self/task"))
for pipeline in (nlp, spacy.load(sys.argv[1])):
    assert pipeline(text)._.acronyms
assert len(os.listdir("/proc/self/task")) <= running
assert torch.get_num_threads() == asked
"""


def run(program, *arguments):
    subprocess.run([sys.executable, "-c", program, *arguments], check=True, timeout=300)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.parametrize("transformer", [False, True])
def test_forked_workers_do_not_hang(transformer, tiny_encoder):
    run(FORKS, *[tiny_encoder] * transformer)


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_compact_models_start_no_threads_and_leave_the_setting_alone():
    run(COUNTS, Path(__file__).parents[1] / "data/version-1/pipeline")
