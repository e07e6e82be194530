"""Runs cells for test_browser_versions.py: each line of stdin is a JSON job for a new process.

It prints that process's exit code.
"""

import json
import multiprocessing
import sys
import warnings
from pathlib import Path

# A fork server imports these once. macOS's system libraries are unsafe after a fork.
SLOW_MODULES = ["matplotlib.pyplot", "scipy.optimize", "sympy"]
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
TIMEOUT_SECONDS = 300


def block_modules(names):
    """Make the import of these top-level modules or their submodules raise ModuleNotFoundError."""
    for name in [x for x in sys.modules if x.partition(".")[0] in names]:
        del sys.modules[name]
    sys.modules.update(dict.fromkeys(names))


def run_cells(cells, blocked_modules, archive, output_path):
    """Write the output of `cells` to `output_path`, and then the number of figures they draw."""
    sys.stdout = sys.stderr = Path(output_path).open("w", buffering=1)  # noqa: SIM115
    block_modules(blocked_modules)
    sys.path.append(archive)
    from bookkit.worker.doctests import run_transcript

    warnings.simplefilter("error", RuntimeWarning)
    namespace, figure_count = {"__name__": "__main__"}, 0
    for index, code in enumerate(cells):
        if code.startswith(">>>"):
            run_transcript(code, namespace)
        else:
            exec(compile(code, f"<cell {index}>", "exec"), namespace)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in pyplot.get_fignums():
                pyplot.figure(number).draw_without_rendering()
                figure_count += 1
            pyplot.close("all")
    print(f"figure_count={figure_count}")


if __name__ == "__main__":
    context = multiprocessing.get_context(START_METHOD)
    context.set_forkserver_preload(SLOW_MODULES)
    for line in sys.stdin:
        process = context.Process(target=run_cells, kwargs=json.loads(line))
        process.start()
        process.join(TIMEOUT_SECONDS)
        process.kill()
        process.join()
        print(process.exitcode, flush=True)
