"""All of the library's threading: row blocks, worker threads and the BLAS thread limit.

A NumPy formula makes one pass and one temporary array per operation. On millions of rows each
pass goes to main memory; on a block, all of them stay in cache. NumPy also releases the interpreter
lock while it computes, so blocks can run on several threads.

The blocks depend only on the shape of the input, and their results are combined in order, so the
number of worker threads changes no result.
"""

import math
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, wraps
from itertools import pairwise
from typing import Any

import numpy as np

from lossbook._arrays import AnyArray, Array, ignore_float_errors

BLOCK_SIZE = 2**17  # entries: few enough to stay in cache, and enough to amortise call overhead
MIN_BLOCK_LENGTH = 4  # rows
RETAINED_BYTES = 2**24  # the temporaries of one block
MAX_THREADS = 8  # beyond this, threads mostly contend for the interpreter lock
MIN_SERIAL_BLAS_ENTRIES = 5000  # below this, BLAS starts no threads of its own
MAX_SERIAL_BLAS_SIZE = 1000  # coefficients: above this, BLAS parallelises better than row blocks
THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# The background threads of a notebook and of a progress bar.
SERVICE_THREAD_MODULES = (
    "ipykernel.control",
    "ipykernel.heartbeat",
    "ipykernel.iostream",
    "ipykernel.parentpoller",
    "ipykernel.shellchannel",
    "IPython.core.history",
    "tqdm._monitor",
)

_blas_limit = ExitStack()  # closing it restores the thread counts that `limit_blas_threads` changed
_thread_count_before_limit: int | None = None


def get_thread_count() -> int:
    """Return the usable cores, or fewer if the environment or `threadpool_limits` says so."""
    if sys.platform in ("emscripten", "wasi"):
        return 1
    if _thread_count_before_limit:
        return _thread_count_before_limit
    # OpenMP allows a list, such as "4,2", whose first entry is for the outermost level.
    values = (os.environ.get(name, "").split(",")[0].strip() for name in THREAD_VARIABLES)
    limits = [int(value) for value in values if value.isdecimal() and int(value) > 0]
    limits += [library.num_threads for library in _get_blas_controller().lib_controllers]
    return min(os.process_cpu_count() or 1, MAX_THREADS, *limits)


@contextmanager
def limit_blas_threads(row_count: int, coefficient_count: int) -> Iterator[None]:
    """Limit BLAS to one thread during a fit, since its idle threads spin and starve the workers.

    The limit is global. Another thread could save it and restore it later, for good, so it is set
    only while no other thread can run the user's code.
    """
    global _thread_count_before_limit
    if not (
        row_count * coefficient_count > MIN_SERIAL_BLAS_ENTRIES
        and coefficient_count <= MAX_SERIAL_BLAS_SIZE
        and _thread_count_before_limit is None
        and sum(map(_can_run_user_code, threading.enumerate())) == 1
        and (thread_count := get_thread_count()) > 1
    ):
        yield
        return
    try:
        _thread_count_before_limit = thread_count
        _blas_limit.enter_context(_get_blas_controller().limit(limits=1))
        yield
    finally:
        _restore_blas_threads()


def map_blas_blocks[T](function: Callable[[slice], T], blocks: list[slice]) -> list[T]:
    """Like `map_blocks`, for a function that calls BLAS: serially, if BLAS has its own threads."""
    if _thread_count_before_limit:
        return map_blocks(function, blocks)
    raise_malloc_threshold()
    return list(map(function, blocks))


def _can_run_user_code(thread: threading.Thread) -> bool:
    target = getattr(thread, "_target", None) or thread
    return getattr(target, "__module__", None) not in SERVICE_THREAD_MODULES


def _restore_blas_threads() -> None:
    global _thread_count_before_limit
    _blas_limit.close()
    _thread_count_before_limit = None


@cache
def _get_blas_controller() -> Any:
    from threadpoolctl import ThreadpoolController

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_restore_blas_threads)
    return ThreadpoolController().select(user_api="blas")


