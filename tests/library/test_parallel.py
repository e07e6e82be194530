"""Blocks and threads change how long an answer takes, and nothing else."""

import multiprocessing
import os
import platform
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_allclose, assert_array_equal

import lossbook as lb
from lossbook import _parallel
from tests.library.cases import LOSSES, generate_calls, make_examples

requires_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture
def configure_blocks(monkeypatch):
    """Set the size of a block and the number of threads."""

    def configure_blocks(block_size, threads):
        monkeypatch.setattr(_parallel, "BLOCK_SIZE", block_size)
        monkeypatch.setattr(_parallel, "get_thread_count", lambda: threads)

    return configure_blocks


@pytest.mark.parametrize(
    ("function", "arguments"), [pytest.param(*call, id=name) for name, *call in generate_calls()]
)
def test_result_is_independent_of_thread_count(function, arguments, configure_blocks):
    unblocked = function(**arguments)
    configure_blocks(block_size=1, threads=1)
    serial = function(**arguments)
    configure_blocks(block_size=1, threads=3)
    assert_array_equal(function(**arguments), serial)
    assert_allclose(serial, unblocked, rtol=1e-14)


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_blocks_respect_the_axis_of_the_outcomes(axis, configure_blocks):
    z = np.random.default_rng(0).standard_normal((5, 60, 3))
    p = np.exp(z) / np.exp(z).sum(axis, keepdims=True)
    configure_blocks(block_size=400, threads=2)
    assert_allclose(lb.softmax(z, axis=axis), p)
    assert_allclose(lb.entropy(p, axis=axis), -(p * np.log(p)).sum(axis))


def test_an_error_gives_the_position_in_the_whole_input(configure_blocks):
    configure_blocks(block_size=10, threads=3)
    y = np.ones(100)
    y[[57, 93]] = np.nan
    with pytest.raises(ValueError, match=r"y\[57\] is NaN"):
        lb.empirical_risk(lb.SquaredLoss(), y, 0)


def test_label_codes_cannot_be_mixed_across_blocks(configure_blocks):
    configure_blocks(block_size=10, threads=1)
    with pytest.raises(ValueError, match="without mixing"):
        lb.HingeLoss()([0] * 10 + [-1] * 10, 0)


def test_blocks_run_on_several_threads_which_then_end(configure_blocks):
    configure_blocks(block_size=1, threads=2)
    before = threading.active_count()
    barrier = threading.Barrier(2, timeout=60)  # opens only when two blocks run at once
    blocks = _parallel.split_rows(slice(0, 6), max_size=1)
    seen = _parallel.map_blocks(lambda rows: (rows.start, barrier.wait()), blocks)
    assert [start for start, _ in seen] == list(range(6))
    assert threading.active_count() == before


@pytest.mark.parametrize("setting", _parallel.THREAD_VARIABLES)
def test_the_usual_thread_settings_are_respected(setting, monkeypatch):
    for name in _parallel.THREAD_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 6)
    monkeypatch.setattr(_parallel._get_blas_controller(), "lib_controllers", [])
    for value, threads in {"1": 1, "4,2": 4, "64": 6, "": 6, "0": 6, "many": 6}.items():
        monkeypatch.setenv(setting, value)
        assert _parallel.get_thread_count() == threads


def test_a_browser_gets_no_threads(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert _parallel.get_thread_count() == 1


def compute_large_risk(_=None):
    return lb.empirical_risk(lb.LogisticLoss(), *make_examples(lb.LogisticLoss(), 500_000))


def test_calls_from_several_threads_agree():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(compute_large_risk, range(4))) == {compute_large_risk()}


@requires_fork
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_calls_work_after_a_fork():
    expected = compute_large_risk()
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=lambda: sys.exit(compute_large_risk() != expected), daemon=True)
    child.start()
    child.join(timeout=60)
    assert child.exitcode == 0


