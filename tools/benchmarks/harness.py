"""Time lossbook and its peers in turn, after checking that they give the same answer.

A module of benchmarks has `GROUPS`, which maps a name to a function that yields `Benchmark`s.
"""

import gc
import time
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

ROUND_COUNT = 7  # each implementation's best round counts
TIME_BUDGET_SECONDS = 1.0  # a slow implementation runs fewer rounds, to stay near this
MIN_ROUND_SECONDS = 0.01  # a quick call is repeated until a round lasts this long
COOLDOWN_SECONDS = (
    0.15  # idle BLAS and OpenMP threads spin for a while, and would slow the next call
)


@dataclass
class Comparison:
    """One task on one input.

    Attributes:
        candidate: Does the task with lossbook.
        peers: The same with other libraries, by name. The fastest one sets the ratio.
        score: Turns any implementation's result into the numbers to compare. It is not timed.
        rtol: How closely the scores must agree.
        atol: The same, in absolute terms.
        is_objective: The score is an objective. A peer that stops short of lossbook's is then left
            out of the ratio, and only one that does better counts as a disagreement.
        is_traceable: Whether the peers' memory is visible to tracemalloc, as NumPy's is.
    """

    candidate: Callable[[], object]
    peers: dict[str, Callable[[], object]]
    score: Callable[[object], object] = np.asarray
    rtol: float = 1e-9
    atol: float = 0.0
    is_objective: bool = False
    is_traceable: bool = True


@dataclass
class Benchmark:
    """A row of the table. `prepare` makes the data, and runs only if the row is asked for."""

    task: str
    data: str
    prepare: Callable[[], Comparison]
    goal: float | None = None

    @property
    def name(self):
        return f"{self.task}, {self.data}"


@dataclass
class Timing:
    """One implementation's best time for one call, and whether its answer counts."""

    name: str
    call: Callable[[], object]
    first_call: float
    qualifies: bool = True
    rounds: list[float] = field(default_factory=list)

    @property
    def seconds(self):
        return min(self.rounds, default=self.first_call)


@dataclass
class Measurement:
    """What a benchmark measured."""

    benchmark: Benchmark
    candidate_seconds: float
    candidate_bytes: int
    peer: str
    peer_seconds: float
    peer_bytes: int | None

    @property
    def ratio(self):
        return self.peer_seconds / self.candidate_seconds


def run_benchmark(benchmark):
    """Check the answers, then time every implementation and measure the memory of two."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a peer's failure to converge shows in its score
        comparison = benchmark.prepare()
        candidate, peers = _verify_results(benchmark.name, comparison)
        qualified_peers = [peer for peer in peers if peer.qualifies] or peers
        _time_interleaved([candidate, *qualified_peers])
        best = min(qualified_peers, key=lambda peer: peer.seconds)
        name = f"`{best.name}`" + ("" if best.qualifies else ", stops short")
        traceable = comparison.is_traceable and best.seconds < 2 * TIME_BUDGET_SECONDS
        peer_bytes = _measure_peak_memory(best.call) if traceable else None
        candidate_bytes = _measure_peak_memory(candidate.call)
    return Measurement(
        benchmark, candidate.seconds, candidate_bytes, name, best.seconds, peer_bytes
    )


def _verify_results(name, comparison):
    candidate, candidate_score = _time_first_call("lossbook", comparison.candidate, comparison)
    peers = []
    for peer_name, call in comparison.peers.items():
        peer, score = _time_first_call(peer_name, call, comparison)
        peer.qualifies = np.shape(score) == np.shape(candidate_score) and np.allclose(
            score, candidate_score, rtol=comparison.rtol, atol=comparison.atol
        )
        if not peer.qualifies and not (comparison.is_objective and not score < candidate_score):
            raise AssertionError(
                f"{name}: lossbook gives {candidate_score}, {peer_name} gives {score}"
            )
        peers.append(peer)
    return candidate, peers


def _time_first_call(name, call, comparison):
    start = time.perf_counter()
    result = call()
    return Timing(name, call, time.perf_counter() - start), comparison.score(result)


def _time_interleaved(timings):
    """Alternate between the implementations, so that background load affects all alike."""
    for round_number in range(ROUND_COUNT):
        for timing in timings:
            too_slow_to_repeat = timing.first_call > 5 * TIME_BUDGET_SECONDS
            if not too_slow_to_repeat and round_number * timing.seconds < TIME_BUDGET_SECONDS:
                timing.rounds.append(_time_one_round(timing.call))


def _time_one_round(call):
    time.sleep(COOLDOWN_SECONDS)
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < MIN_ROUND_SECONDS or not calls:
        call()
        calls += 1
    return elapsed / calls


def _measure_peak_memory(call):
    gc.collect(0)
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
