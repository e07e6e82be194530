"""Saves a measured table where the book's pages read it."""

import json
import platform
import re
from importlib import metadata
from pathlib import Path

import numpy as np

from lossbook._parallel import get_thread_count

TABLES = Path(__file__).parents[1] / "docs" / "tables"


def save_table(name, headings, rows, packages, **data):
    """Write docs/tables/NAME.json, with the hardware, the versions of `packages` and any `data`."""
    columns = dict(zip(headings, zip(*rows, strict=True), strict=True))
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"model name\s*: (.*)", cpuinfo.read_text())
    installed = [package for package in packages if any(metadata.distributions(name=package))]
    versions = [f"`{package} {metadata.version(package)}`" for package in installed]
    exp_target = np.lib.introspect.opt_func_info("^exp$")["exp"]["dd"]["current"]
    extension = {"X86_V3": "AVX2", "X86_V4": "AVX-512"}.get(exp_target, exp_target)
    setting = {
        "Processor": [f"`{model[1] if model else platform.processor()}, {extension}`"],
        "Threads": [get_thread_count()],
        "Software": [" ".join([f"`Python {platform.python_version()}`", *versions])],
    }
    text = json.dumps(
        {"results": columns, "setting": setting, **data}, indent=1, ensure_ascii=False
    )
    (TABLES / f"{name}.json").write_text(text + "\n", encoding="utf-8")
