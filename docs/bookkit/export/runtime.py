"""Exports the settings and the Python packages that the Run button loads."""

import io
import tomllib
import zipfile
from pathlib import Path
from typing import Any

from bookkit.page import Page
from bookkit.processes import PACKAGE_DIRECTORY

ARCHIVED_SUFFIXES = {".py", ".csv", ".npz"}
MAX_ARCHIVED_DATA_BYTES = 50_000  # the browser downloads a larger file when code first opens it
MESSAGES = tomllib.loads(Path(__file__).with_name("messages.toml").read_text("utf-8"))


def get_messages(language: str) -> dict[str, str]:
    return dict(MESSAGES["en"] | MESSAGES.get(language, {}))


def build_run_settings(
    page: Page, pyodide_url: str, examples: list[dict[str, str]]
) -> dict[str, Any]:
    return {
        "runtime": pyodide_url,
        "language": page.language,
        "messages": get_messages(page.language),
        "catalog": page.catalog,
        "examples": examples,
    }


def build_python_assets(library_directory: Path) -> dict[str, bytes]:
    """By path: python.zip, with this build's lossbook and bookkit, and the large data files."""
    assets, buffer = {}, io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for package in (library_directory, PACKAGE_DIRECTORY):
            for path in sorted(x for x in package.rglob("*") if x.suffix in ARCHIVED_SUFFIXES):
                name, data = path.relative_to(package.parent).as_posix(), path.read_bytes()
                if path.suffix == ".npz" and len(data) > MAX_ARCHIVED_DATA_BYTES:
                    assets[name] = data
                else:  # a bare ZipInfo has a fixed date, so builds are reproducible
                    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return assets | {"python.zip": buffer.getvalue()}
