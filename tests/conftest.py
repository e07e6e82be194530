import os
import traceback

import pytest
from filelock import FileLock

from tests.sites import ROOT, run_mkdocs

# Idle BLAS and OpenMP threads spin by default, on the cores of the other pytest-xdist workers.
# These make them sleep instead. A thread limit would leave the library's threaded code untested.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # log2 of the cycles to spin; the minimum
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """A function that returns the directory `name`, which all pytest-xdist workers share.

    The first worker to ask calls `build(directory)`. If that raises, every caller's test fails.
    """
    shared_directory = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared_directory = shared_directory.parent

    def build_once(name, build):
        directory, error_file = shared_directory / name, shared_directory / f"{name}-error.txt"
        with FileLock(shared_directory / f"{name}.lock"):
            if not error_file.exists():
                error = ""
                try:
                    directory.mkdir()
                    build(directory)
                except Exception:
                    error = traceback.format_exc()
                error_file.write_text(error, encoding="utf-8")
        if error := error_file.read_text(encoding="utf-8"):
            pytest.fail(f"the build of {name!r} failed:\n{error}", pytrace=False)
        return directory

    return build_once


@pytest.fixture(scope="session")
def book(build_once):
    """The directory of the built site, configured to be hosted under /book/."""

    def build_book(site_directory):
        urls = {
            "SITE_URL": "http://localhost/book/",
            "PYODIDE_URL": "/pyodide/",
            "EDITOR_URL": "/editor/",
        }
        process = run_mkdocs(ROOT, "build", "--strict", "--site-dir", site_directory, **urls)
        assert process.returncode == 0, process.stderr

    return build_once("book", build_book)


@pytest.fixture(scope="session")
def require():
    """A function that skips a test whose dependency is missing. In CI, it fails the test."""

    def require_dependency(is_available, message):
        if not is_available:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(message)

    return require_dependency
