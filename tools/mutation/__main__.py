"""Mutation testing of the chapters' checks: `python -m tools.mutation [substring]`.

Each mutant is applied to a copy of the library or of its chapter's example file. It is killed
only if a check in its chapter fails, which ends the run. An exception does not kill it, and no
unit test, doctest or pytorch block is run.
"""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.sites import DOCS, ROOT
from tools.mutation.mutants import load_mutants

sys.path.append(str(DOCS))

from bookkit.page import Page
from bookkit.processes import run_steps
from bookkit.results import Check, Step


def run_mutant(chapter: str, file: str, old: str, new: str) -> tuple[bool, str]:
    """Return whether the mutant is killed, and the failed claim or the reason why it is not."""
    example_file = Page(DOCS, chapter).example_file
    path = Path("docs" if file == example_file else "lossbook", file)
    source = (ROOT / path).read_text("utf-8") if (ROOT / path).exists() else ""
    if (match_count := source.count(old)) != 1:
        return False, f"INVALID MUTANT: {path} contains {old!r} {match_count} times, expected 1"
    with TemporaryDirectory() as directory:
        root = Path(directory)
        shutil.copytree(ROOT / "lossbook", root / "lossbook")
        for name in (chapter, example_file):
            (root / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(DOCS / name, root / "docs" / name)
        (root / path).write_text(source.replace(old, new), "utf-8")
        # Numbers in prose and answers cannot kill a mutant, so they are not evaluated.
        steps = tuple(replace(x, values=(), answers=()) for x in Page(root / "docs", chapter).steps)
        # Figures take most of a page's time and rarely hold a check, so try without them first.
        steps_without_figures = tuple(x for x in steps if x.kind not in {"figure", "gallery"})
        claim = find_failed_claim(root, steps_without_figures) or find_failed_claim(root, steps)
    return claim is not None, claim or "SURVIVED"


def find_failed_claim(root: Path, steps: tuple[Step, ...]) -> str | None:
    outputs = run_steps(root / "docs", steps, catalogs={})[-1].outputs
    verdicts = (output.verdict for output in outputs if isinstance(output, Check))
    return next((verdict.claim for verdict in verdicts if not verdict.holds), None)


def main(substring: str = "") -> None:
    mutants = [mutant for mutant in load_mutants() if substring in " ".join(mutant)]
    failure_count = 0
    with ThreadPoolExecutor(os.process_cpu_count()) as executor:
        outcomes = executor.map(lambda mutant: run_mutant(*mutant), mutants)
        for (chapter, file, _, new), (is_killed, message) in zip(mutants, outcomes, strict=True):
            failure_count += not is_killed
            print(f"{file}: {new.strip()!r}\n  {chapter}: {message}", flush=True)
    print(f"{len(mutants) - failure_count} passed, {failure_count} failed")
    sys.exit(1 if failure_count or not mutants else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
