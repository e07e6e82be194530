"""Large logits: blocks, memory, and changes to the caller's array."""

import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

import lossbook as lb
from lossbook import _parallel
from lossbook.distributions import logits as logits_module

from_scores = lb.Categorical.from_scores
USES = {
    "log_prob": lambda p: p.log_prob(0),
    "entropy": lb.entropy,
    "p": lambda p: p.p,
    "KL as p": lambda p: lb.kl_divergence(p, from_scores(np.zeros(6))),
    "KL as q": lambda p: lb.kl_divergence(from_scores(np.zeros(6)), p),
}
MODIFICATIONS = {
    "one ulp": lambda f: f.put(-1, np.nextafter(f.flat[-1], f.dtype.type(9))),
    "negation": lambda f: np.negative(f, out=f),
    "classes permuted": lambda f: f.sort(axis=-1),
    "rows permuted": lambda f: np.copyto(f, f[::-1].copy()),
}


@pytest.fixture
def small_limits(monkeypatch):
    """Make small arrays take the path of large ones."""
    monkeypatch.setattr(logits_module, "MAX_COPIED_SIZE", 10)
    monkeypatch.setattr(_parallel, "BLOCK_SIZE", 20)


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("dtype", [np.float16, np.float32, ">f8", np.longdouble, np.int8])
@pytest.mark.parametrize(
    ("shape_p", "shape_q"),
    [
        ((30,), (30,)),
        ((7, 6), (6,)),
        ((4, 7, 3), (4, 1, 3)),
        ((9, 2, 3), (2, 3)),
        ((3, 60), (3, 60)),
    ],
)
def test_blocks_of_a_strided_view_agree_with_scipy(shape_p, shape_q, dtype):
    rng = np.random.default_rng(0)
    f, g = ((3 * rng.standard_normal(shape)).astype(dtype)[::-1] for shape in (shape_p, shape_q))
    log_p, log_q = (special.log_softmax(z.astype(np.float64), axis=-1) for z in (f, g))
    p, q, masses = from_scores(f), from_scores(g), np.exp(log_p)
    assert_allclose(lb.kl_divergence(p, q), (masses * (log_p - log_q)).sum(axis=-1), rtol=1e-9)
    assert_allclose(lb.cross_entropy(p, q), -(masses * log_q).sum(axis=-1), rtol=1e-9)
    assert_allclose(lb.entropy(p), -(masses * log_p).sum(axis=-1), rtol=1e-9)
    assert_allclose(p.log_prob(1), log_p[..., 1], rtol=1e-9)
    assert_allclose(p.p, masses, rtol=1e-13)


def test_small_logits_are_copied():
    f = np.array([0.0, -1000.0])
    distribution = from_scores(f)
    f[:] = 0
    assert distribution.log_prob(1) == -1000


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("modify", MODIFICATIONS.values(), ids=MODIFICATIONS)
@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_write_to_large_logits_is_detected(use, modify, dtype):
    f = np.random.default_rng(0).standard_normal((8, 6)).astype(dtype)
    distribution = from_scores(f)
    modify(f)
    with pytest.raises(RuntimeError, match="have been modified"):
        use(distribution)


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("dtype", [np.int8, np.float16])
@pytest.mark.parametrize("column", range(7))
def test_a_write_is_detected_in_rows_that_end_inside_a_word(column, dtype):
    f = np.zeros((8, 7), dtype)
    distribution = from_scores(f)
    f[5, column] = 1
    with pytest.raises(RuntimeError, match="have been modified"):
        distribution.entropy()


@pytest.mark.usefixtures("small_limits")
def test_large_logits_print_hash_and_pickle_without_forming_p():
    distribution = from_scores(np.zeros((8, 6)))
    assert repr(distribution) == "Categorical.from_scores(<logits of shape (8, 6)>)"
    restored = pickle.loads(pickle.dumps(distribution))
    assert hash(restored) == hash(distribution)
    assert_allclose(restored.entropy(), np.log(6))
    assert "p" not in vars(distribution) | vars(restored)


@pytest.mark.usefixtures("small_limits")
def test_an_error_in_a_later_block_gives_the_true_index():
    f = np.zeros((3, 8, 6))
    f[2, 7, 4] = np.nan
    with pytest.raises(ValueError, match=r"f\[2, 7, 4\] is NaN"):
        from_scores(f)
    f[2, 7] = -np.inf
    with pytest.raises(ValueError, match=r"f\[2, 7\] has .* none above -inf"):
        from_scores(f)


def test_peak_memory_does_not_grow_with_the_row_count(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # each thread has its own buffers
    f = np.memmap(tmp_path / "logits", np.float32, "w+", shape=(2, 65, 50_257))
    f[:] = np.random.default_rng(0).standard_normal((65, 50_257), np.float32)

    def measure_peak(row_count):
        tracemalloc.start()
        p, q = from_scores(f[:, :row_count]), from_scores(f[:, 1 : row_count + 1])
        lb.kl_divergence(p, q), lb.entropy(p), p.log_prob(np.arange(row_count))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    small, large = measure_peak(12), measure_peak(64)
    assert large < min(small + 100_000, f.nbytes / 4)
