"""Fetches what the browser tests serve from localhost: `python -m tools.fetch_browser_tools`.

Requires npm, pip and uv. Pyodide's npm package has only the interpreter, so the wheels come from
PyPI.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "docs"))

from bookkit.export.editor import EDITOR_PACKAGES
from tests.environments import UV

TOOLS_DIRECTORY = Path(__file__).parents[1] / ".cache" / "browser"
PYODIDE = TOOLS_DIRECTORY / "node_modules" / "pyodide"
COMPILED_PYODIDE = TOOLS_DIRECTORY / "compiled-pyodide"
AXE = TOOLS_DIRECTORY / "node_modules" / "axe-core" / "axe.min.js"
LIGHTHOUSE = TOOLS_DIRECTORY / "node_modules" / "lighthouse" / "cli" / "index.js"
PUPPETEER = LIGHTHOUSE.parents[2] / "puppeteer-core"  # installed as a dependency of Lighthouse
EDITOR = TOOLS_DIRECTORY / "editor"  # the layout that EDITOR_URL expects

PYODIDE_VERSION = "314.0.8"
WHEELS = ["numpy", "sympy", "mpmath"]
PYTHON_VERSION = "3.14"
PIP_PLATFORM_OPTIONS = [
    f"--python-version={PYTHON_VERSION}",
    "--platform=pyemscripten_2026_0_wasm32",
]


def install_packages(directory: Path, packages: list[str]) -> None:
    npm = shutil.which("npm") or "npm"
    options = ["--no-audit", "--no-fund", "--prefix", str(directory)]
    subprocess.run([npm, "install", *options, *packages], check=True)


def fetch_editor() -> None:
    packages = {name: f"{name}@{version}" for name, (version, _) in EDITOR_PACKAGES.items()}
    with TemporaryDirectory() as directory:
        install_packages(Path(directory), list(packages.values()))
        for name, package in packages.items():
            source = Path(directory, "node_modules", name)
            shutil.copytree(source, EDITOR / package, dirs_exist_ok=True)


def fetch_wheels() -> None:
    options = ["--quiet", "--only-binary=:all:", *PIP_PLATFORM_OPTIONS, "--dest", str(PYODIDE)]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, *WHEELS], check=True)
    lock_wheels(PYODIDE)


def lock_wheels(directory: Path) -> None:
    """Point the lock file in `directory` at the wheels beside it."""
    lock_file = directory / "pyodide-lock.json"
    lock = json.loads(lock_file.read_bytes())
    for name in WHEELS:
        wheel = max(directory.glob(f"{name}-*.whl"))
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] |= {"file_name": wheel.name, "sha256": digest}
    lock_file.write_text(json.dumps(lock))


def compile_pyodide() -> None:
    """Copy Pyodide with its standard library and wheels as bytecode, which it need not compile."""
    shutil.copytree(PYODIDE, COMPILED_PYODIDE, dirs_exist_ok=True)
    python = [UV or "uv", "run", "--quiet", "--isolated", "--no-project", "-p", PYTHON_VERSION]
    script = Path(__file__).with_name("compile_archive.py")
    for archive in [PYODIDE / "python_stdlib.zip", *PYODIDE.glob("*.whl")]:
        subprocess.run([*python, script, archive, COMPILED_PYODIDE / archive.name], check=True)
    lock_wheels(COMPILED_PYODIDE)


def main() -> None:
    TOOLS_DIRECTORY.mkdir(parents=True, exist_ok=True)
    install_packages(TOOLS_DIRECTORY, [f"pyodide@{PYODIDE_VERSION}", "axe-core@4", "lighthouse@13"])
    fetch_editor()
    fetch_wheels()
    compile_pyodide()


if __name__ == "__main__":
    main()
