"""The book's code runs on native Python with the versions in Pyodide's lock file.

The library is the site's wheel, and bookkit is the site's archive. This is also the one run of
every notebook's code, which can import only what the notebook's first cell installs.
"""

import json
import os
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

from bookkit.page import Page
from bookkit.problems.collection import ProblemSet
from tests.environments import UV, create_environment, get_interpreter
from tests.notebooks import NOTEBOOK_PAGES, read_cells
from tests.sites import CHAPTERS, DOCS, ENGLISH_PAGES, ROOT
from tools.fetch_browser_tools import PYODIDE

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LIBRARY_REQUIREMENTS = [re.match(r"[\w-]+", x)[0] for x in PROJECT["dependencies"]]
INSTALL_COMMAND = re.compile(r'^%pip install --quiet "\{wheel_url\}"(.*)$', re.MULTILINE)


def get_visible_code(name):
    return [block.code for block in Page(DOCS, name).blocks if block.kind in {"python", "pycon"}]


def is_covered_by_notebook(name):
    """A notebook has the input of a transcript, but not its expected output."""
    return name in NOTEBOOK_PAGES and all(x.kind != "pycon" for x in Page(DOCS, name).blocks)


def read_requirements(book, name):
    return INSTALL_COMMAND.search(read_cells(book, name, "code")[0])[1].split()


def resolve_dependencies(packages, names):
    """`names`, and all that they depend on."""
    dependencies = (resolve_dependencies(packages, packages[name]["depends"]) for name in names)
    return set(names).union(*dependencies)


@pytest.fixture(scope="module")
def run_cells(book, build_once, require, tmp_path_factory):
    """A function that runs cells in a new process, and returns its output."""
    require(UV, "needs uv on the PATH")
    lock_file = PYODIDE / "pyodide-lock.json"
    require(lock_file.exists(), "run `python -m tools.fetch_browser_tools` first")
    lock = json.loads(lock_file.read_bytes())
    packages = lock["packages"]
    names = {x for name in NOTEBOOK_PAGES for x in read_requirements(book, name)}
    installed = resolve_dependencies(packages, names.union(LIBRARY_REQUIREMENTS))
    pins = [f"{name}=={packages[name]['version']}" for name in installed]
    [wheel] = book.glob("assets/*.whl")
    python_version = lock["info"]["python"].rpartition(".")[0]
    # --no-deps, because Pyodide pairs SymPy with an mpmath that SymPy's metadata excludes.
    environment_directory = build_once(
        "browser-versions",
        lambda directory: create_environment(
            directory, python_version, ["--no-deps", wheel, *pins]
        ),
    )
    script = Path(__file__).with_name("run_cells.py")
    output_path = tmp_path_factory.mktemp("cells") / "output.txt"

    def run_cells(cells, requirements=installed):
        allowed = resolve_dependencies(packages, [*requirements, *LIBRARY_REQUIREMENTS])
        job = {
            "cells": cells,
            "blocked_modules": [x for y in installed - allowed for x in packages[y]["imports"]],
            "archive": str(book / "assets" / "python.zip"),
            "output_path": str(output_path),
        }
        output_path.write_text("")
        print(json.dumps(job), file=server.stdin, flush=True)
        exit_code = int(server.stdout.readline())
        output = output_path.read_text("utf-8")
        assert exit_code == 0, output
        return output

    run_cells.lock = lock
    with subprocess.Popen(
        [get_interpreter(environment_directory), "-I", "-X", "utf8", script],
        cwd=output_path.parent,
        env=os.environ | {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        yield run_cells


def test_environment_has_locked_versions_and_blocks_undeclared_packages(run_cells):
    code = "import sys, numpy, sympy\nprint('%d.%d' % sys.version_info[:2], numpy.__version__)"
    python_version, numpy_version, _ = run_cells([code]).split()
    assert run_cells.lock["info"]["python"].startswith(f"{python_version}.")
    assert numpy_version == run_cells.lock["packages"]["numpy"]["version"]
    with pytest.raises(AssertionError, match="ModuleNotFoundError: import of sympy"):
        run_cells([code], requirements=[])
    with pytest.raises(AssertionError, match=r"ModuleNotFoundError: .*matplotlib"):
        run_cells(["from matplotlib.pyplot import plot"], requirements=[])


@pytest.mark.parametrize("name", NOTEBOOK_PAGES)
def test_notebook_runs(book, run_cells, name):
    _, *cells = read_cells(book, name, "code")
    if is_covered_by_notebook(name):
        assert set(get_visible_code(name)) <= set(cells)
    output = run_cells(cells, read_requirements(book, name))
    if name in CHAPTERS:
        assert "✓" in output
        assert "figure_count=0" not in output


@pytest.mark.parametrize(
    "name", [x for x in ENGLISH_PAGES if get_visible_code(x) and not is_covered_by_notebook(x)]
)
def test_visible_blocks_run(run_cells, name):
    run_cells(get_visible_code(name))


def test_coding_problems_are_graded_as_in_the_build(run_cells):
    steps = ProblemSet(DOCS, CHAPTERS).steps
    assert steps
    run_cells([step.code for step in steps], requirements=[])
