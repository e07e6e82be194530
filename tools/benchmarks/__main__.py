"""Run the benchmarks: `python -m tools.benchmarks [filter]`.

With no filter, or with `losses` or `fits`, whole tables run and are saved in docs/tables/.
Any other filter runs the rows whose name or group contains it, and saves nothing.
"""

import argparse
import importlib
import math

from tools.benchmarks.harness import run_benchmark
from tools.tables import save_table

MODULES = ("losses", "fits")
PACKAGES = (
    "numpy",
    "scipy",
    "pandas",
    "scikit-learn",
    "statsmodels",
    "glum",
    "torch",
    "torchmetrics",
    "optax",
)
HEADINGS = (
    "Task",
    "Data",
    "Speed-up",
    "Goal",
    "Fastest peer",
    "Time, lossbook / peer",
    "Memory, lossbook / peer",
)


def format_duration(seconds):
    unit, size = next((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= s)
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"


def format_memory(byte_count):
    if byte_count is None:
        return "–"
    return f"{byte_count / 1e6:,.1f} MB" if byte_count >= 1e5 else f"{byte_count / 1e3:.0f} kB"


def format_ratio(ratio):
    """Round down, so that a missed goal never appears to be met."""
    digits = 1 if ratio >= 2 else 2
    return f"{math.floor(round(ratio * 10**digits, 6)) / 10**digits:.{digits}f}×"


def format_no_break(text):
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def format_pair(candidate, peer_function):
    return f"{format_no_break(f'{candidate} /')} {format_no_break(peer_function)}"


def format_row(measurement):
    goal = measurement.benchmark.goal
    return (
        measurement.benchmark.task,
        measurement.benchmark.data,
        format_ratio(measurement.ratio),
        "–"
        if goal is None
        else format_no_break(f"{goal:g}× {'✗' if measurement.ratio < goal else '✓'}"),
        measurement.peer,
        format_pair(
            format_duration(measurement.candidate_seconds),
            format_duration(measurement.peer_seconds),
        ),
        format_pair(
            format_memory(measurement.candidate_bytes), format_memory(measurement.peer_bytes)
        ),
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__)
    parser.add_argument("filter", nargs="?", default="", help='such as "log loss", or "fits"')
    pattern = parser.parse_args().filter.lower()

    print(*HEADINGS, sep=" | ")
    is_whole_table, row_count = pattern in ("", *MODULES), 0
    for module in [pattern] if pattern in MODULES else MODULES:
        rows, points = [], []
        for group, iterate in importlib.import_module(f"tools.benchmarks.{module}").GROUPS.items():
            for benchmark in iterate():
                if is_whole_table or pattern in f"{group}: {benchmark.name}".lower():
                    measurement = run_benchmark(benchmark)
                    rows.append(format_row(measurement))
                    ratio = round(measurement.ratio, 3)
                    points.append({"group": group, "ratio": ratio, "goal": benchmark.goal})
                    print(*rows[-1], sep=" | ", flush=True)
        row_count += len(rows)
        if is_whole_table:
            save_table(f"speed-{module}", HEADINGS, rows, PACKAGES, points=points)
    if not row_count:
        parser.error(f"no benchmark's name contains {pattern!r}")


if __name__ == "__main__":
    main()
