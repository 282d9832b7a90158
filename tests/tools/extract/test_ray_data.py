import configparser
import json
import os
from unittest import mock

import pytest
import ray
from ray._private import ray_constants

from spacy_irf import InputError
from spacy_irf.documents.sources import find_sources
from spacy_irf.documents.tabular import Fields
from spacy_irf.tools.extract import ray_data
from spacy_irf.tools.extract.batches import Batches


def test_a_batch_that_keeps_killing_its_worker_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = (json.dumps({"id": f"note{number}", "text": "Text."}) for number in range(8))
    (tmp_path / "in.jsonl").write_text("\n".join(records))
    deaths = tmp_path / "deaths"

    def extractor(batch):
        if batch.number == 1:
            with deaths.open("a") as file:
                file.write("x")
            os._exit(1)
        return batch.number

    batches = Batches(list(find_sources("in.jsonl")), Fields("text", "id"), 2, 1000)
    results = ray_data.run_on_ray(extractor, batches, 1, "local")
    assert next(results) == 0
    with pytest.raises(ChildProcessError, match=r"batch 1 \(in.jsonl: note2 to in.jsonl: note3\)"):
        next(results)
    assert len(deaths.read_text()) == ray_data.MAX_ATTEMPTS


@pytest.mark.parametrize("address", ["local", "auto"])
def test_ray_starts_with_its_uv_upload_off(monkeypatch, address):
    name, seen = "RAY_ENABLE_UV_RUN_RUNTIME_ENV", []
    monkeypatch.setattr(ray_constants, name, True)
    monkeypatch.setattr(
        ray, "init", lambda *_, **__: seen.append((os.environ[name], getattr(ray_constants, name)))
    )
    with ray_data._connect(address, 1):
        assert seen == [("0", False)]


def test_another_release_is_not_started(monkeypatch):
    monkeypatch.setattr(ray, "__version__", "2.62.0")
    monkeypatch.setattr(ray, "init", mock.Mock())
    with pytest.raises(InputError, match="not 2.62.0"), ray_data._connect("local", 1):
        pass
    ray.init.assert_not_called()


def test_the_extra_installs_only_the_patched_release(project_root):
    setup = configparser.ConfigParser()
    setup.read(project_root / "setup.cfg")
    major, minor, _ = ray_data.PATCHED_RELEASE.split(".")
    wanted = f"ray[data]>={major}.{minor},<{major}.{int(minor) + 1}"
    assert setup["options.extras_require"]["ray"].strip() == wanted