@cache
def raise_malloc_threshold() -> None:
    """Free one large, untouched array, since glibc then retains twice that much freed memory.

    Otherwise each block's temporaries are faulted in again, at three times the arithmetic's cost.
    It runs on first use, because importing lossbook must change nothing in the process.
    """
    np.empty(RETAINED_BYTES // 2, np.uint8)


def choose_block_length(row_size: int) -> int:
    """Return the number of rows in a block, given the number of entries in each.

    Threads contend for the interpreter lock if a block has only a few long rows, so such a block
    may be twice the usual size.
    """
    return max(1, BLOCK_SIZE // row_size, min(2 * BLOCK_SIZE // row_size, MIN_BLOCK_LENGTH))


def split_rows(rows: slice, max_size: int) -> list[slice]:
    """Split a range of rows into equal blocks of at most `max_size` rows."""
    row_count = rows.stop - rows.start
    block_count = math.ceil(row_count / max_size)
    edges = [rows.start + k * row_count // block_count for k in range(block_count + 1)]
    return [slice(*bounds) for bounds in pairwise(edges)]


def map_blocks[T](function: Callable[[slice], T], blocks: list[slice]) -> list[T]:
    """Return `function(rows)` for each block of rows, in order, with NumPy's warnings off.

    Examples
    --------
    >>> x = np.ones(10)
    >>> map_blocks(lambda rows: int(x[rows].sum()), split_rows(slice(0, 10), max_size=4))
    [3, 3, 4]
    """
    raise_malloc_threshold()
    # A ThreadPoolExecutor is slower here: it wakes the caller for every block.
    results: dict[int, T] = {}
    errors: list[BaseException] = []
    pending = iter(range(len(blocks)))  # shared: whichever thread is free takes the next block

    @ignore_float_errors
    def run_worker() -> None:
        try:
            for k in pending:
                if not errors:
                    results[k] = function(blocks[k])
        except BaseException as error:
            errors.append(error)

    # No thread outlives the call, so callers share no state, and a fork loses none.
    thread_count = min(len(blocks), get_thread_count()) if len(blocks) > 1 else 1
    workers = [threading.Thread(target=run_worker) for _ in range(thread_count - 1)]
    for worker in workers:
        worker.start()
    run_worker()
    for worker in workers:
        worker.join()
    if errors:
        raise errors[0]
    return [results[k] for k in range(len(blocks))]


@ignore_float_errors
def map_rows[Result](function: Callable[..., Result], *arrays: AnyArray) -> list[Result]:
    """Return `function(*blocks)` for matching blocks of arrays with equally many rows.

    The function may validate its blocks, which is cheap while they are in cache. If one is
    invalid, the function runs again on the whole arrays, so that its message has the right index.
    """
    raise_malloc_threshold()  # one block has large temporaries too
    size = max(array.size for array in arrays)
    if size > BLOCK_SIZE:
        row_count = len(arrays[0])
        blocks = split_rows(slice(0, row_count), max(1, BLOCK_SIZE * row_count // size))
        with suppress(ValueError):
            return map_blocks(lambda rows: function(*(array[rows] for array in arrays)), blocks)
    return [function(*arrays)]


def evaluate_in_blocks(
    formula: Callable[..., Array], *arrays: AnyArray, shape: tuple[int, ...]
) -> Array:
    """Return `formula(*arrays)`, of the given shape, for a formula that works row by row."""

    def fill_block(out: Array, *blocks: AnyArray) -> None:
        np.add(formula(*blocks), 0.0, out=out)  # adding zero turns -0.0 into 0.0

    result = np.empty(shape)
    map_rows(fill_block, result, *arrays)
    return result


def run_in_blocks(formula: Callable[..., Array]) -> Callable[..., Array]:
    """Run an elementwise formula over blocks of arrays that broadcast."""

    @wraps(formula)
    def wrapper(*arrays: Array) -> Array:
        shape = np.broadcast(*arrays).shape
        row_arrays = [
            k for k, x in enumerate(arrays) if x.ndim == len(shape) > 0 and len(x) == shape[0]
        ]

        def evaluate_block(*blocks: Array) -> Array:
            block_by_index = dict(zip(row_arrays, blocks, strict=True))
            return formula(*(block_by_index.get(k, array) for k, array in enumerate(arrays)))

        return evaluate_in_blocks(evaluate_block, *(arrays[k] for k in row_arrays), shape=shape)

    return wrapper
