"""Runs each page in its own subprocess, and caches the results of successful runs."""

import hashlib
import logging
import os
import pickle
import sys
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from bookkit.page import Page
from bookkit.problems.collection import ProblemSet
from bookkit.processes import PACKAGE_DIRECTORY, list_packages, run_steps
from bookkit.results import Result, Step

logger = logging.getLogger("mkdocs.bookkit")

UNUSED_CACHE_TTL_SECONDS = 86_400


class Runner:
    """The runs of one build. Pages with the same code, such as two editions, share a run."""

    def __init__(self, docs_directory: Path) -> None:
        self.docs_directory = docs_directory
        root = docs_directory.parent
        self.cache_directory = root / ".cache" / "pages"
        self.fingerprint = _compute_fingerprint(
            root / "lossbook", docs_directory / "tables", PACKAGE_DIRECTORY
        )
        self._executor = ThreadPoolExecutor(os.process_cpu_count())
        self._futures: dict[str, Future[list[Result]]] = {}

    def compute_cache_key(self, page: Page | ProblemSet) -> str:
        """A digest of everything that the page's results depend on."""
        inputs = (self.fingerprint, page.steps, page.catalogs)
        return hashlib.sha256(repr(inputs).encode()).hexdigest()

    def submit(self, page: Page | ProblemSet) -> Future[list[Result]]:
        """Schedule a run: one result per block, up to and including the first that fails."""
        key = self.compute_cache_key(page)
        if key not in self._futures:
            cache_file = self.cache_directory / key
            self._futures[key] = self._executor.submit(self._load_or_run, page, cache_file)
        return self._futures[key]

    def start_server(self, pages: Iterable[Page]) -> None:
        """Have a fork server preload what `pages` import, before the first edit needs it."""
        code = "\n".join(step.code for page in pages for step in page.steps)
        step = Step("prose", code)  # whose code is not executed
        self._executor.submit(run_steps, self.docs_directory, (step,), {})

    def cancel_pending(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    def prune_cache(self) -> None:
        cutoff = time.time() - UNUSED_CACHE_TTL_SECONDS
        for cache_file in self.cache_directory.glob("*"):
            if cache_file.stem not in self._futures and cache_file.stat().st_mtime < cutoff:
                cache_file.unlink(missing_ok=True)

    def _load_or_run(self, page: Page | ProblemSet, cache_file: Path) -> list[Result]:
        if all(step.kind == "prose" and not step.values for step in page.steps):
            return [Result() for _ in page.steps]
        if cache_file.exists():
            return list(pickle.loads(cache_file.read_bytes()))
        start_time = time.perf_counter()
        results = run_steps(self.docs_directory, page.steps, page.catalogs)
        logger.info(f"Ran {page.name} in {time.perf_counter() - start_time:.1f} s")
        if not results[-1].error:
            self.cache_directory.mkdir(parents=True, exist_ok=True)
            temporary_file = cache_file.with_suffix(f".{os.getpid()}")
            temporary_file.write_bytes(pickle.dumps(results))
            temporary_file.replace(cache_file)  # atomic, for concurrent builds
        return results


def _compute_fingerprint(*directories: Path) -> str:
    """A digest of the versions of Python and all packages, and of the files in `directories`."""
    digest = hashlib.sha256(sys.version.encode())
    digest.update(repr(list_packages()).encode())
    for directory in directories:
        for path in sorted(directory.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
