"""Time a cold build, rebuilds and the Run button: `python -m tools.benchmarks.book`."""

import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.sites import ROOT, run_mkdocs, serve_site
from tools.benchmarks import run_button
from tools.fetch_browser_tools import PYODIDE
from tools.tables import save_table

EDITS = {
    "Rebuild after editing a page's prose": ("docs/core/entropy.md", "\nMark{}.\n"),
    "Rebuild after editing its example code": ("docs/examples/entropy.py", "print('Mark{}')\n"),
}
ROUND_COUNT = 3


def main():
    if not PYODIDE.exists():
        raise SystemExit("Run `python -m tools.fetch_browser_tools` first.")
    with TemporaryDirectory() as directory:
        root = Path(directory)
        for name in ("docs", "lossbook"):
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("mkdocs.yml", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, root)

        start = time.perf_counter()
        run_mkdocs(root, "build", "--strict", PYODIDE_URL="/pyodide/").check_returncode()
        cold = time.perf_counter() - start
        rows = [("Cold build of both editions", f"{cold:.0f} s", "–")]

        with serve_site(root, stderr=subprocess.DEVNULL) as wait_for:
            wait_for("Entropy", "core/entropy")
            for task, (file, addition) in EDITS.items():
                times = []
                for _ in range(ROUND_COUNT):
                    mark, start = time.time_ns(), time.perf_counter()
                    with (root / file).open("a") as opened:
                        opened.write(addition.format(mark))
                    wait_for(f"Mark{mark}", "core/entropy")
                    times.append(time.perf_counter() - start)
                median = sorted(times)[ROUND_COUNT // 2]
                rows.append((task, f"{median:.1f} s", f"{cold / median:.0f}×"))

        shutil.copytree(PYODIDE, root / "site/pyodide")
        rows += run_button.iter_rows(root / "site")
    rows = [(task, text.replace(" ", "\N{NO-BREAK SPACE}"), ratio) for task, text, ratio in rows]
    print(*rows, sep="\n")
    save_table(
        "speed-book",
        ("Task", "Time", "Speed-up"),
        rows,
        ["mkdocs", "mkdocs-material", "matplotlib"],
    )


if __name__ == "__main__":
    main()
