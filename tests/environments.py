"""Creates virtual environments that share nothing with the one that runs the tests."""

import os
import shutil
import subprocess

UV = os.environ.get("UV") or shutil.which("uv")  # `uv run` sets UV to its own path


def get_interpreter(directory):
    return directory / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def create_environment(directory, python_version, install_arguments):
    """Return the interpreter of a new environment. uv downloads that Python if it is missing."""
    python = get_interpreter(directory)
    for command in [
        ["venv", "--python", python_version, directory],
        ["pip", "install", "--python", python, *install_arguments],
    ]:
        subprocess.run([UV, "--quiet", *command], cwd=directory.parent, check=True)
    return python
