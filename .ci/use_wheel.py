"""`use_wheel.py CHECKOUT`: check the installed wheel's files, and do the main job with it."""

import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import spacy

from spacy_irf import Finder

LONG = "Magnetic resonance imaging"
TEXT = f"{LONG} (MRI) is slow. Two MRIs were lost."


def check_files(checkout: Path) -> None:
    """The wheel holds all of the package, and nothing of scripts/, benchmarks/ or tests/."""
    installed = {
        str(path)
        for path in metadata.files("spacy-irf") or ()
        if not path.parts[0].endswith(".dist-info") and path.name != "spacy-irf"
    }
    source = {
        path.relative_to(checkout).as_posix()
        for path in checkout.glob("spacy_irf/**/[!.]*")
        if path.is_file()
    }
    different = sorted(name for name in installed ^ source if not name.endswith(".pyc"))
    assert not different, f"in only one of the wheel and spacy_irf/: {different}"


def check_licence() -> None:
    fields = metadata.metadata("spacy-irf")
    assert fields["License-Expression"] == "MIT AND CC-BY-4.0 AND Apache-2.0"
    names = {Path(each).name for each in fields.get_all("License-File", [])}
    assert names == {"LICENSE", "NOTICE", "default.md", "inventory.md", "Apache-2.0.txt"}, names


def use_component(weights: str) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("irf_acronyms", config={"model": {"weights": weights}})
    found = [(each.short, each.long) for each in nlp(TEXT)._.acronyms]
    assert found == [("MRI", LONG), ("MRIs", LONG)], found


def run_command(*arguments: str) -> str:
    script = Path(sys.executable).with_name("spacy-irf")
    return subprocess.check_output([script, *arguments], input=TEXT, encoding="utf-8")


def use_inventory() -> None:
    assert Finder(resolve=True).find("The GPU ran out of RAM.")[0].source == "inventory"


def finetune(data: Path) -> None:
    run_command("finetune", str(data), "--output", "tuned")
    found = spacy.load("tuned")("the window was opened at the request of the pt")._.acronyms
    assert [each.short for each in found] == ["pt"], found


if __name__ == "__main__":
    check_files(Path(sys.argv[1]))
    check_licence()
    use_component("default")
    use_component("open")
    assert json.loads(run_command("extract", "--format", "jsonl"))["acronyms"][1]["long"] == LONG
    assert LONG in run_command("report")
    use_inventory()
    finetune(Path(sys.argv[1], "assets/ward-notes"))
