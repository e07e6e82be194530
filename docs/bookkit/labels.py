"""Translates the strings that code generates: labels, claims and table entries."""

import re
from functools import cache
from pathlib import Path

type Catalog = dict[str, str]

NUMBER = re.compile(r"(?<![A-Za-z\d.])[-−]?\d+(?:[.,]\d+)*(?:e[-+]?\d+)?")
VERBATIM = re.compile(r"(`[^`]+`|\$[^$]+\$)")
WORD = re.compile(r"\b(?!(?:log|exp|max|min|cosh|tanh|inf|nan)(?![a-z]))[A-Za-z][a-z]{2,}")


class Translator:
    """Looks labels up in a catalog (None for English), where `{}` is a number's placeholder."""

    def __init__(self, catalog: Catalog | None, missing: set[str] | None = None) -> None:
        self.catalog = catalog
        self.missing = set() if missing is None else missing  # collects labels with no entry

    def __call__(self, label: str) -> str:
        if self.catalog is None:
            return label
        if label in self.catalog:
            return self.catalog[label]
        if (template := NUMBER.sub("{}", label)) in self.catalog:
            return self.catalog[template].format(*NUMBER.findall(label))
        if WORD.search(VERBATIM.sub("", label)):
            self.missing.add(label)
        return label


def read_catalogs(docs_directory: Path, name: str) -> dict[str, Catalog]:
    """The catalog called `name` in each language that has one."""
    paths = sorted(docs_directory.glob(f"translations/*/{name}.yml"))
    return {path.parent.name: _parse_catalog(path.read_bytes()) for path in paths}


@cache
def _parse_catalog(source: bytes) -> Catalog:
    import yaml  # not installed in Pyodide, which uses only the Translator

    return yaml.load(source, yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader) or {}
