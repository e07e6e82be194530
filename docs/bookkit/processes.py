"""Runs a page's steps in a new process, which a fork server (`bookkit.worker`) provides."""

import atexit
import json
import os
import pickle
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from bookkit.labels import Catalog
from bookkit.results import Result, Step

PACKAGE_DIRECTORY = Path(__file__).parent
TIMEOUT_SECONDS = 180  # per page
# The modules that a server imports when a page's code first contains the key.
SLOW_MODULES = {
    "": ["doctest", "numpy.random", "unittest.mock"],
    "pyplot": ["matplotlib.pyplot", "matplotlib.backends.backend_svg"],
    "scipy": ["scipy.optimize", "scipy.stats"],
    "sympy": ["sympy"],
}
ENVIRONMENT = {
    "PYTHONPATH": str(PACKAGE_DIRECTORY.parent),
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",  # optimisation would remove assert statements
    "MPLBACKEND": "svg",
    # Pages run in parallel, and multithreaded sums are not reproducible to the last digit.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

# By installed packages, since a server's imports are stale after an upgrade.
# If this process is killed, a server exits because its stdin closes.
_idle_servers: dict[tuple[str, ...], list[subprocess.Popen[str]]] = defaultdict(list)


def list_packages() -> tuple[str, ...]:
    """The name and version of each installed package, from its metadata directory's name."""
    return tuple(sorted({x.name for path in sys.path for x in Path(path).glob("*.*-info")}))


def run_steps(
    docs_directory: Path, steps: tuple[Step, ...], catalogs: dict[str, Catalog]
) -> list[Result]:
    """Run `steps` in a new process, with the lossbook that is beside `docs_directory`."""
    code = "\n".join(step.code for step in steps)
    with TemporaryDirectory() as job_directory:
        directory = Path(job_directory)
        (directory / "input").write_bytes(pickle.dumps((steps, catalogs)))
        (directory / "stderr").touch()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        exit_code = _run_job(
            job_directory=job_directory,
            docs_directory=str(docs_directory.absolute()),
            modules=[name for key in SLOW_MODULES if key in code for name in SLOW_MODULES[key]],
            timeout=TIMEOUT_SECONDS,
        )
        results = [pickle.loads(path.read_bytes()) for path in sorted(directory.glob("*.result"))]
        stderr = (directory / "stderr").read_text("utf-8", errors="replace")
    if len(results) < len(steps) and not (results and results[-1].error):
        message = f"Python terminated with exit code {exit_code}\n{stderr}".strip()
        if time.monotonic() >= deadline:
            message = f"the page exceeded its timeout of {TIMEOUT_SECONDS} s"
        results.append(Result(error=message))
    return results


def _run_job(**job: object) -> int:
    """Send `job` to an idle server or a new one, and return its process's exit code."""
    idle_servers = _idle_servers[list_packages()]
    server = _acquire_server(idle_servers)
    assert server.stdin and server.stdout
    print(json.dumps(job), file=server.stdin, flush=True)
    if reply := server.stdout.readline():
        idle_servers.append(server)
        return int(reply)
    server.communicate()
    return server.returncode


def _acquire_server(idle_servers: list[subprocess.Popen[str]]) -> subprocess.Popen[str]:
    try:
        while (server := idle_servers.pop()).poll() is not None:
            pass  # it was killed while idle
    except IndexError:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "bookkit.worker"],
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
    return server


@atexit.register
def _stop_idle_servers() -> None:
    for servers in _idle_servers.values():
        for server in servers:
            with server:
                server.kill()