@pytest.mark.parametrize("loss", LOSSES, ids=repr)
def test_a_mean_loss_needs_memory_for_a_block_and_not_for_the_input(loss, configure_blocks):
    configure_blocks(block_size=2048, threads=1)
    y, f = make_examples(loss, 100_000)
    f, weights = f.astype(np.float32), np.ones(len(y), np.int8)
    tracemalloc.start()
    lb.empirical_risk(loss, y, f, weights=weights)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * 8 * 2048  # a single float64 copy of y would be three times this


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="about glibc's malloc")
def test_blocks_reuse_memory_rather_than_fault_it_in_afresh():
    program = """
import resource, numpy as np, lossbook as lb
p = np.full(5_000_000, 2e-7)
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
lb.js_divergence(p, p)
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    faults = int(subprocess.check_output([sys.executable, "-c", program], env=environment))
    assert faults < 5_000  # fresh temporaries for each block would take over 40,000


FIT_PRELUDE = """
import os, threading, numpy as np, lossbook as lb
from threadpoolctl import threadpool_info, threadpool_limits
os.process_cpu_count = lambda: 2
threadpool_limits(2)
X = np.random.default_rng(0).standard_normal((2000, 5))

def count_blas_threads():
    return {entry["num_threads"] for entry in threadpool_info() if entry["user_api"] == "blas"}

def fit_with_callback(callback):
    class CallbackLoss(lb.ResidualLoss):
        convex = True
        def value(self, r): return r**2
        def slope(self, r):
            while pending: pending.pop()()
            return 2 * r
    pending = [callback]
    lb.erm(X[:, 1:], X[:, 0], CallbackLoss())
"""


def run_after_prelude(program):
    """Run in a new process, whose main thread is its only one."""
    environment = {k: v for k, v in os.environ.items() if k not in _parallel.THREAD_VARIABLES}
    command = [sys.executable, "-W", "ignore", "-c", FIT_PRELUDE + program]
    return subprocess.check_output(command, env=environment, text=True, timeout=120).split()


def test_import_does_not_tune_the_allocator():
    program = "print(lb._parallel.raise_malloc_threshold.cache_info().misses)"
    assert run_after_prelude(program) == ["0"]


def test_blas_limit_is_restored_after_success_and_failure():
    program = """
fit_with_callback(lambda: print(count_blas_threads()))
print(count_blas_threads())
try: fit_with_callback(lambda: 1 / 0)
except ZeroDivisionError: print(count_blas_threads())
"""
    assert run_after_prelude(program) == ["{1}", "{2}", "{2}"]


@requires_fork
def test_child_forked_during_fit_has_original_blas_threads():
    program = """
def fork_and_report():
    if os.fork() == 0:
        print(count_blas_threads(), flush=True)
        os._exit(0)
    os.wait()
fit_with_callback(fork_and_report)
"""
    assert run_after_prelude(program) == ["{2}"]


def test_threadpool_limits_overlapping_fit_leaves_blas_threads_unchanged():
    program = """
barrier = threading.Barrier(2)
fit = threading.Thread(target=fit_with_callback, args=[lambda: (barrier.wait(), barrier.wait())])
fit.start()
barrier.wait()
with threadpool_limits(1):
    barrier.wait()
    fit.join()
print(count_blas_threads())
"""
    assert run_after_prelude(program) == ["{2}"]


def test_blas_is_limited_in_a_notebook_with_a_progress_bar():
    program = """
import tqdm
tqdm.tqdm(total=1)
fit_with_callback(lambda: print(threading.active_count() > 3, count_blas_threads()))
"""
    environment = {k: v for k, v in os.environ.items() if k not in _parallel.THREAD_VARIABLES}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FIT_PRELUDE + program)])
    outputs = NotebookClient(notebook).execute(env=environment).cells[0].outputs
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    assert printed.split() == ["True", "{1}"]


def test_threadpool_limits_also_limits_worker_threads():
    program = """
from lossbook._parallel import get_thread_count
with threadpool_limits(1): print(get_thread_count())
print(get_thread_count())
"""
    assert run_after_prelude(program) == ["1", "2"]
