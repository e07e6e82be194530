"""Copies a zip archive of Python modules, with bytecode in place of their source.

Usage: `python compile_archive.py SOURCE DESTINATION`, on the Python version that imports them.
"""

import marshal
import sys
import warnings
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

PYC_HEADER = MAGIC_NUMBER + bytes(12)  # flags, time and size: unused when there is no source


def compile_archive(source_path: str, destination_path: str) -> None:
    with ZipFile(source_path) as source, ZipFile(destination_path, "w") as destination:
        for name in source.namelist():
            if "/tests/" in name:  # Pyodide's own wheels also omit these
                continue
            if name.endswith(".py"):
                code = compile(source.read(name), name, "exec", dont_inherit=True)
                destination.writestr(f"{name}c", PYC_HEADER + marshal.dumps(code))
            else:
                destination.writestr(name, source.read(name))


if __name__ == "__main__":
    warnings.simplefilter("ignore", SyntaxWarning)
    compile_archive(*sys.argv[1:])
