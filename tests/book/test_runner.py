"""The runner's cache never hides a failing check, and its processes share no state."""

import os
import sys
from collections import defaultdict

import pytest

from bookkit import processes
from bookkit.page import Page
from bookkit.results import Step
from bookkit.runner import Runner
from tests.sites import make_python_fence, make_site

EXAMPLE = """\
# %% flights
from pathlib import Path
from lossbook import check, datasets, sample
with Path("../runs").open("a") as runs:
    runs.write("x")
check.equal("There are 23 flights", len(datasets.challenger()["damage"]), 23)
assert sample.VALUE == 1
"""


def run_and_get_error(root):
    return Runner(root / "docs").submit(Page(root / "docs", "page.md")).result()[-1].error


def count_runs(root):
    return len((root / "runs").read_text())


def replace_text(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.fixture
def site(tmp_path):
    page = (
        "Prose.\n\n" + make_python_fence("", 'example="flights"') + make_python_fence("assert True")
    )
    make_site(tmp_path, {"page.md": page, "examples/page.py": EXAMPLE})
    (tmp_path / "lossbook/sample.py").write_text("VALUE = 1\n")
    assert not run_and_get_error(tmp_path)
    return tmp_path


def test_prose_change_reuses_cached_run(site):
    replace_text(site / "docs/page.md", "Prose", "Better prose")
    assert not run_and_get_error(site)
    assert count_runs(site) == 1


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("docs/page.md", "assert True", "assert False"),
        ("docs/examples/page.py", ", 23)", ", 24)"),
        ("lossbook/sample.py", "VALUE = 1", "VALUE = 20"),
        ("lossbook/datasets/challenger.csv", "66,0\n", ""),
    ],
)
def test_input_change_invalidates_cache_and_failure_is_not_cached(site, file, old, new):
    replace_text(site / file, old, new)
    assert run_and_get_error(site)
    assert run_and_get_error(site)
    assert count_runs(site) == 3


def test_package_upgrade_invalidates_cache(site, monkeypatch):
    metadata = site / "packages/numpy-99.dist-info/METADATA"
    metadata.parent.mkdir(parents=True)
    metadata.write_text("Name: numpy\nVersion: 99\n")
    monkeypatch.syspath_prepend(site / "packages")
    assert not run_and_get_error(site)
    assert count_runs(site) == 2


def test_infinite_loop_times_out(site, monkeypatch):
    monkeypatch.setattr(processes, "TIMEOUT_SECONDS", 2)
    replace_text(site / "docs/page.md", "assert True", "while True: pass")
    assert "exceeded its timeout of 2 s" in run_and_get_error(site)


def run_code(root, code):
    return processes.run_steps(root / "docs", (Step("python", code),), {})[-1]


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_page_sees_nothing_that_an_earlier_page_changed(site, monkeypatch, platform):
    if platform == "linux" != sys.platform:
        pytest.skip("the server forks only on Linux")
    monkeypatch.setattr(processes, "_idle_servers", defaultdict(list))
    (site / "sitecustomize.py").write_text(f"import os, sys, numpy\nsys.platform = {platform!r}\n")
    python_path = os.pathsep.join([str(site), processes.ENVIRONMENT["PYTHONPATH"]])
    monkeypatch.setitem(processes.ENVIRONMENT, "PYTHONPATH", python_path)
    code = """\
import os, numpy
print(os.getppid(), hasattr(numpy, "is_patched"), os.environ.get("IS_PATCHED"))
print(numpy.random.default_rng().random(), hash("text"))
numpy.is_patched = os.environ["IS_PATCHED"] = "yes"
"""
    first, second = run_code(site, code), run_code(site, code)
    assert first == second
    parent_id, *state = first.outputs[0].split()
    assert state[:2] == ["False", "None"]
    assert (int(parent_id) == os.getpid()) == (platform != "linux")


def test_crash_is_reported_and_next_page_runs(site):
    error = run_code(site, "import os; os.write(2, b'last words'); os._exit(3)").error
    assert error == "Python terminated with exit code 3\nlast words"
    assert "EOFError" in run_code(site, "input()").error
    assert run_code(site, "import os; os.write(1, b'7\\n'); print(42)").outputs == ["42"]


def test_package_upgrade_replaces_preloaded_module(site, monkeypatch):
    code = "import numpy, os; print(os.getppid())"
    server_id = run_code(site, code).outputs
    (site / "packages/numpy-98.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(site / "packages")
    assert sys.platform != "linux" or run_code(site, code).outputs != server_id
