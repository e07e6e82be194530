"""Speeds up the Jinja environment, which MkDocs creates for each edition of each rebuild."""

from pathlib import Path
from types import CodeType
from typing import override

from jinja2 import Environment, FileSystemLoader
from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.theme import Theme

_compiled_templates: dict[tuple[str, str], CodeType | None] = {}  # by name and source checksum


class MemoryCache(BytecodeCache):
    @override
    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _compiled_templates.get((bucket.key, bucket.checksum))

    @override
    def dump_bytecode(self, bucket: Bucket) -> None:
        _compiled_templates[bucket.key, bucket.checksum] = bucket.code


class ThemeLoader(FileSystemLoader):
    @override
    def list_templates(self) -> list[str]:
        """Skip hidden directories, as MkDocs does later: Material has thousands of `.icons`."""
        names = set()
        for root in map(Path, self.searchpath):
            for directory, subdirectories, files in root.walk():
                subdirectories[:] = [x for x in subdirectories if not x.startswith(".")]
                names |= {(directory / x).relative_to(root).as_posix() for x in files}
        return sorted(names)


def create_environment(theme: Theme) -> Environment:
    environment = Theme.get_env(theme)
    environment.loader, environment.bytecode_cache = ThemeLoader(theme.dirs), MemoryCache()
    return environment
