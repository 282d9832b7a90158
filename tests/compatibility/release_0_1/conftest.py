import json
from pathlib import Path

import pytest

PAPER = (
    "We used magnetic resonance imaging (MRI). The MRI was slow.\n"
    "The scan was sent to the QZX for review.\n"
)


@pytest.fixture
def paper(tmp_path, monkeypatch):
    """The text of `notes/paper.txt`, in a working folder that also has it in other forms."""
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/paper.txt").write_text(PAPER)
    Path("records.data").write_text(json.dumps({"pmid": 7, "abstract": PAPER}) + "\n")
    Path("terms.csv").write_text("QZX,query zone\n")
    # QZX is left out, so that there is an error to list.
    spans = [{"start": 8, "end": 34, "label": "LONG_FORM"}]
    spans += [{"start": start, "end": start + 3, "label": "ACRONYM"} for start in (36, 46)]
    labelled = {"version": 1, "id": "gold", "text": PAPER, "spans": spans, "links": [[1, 0]]}
    Path("gold.jsonl").write_text(json.dumps({**labelled, "defined_only": False}) + "\n")
    return PAPER
