"""Benchmarks of everything but the fits: losses, information, evaluation and distributions."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from importlib.util import find_spec
from operator import attrgetter

import numpy as np
import pandas as pd
import polars as pl
from scipy import optimize, special, stats
from scipy.spatial.distance import jensenshannon
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

import lossbook as lb
from lossbook.sklearn import make_loss_scorer
from tools.benchmarks.harness import Benchmark, Comparison

SKLEARN = "scikit-learn"


def make_generator():
    return np.random.default_rng(0)


def make_binary_data(n, *, shift=0.0):
    rng = make_generator()
    scores = 2 * rng.standard_normal(n) + shift
    return (rng.random(n) < special.expit(scores)).astype(np.int64), scores


def make_multiclass_data(n, class_count):
    rng = make_generator()
    return rng.integers(class_count, size=n), 3 * rng.standard_normal((n, class_count))


def compare_risk(loss, metric, y, f, weights=None):
    return Comparison(
        lambda: lb.empirical_risk(loss, y, f, weights=weights),
        {SKLEARN: lambda: metric(y, f, sample_weight=weights)},
    )


def compare_log_loss(n, container=np.asarray):
    y, scores = make_binary_data(n)
    q = special.expit(scores)
    return compare_risk(lb.LogLoss(), metrics.log_loss, container(y), container(q))


def compare_rare_class_log_loss(n):
    y, scores = make_binary_data(n, shift=-7.0)
    order = np.argsort(scores)
    q, weights = special.expit(scores[order]), make_generator().lognormal(size=n)
    return compare_risk(lb.LogLoss(), metrics.log_loss, y[order], q, weights)


def compare_named_class_log_loss(n):
    names = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"]
    y, scores = make_multiclass_data(n, len(names))
    q = pd.DataFrame(special.softmax(scores, axis=1), columns=names)
    labels = pd.Series(np.take(names, y))
    return compare_risk(lb.LogLoss(classes=names), metrics.log_loss, labels, q)


def compare_regression_loss(loss, metric, n, container=np.asarray):
    rng = make_generator()
    f = rng.standard_normal(n)
    return compare_risk(loss, metric, container(f + rng.standard_t(2, n)), container(f))


def compare_hinge_loss(n):
    return compare_risk(lb.HingeLoss(), metrics.hinge_loss, *make_binary_data(n))


def compare_brier_loss(n):
    y, scores = make_binary_data(n)
    return compare_risk(lb.BrierLoss(), metrics.brier_score_loss, y, special.expit(scores))


def compare_zero_one_loss(n):
    def compute_error_rate(y, f, sample_weight):
        return metrics.zero_one_loss(y, f > 0, sample_weight=sample_weight)

    return compare_risk(lb.ZeroOneLoss(), compute_error_rate, *make_binary_data(n))


def compare_poisson_loss(n):
    f = make_generator().standard_normal(n)
    rate = np.exp(f)
    y = make_generator().poisson(rate)
    saturated_risk = np.mean(y - special.xlogy(y, y))  # the deviance is twice the loss above this
    return Comparison(
        lambda: lb.empirical_risk(lb.PoissonLoss(), y, f),
        {SKLEARN: lambda: metrics.mean_poisson_deviance(y, rate) / 2 + saturated_risk},
    )


def compare_huber_loss(n):
    y, f = make_generator().standard_t(2, (2, n))
    return Comparison(
        lambda: lb.empirical_risk(lb.HuberLoss(), y, f),
        {"SciPy": lambda: special.huber(1.0, y - f).mean()},
    )


def compare_logistic_gradient(n):
    y, f = make_binary_data(n)
    peers = {"SciPy": lambda: special.expit(f) - y}
    return Comparison(lambda: lb.LogisticLoss().gradient(y, f), peers, atol=1e-15)


def compare_softmax_loss(n, class_count):
    y, f = make_multiclass_data(n, class_count)
    return Comparison(
        lambda: lb.empirical_risk(lb.SoftmaxLoss(), y, f),
        {"SciPy": lambda: -special.log_softmax(f, axis=1)[np.arange(n), y].mean()},
    )


def compare_logit_loss(peer, n, class_count=None):
    if class_count:
        loss, (y, f) = lb.SoftmaxLoss(), make_multiclass_data(n, class_count)
    else:
        loss, (y, f) = lb.LogisticLoss(), make_binary_data(n)
        y = y.astype(np.float64)
    call = {"PyTorch": make_torch_risk, "optax": make_optax_risk}[peer](y, f)
    return Comparison(lambda: lb.empirical_risk(loss, y, f), {peer: call}, is_traceable=False)


def compare_language_model(measure, dtype_name, shape=(1024, 50_257), interface="PyTorch"):
    """PyTorch works in float32, so it converts bfloat16 first, as training code does."""
    import torch
    from torch.nn import functional

    torch.manual_seed(0)
    dtype = getattr(torch, dtype_name)
    p = torch.randn(shape).mul_(3)
    if "KL" in measure:
        q = torch.randn(shape).mul_(0.02).add_(p) if "close" in measure else 3 * torch.randn(shape)
        q = q.to(dtype)
    p = p.to(dtype)
    y = torch.randint(shape[1], shape[:1]).masked_fill(torch.rand(shape[0]) < 0.25, -100)
    logits, labels = (convert_tensor(x, interface) for x in (p, y))

    def compare_loss(smoothing):
        def compute_torch_loss(rows):
            return functional.cross_entropy(p[rows].float(), y[rows], label_smoothing=smoothing)

        loss, mask = lb.SoftmaxLoss(smoothing), labels != -100
        return (
            lambda: lb.empirical_risk(loss, labels, logits, weights=mask),
            {
                "PyTorch": partial(compute_torch_loss, slice(None)),
                "PyTorch, mask": partial(compute_torch_loss, y != -100),
            },
        )

    def compute_torch_kl():
        log_p, log_q = p.float().log_softmax(-1), q.float().log_softmax(-1)
        return torch.einsum("ij,ij->i", log_p.exp(), log_p.sub_(log_q)).mean()

    def compute_torch_entropy():
        log_p = p.float().log_softmax(-1)
        return -torch.einsum("ij,ij->i", log_p.exp(), log_p).mean()

    from_scores = lb.Categorical.from_scores
    kl = (
        lambda: lb.kl_divergence(from_scores(logits), from_scores(q)).mean(),
        {"PyTorch": compute_torch_kl},
    )
    candidate, peers = {
        "Masked softmax loss": compare_loss(0.0),
        "Masked, smoothed softmax loss": compare_loss(0.1),
        "KL from logits": kl,
        "KL from close logits": kl,
        "Entropy from logits": (
            lambda: lb.entropy(from_scores(logits)).mean(),
            {"PyTorch": compute_torch_entropy},
        ),
    }[measure]
    return Comparison(candidate, peers, float, rtol=1e-4, atol=1e-5, is_traceable=False)


def convert_tensor(tensor, interface):
    if interface == "JAX":
        import jax

        return jax.dlpack.from_dlpack(tensor)
    return tensor.numpy() if interface == "NumPy" else tensor


def as_tensor(array):
    import torch

    return torch.from_numpy(array)


def as_jax_array(array):
    import jax

    jax.config.update("jax_enable_x64", True)
    return jax.device_put(array)


def compare_tensor_squared_loss(n):
    from torch.nn import functional

    y, f = as_tensor(make_generator().standard_normal((2, n), np.float32))
    return Comparison(
        lambda: lb.empirical_risk(lb.SquaredLoss(), y, f),
        {"PyTorch": lambda: functional.mse_loss(f, y).item()},
        rtol=1e-5,
        is_traceable=False,
    )


def compare_masked_squared_loss(n):
    y, f = make_generator().standard_normal((2, n))
    mask = make_generator().random(n) > 0.25
    return compare_risk(lb.SquaredLoss(), metrics.mean_squared_error, y, f, mask)


def compare_calibration_curve(n, container=np.asarray):
    y, scores = make_binary_data(n)
    y, q = container(y), container(special.expit(scores))
    peers = {SKLEARN: lambda: calibration_curve(y, q, n_bins=10, strategy="uniform")[0]}
    return Comparison(lambda: lb.compute_calibration(y, q).frequencies, peers)


def compare_calibration_error(n, class_count=None):
    from torchmetrics.functional import calibration_error

    y, scores = make_multiclass_data(n, class_count) if class_count else make_binary_data(n)
    q = special.softmax(scores, axis=1) if class_count else special.expit(scores)
    y, q = as_tensor(y), as_tensor(q).float()
    task = "multiclass" if class_count else "binary"
    peer = partial(calibration_error, q, y, task, 10, num_classes=class_count, validate_args=False)
    return Comparison(
        lambda: lb.compute_calibration(y, q).expected_calibration_error,
        {"torchmetrics": peer},
        float,
        atol=1e-3,  # torchmetrics sums each bin in float32
        is_traceable=False,
    )


def compare_temperature(n, class_count):
    _, f = make_multiclass_data(n, class_count)
    y = (f / 2 + np.random.default_rng(1).gumbel(size=f.shape)).argmax(axis=1)

    def compute_risk(temperature):
        return -special.log_softmax(f / temperature, axis=1)[np.arange(n), y].mean()

    peers = {"SciPy": lambda: optimize.minimize_scalar(compute_risk, bounds=(0.1, 10)).x}
    return Comparison(lambda: lb.fit_temperature(y, f), peers, rtol=1e-5)


def compare_paired_test(n):
    y, f_a, f_b = make_generator().standard_normal((3, n))
    return Comparison(
        lambda: lb.compare_risks(lb.SquaredLoss(), y, f_a, f_b).interval,
        {"SciPy": lambda: stats.ttest_rel((y - f_a) ** 2, (y - f_b) ** 2).confidence_interval()},
    )


def compare_scorer(n):
    y, scores = make_binary_data(n)
    X = scores[:, None]
    model = LogisticRegression().fit(X[:100], y[:100])
    scorer, peer = make_loss_scorer(lb.LogLoss()), metrics.get_scorer("neg_log_loss")
    return Comparison(partial(scorer, model, X, y), {SKLEARN: partial(peer, model, X, y)})


def compare_closed_form_kl(name, n):
    from torch import distributions

    p, q = make_generator().gamma(3.0, size=(2, 2, n))
    kind, peer_kind = getattr(lb, name), getattr(distributions, name)
    return Comparison(
        lambda: lb.kl_divergence(kind(*p), kind(*q)),
        {
            "PyTorch": lambda: distributions.kl_divergence(
                peer_kind(*as_tensor(p)), peer_kind(*as_tensor(q))
            ).numpy()
        },
        atol=1e-12,
        is_traceable=False,
    )


def make_torch_risk(y, f):
    from torch.nn import functional

    risk = functional.cross_entropy if f.ndim == 2 else functional.binary_cross_entropy_with_logits
    y, f = as_tensor(y), as_tensor(f)
    return lambda: risk(f, y).item()


def make_optax_risk(y, f):
    import jax
    import optax

    loss = optax.sigmoid_binary_cross_entropy
    if f.ndim == 2:
        loss = optax.softmax_cross_entropy_with_integer_labels
    risk = jax.jit(lambda y, f: loss(f, y).mean())
    y, f = as_jax_array(y), as_jax_array(f)
    return lambda: float(risk(y, f))


def compare_information(candidate, peer_function, argument_count, shape, *, kind="flat"):
    rng = make_generator()
    p, q = rng.exponential(size=(2, *np.atleast_1d(shape)))
    if kind == "heavy tails and zeros":
        p, q = p**8 * (rng.random(p.shape) < 0.7), q**8
    elif kind == "nearly equal":
        q = p * (1 + 0.005 * rng.standard_normal(p.shape))
    arguments = [lb.normalize(p), lb.normalize(q)][:argument_count]
    if kind == "pandas":
        arguments = list(map(pd.Series, arguments))
    return Comparison(
        lambda: candidate(*arguments), {"SciPy": lambda: peer_function(*arguments, axis=-1)}
    )


def compare_mutual_information(shape):
    counts = make_generator().poisson(5.0, shape)
    return Comparison(
        lambda: lb.mutual_information(lb.normalize(counts, axis=None)),
        {SKLEARN: lambda: metrics.mutual_info_score(None, None, contingency=counts)},
    )


def compare_conditional_entropy(shape):
    joint = lb.normalize(make_generator().poisson(5.0, shape), axis=None)
    return Comparison(
        lambda: lb.conditional_entropy(joint),
        {"SciPy": lambda: joint.sum(axis=1) @ stats.entropy(joint, axis=1)},
    )


def compare_link(candidate, peer_function, shape):
    z = make_generator().standard_normal(shape)
    return Comparison(lambda: candidate(z), {"SciPy": lambda: peer_function(z)})


def compare_log_probability(distribution, peer_function, n):
    x = distribution.sample(n, rng=0)
    return Comparison(
        lambda: distribution.log_prob(x), {"SciPy": lambda: peer_function(x)}, atol=1e-12
    )


def compare_estimate(kind, parameters, peer_function, n):
    x = make_generator().standard_t(5, n)
    return Comparison(
        lambda: attrgetter(*parameters)(kind.fit(x)), {"SciPy": lambda: peer_function.fit(x)}
    )


def compare_import():
    cache = tempfile.TemporaryDirectory()  # both run from bytecode, as an installed package does
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

    def start_python(module):
        command = [sys.executable, "-X", f"pycache_prefix={cache.name}", "-c", f"import {module}"]
        return subprocess.run(command, env=environment, check=True).returncode

    start_python("lossbook, sklearn.metrics")
    peers = {"sklearn.metrics": partial(start_python, "sklearn.metrics")}
    return Comparison(partial(start_python, "lossbook"), peers, is_traceable=False)


def format_count(n):
    return f"{n // 10**6}M" if n >= 10**6 else f"{n // 1000}k" if n >= 10_000 else f"{n:,}"


def iter_metric_benchmarks():
    for n in (100, 100_000):
        yield Benchmark("Log loss", f"{format_count(n)} rows", partial(compare_log_loss, n), 10)
    for data, prepare in {
        "100 rows, pandas": partial(compare_log_loss, 100, pd.Series),
        "1M rows, pandas": partial(compare_log_loss, 10**6, pd.Series),
        "1M rows, polars": partial(compare_log_loss, 10**6, pl.Series),
        "1M sorted, weighted rows, one class rare": partial(compare_rare_class_log_loss, 10**6),
        "300k × 7, pandas, classes by name": partial(compare_named_class_log_loss, 300_000),
    }.items():
        yield Benchmark("Log loss", data, prepare, 10)

    squared = partial(compare_regression_loss, lb.SquaredLoss(), metrics.mean_squared_error)
    pinball = partial(metrics.mean_pinball_loss, alpha=0.9)
    for task, prepare in {
        "Squared loss": squared,
        "Absolute loss": partial(
            compare_regression_loss, lb.AbsoluteLoss(), metrics.mean_absolute_error
        ),
        "Pinball loss": partial(compare_regression_loss, lb.PinballLoss(quantile=0.9), pinball),
        "Poisson loss": compare_poisson_loss,
        "Hinge loss": compare_hinge_loss,
        "Brier loss": compare_brier_loss,
        "Zero-one loss": compare_zero_one_loss,
    }.items():
        if task == "Squared loss":  # the fixed cost of a call is the same for all
            yield Benchmark(task, "100 rows", partial(prepare, 100), 4)
        yield Benchmark(task, "4M rows", partial(prepare, 4_000_000), 2)
    yield Benchmark("Squared loss", "4M rows, pandas", partial(squared, 4_000_000, pd.Series), 2)
    yield Benchmark(
        "Squared loss", "4M rows, masked", partial(compare_masked_squared_loss, 4_000_000), 1
    )
    if find_spec("torch"):
        prepare = partial(compare_tensor_squared_loss, 4_000_000)
        yield Benchmark("Squared loss", "4M rows, PyTorch float32", prepare, 1)
    if find_spec("jax"):
        yield Benchmark(
            "Log loss", "1M rows, JAX", partial(compare_log_loss, 10**6, as_jax_array), 10
        )
    yield Benchmark("Huber loss", "4M rows", partial(compare_huber_loss, 4_000_000))
    yield Benchmark(
        "Logistic loss, gradient", "4M rows", partial(compare_logistic_gradient, 4_000_000)
    )


def iter_language_model_benchmarks():
    def make_benchmark(task, goal, dtype_name, shape=(1024, 50_257), interface="PyTorch"):
        data = f"{shape[0]:,} × {shape[1]:,}, {interface} {dtype_name}"
        prepare = partial(compare_language_model, task, dtype_name, shape, interface)
        return Benchmark(task, data, prepare, goal)

    for dtype_name in ("float32", "bfloat16"):
        yield make_benchmark("Masked softmax loss", 2, dtype_name, (2048, 50_257))
        yield make_benchmark("KL from logits", 3, dtype_name)
        yield make_benchmark("Entropy from logits", 3, dtype_name)
    yield make_benchmark("Masked softmax loss", 2, "float32", (256, 151_936), "NumPy")
    if find_spec("jax"):
        yield make_benchmark("Masked softmax loss", 2, "bfloat16", (256, 128_256), "JAX")
    yield make_benchmark("Masked, smoothed softmax loss", 1, "bfloat16", (1024, 32_000))
    yield make_benchmark("KL from close logits", 1, "float32", (1024, 32_000))


def iter_logit_benchmarks():
    for n, k in ((400_000, 10), (4_000, 1_000)):
        data = f"{format_count(n)} × {k:,}"
        yield Benchmark("Softmax loss", data, partial(compare_softmax_loss, n, k), 2)
    for peer, package, goal in (("PyTorch", "torch", 1), ("optax", "optax", None)):
        if find_spec(package):
            yield Benchmark(
                "Logistic loss", "4M rows", partial(compare_logit_loss, peer, 4_000_000), goal
            )
            for n, k in ((400_000, 10), (4_000, 1_000)):
                data = f"{format_count(n)} × {k:,}"
                yield Benchmark("Softmax loss", data, partial(compare_logit_loss, peer, n, k), goal)


def iter_information_benchmarks():
    def compute_js(p, q, axis):
        return jensenshannon(p, q, axis=axis) ** 2

    def compute_cross_entropy(p, q, axis):
        return -special.xlogy(p, q).sum(axis)

    kl = partial(compare_information, lb.kl_divergence, stats.entropy, 2)
    for task, prepare in {
        "Entropy": partial(compare_information, lb.entropy, stats.entropy, 1),
        "KL divergence": kl,
        "JS divergence": partial(compare_information, lb.js_divergence, compute_js, 2),
    }.items():
        for n in (100, 100_000, 4_000_000):
            goal = 1 if (task, n) == ("JS divergence", 100) else 4
            yield Benchmark(task, f"{format_count(n)} outcomes", partial(prepare, n), goal)
    for kind in ("heavy tails and zeros", "nearly equal", "pandas"):
        yield Benchmark("KL divergence", f"3M, {kind}", partial(kl, 3_000_000, kind=kind), 4)
    yield Benchmark("KL divergence", "200k rows of 13", partial(kl, (200_000, 13)), 4)
    comparison = partial(compare_information, lb.cross_entropy, compute_cross_entropy, 2, 3_000_000)
    yield Benchmark("Cross-entropy", "3M outcomes", comparison)
    for n in (10, 1000):
        data = f"{n:,} × {n:,}"
        yield Benchmark("Mutual information", data, partial(compare_mutual_information, (n, n)))
        yield Benchmark("Conditional entropy", data, partial(compare_conditional_entropy, (n, n)))


def iter_evaluation_benchmarks():
    for data, prepare in {
        "1,000 rows": partial(compare_calibration_curve, 1000),
        "4M rows, pandas": partial(compare_calibration_curve, 4_000_000, pd.Series),
    }.items():
        yield Benchmark("Calibration curve", data, prepare, 2)
    for data, shape in (
        {
            "1,000 rows": (1000,),
            "1M rows": (10**6,),
            "50k × 1,000": (50_000, 1000),
        }.items()
        if find_spec("torchmetrics")
        else ()
    ):
        prepare = partial(compare_calibration_error, *shape)
        yield Benchmark("Calibration error", f"{data}, PyTorch float32", prepare, 2)
    yield Benchmark(
        "Temperature scaling", "10k × 100", partial(compare_temperature, 10_000, 100), 1
    )
    yield Benchmark(
        "Paired t-test of two models", "1M rows", partial(compare_paired_test, 10**6), 1
    )
    yield Benchmark("Log loss scorer", "100k rows", partial(compare_scorer, 100_000), 1)


def iter_other_benchmarks():
    yield Benchmark(
        "Sigmoid", "4M scores", partial(compare_link, lb.sigmoid, special.expit, 4_000_000)
    )
    by_row = partial(special.softmax, axis=-1)
    yield Benchmark(
        "Softmax", "400k × 10", partial(compare_link, lb.softmax, by_row, (400_000, 10))
    )
    for distribution, peer_function in (
        (lb.Normal(1, 2), stats.norm(1, 2).logpdf),
        (lb.Beta(2, 5), stats.beta(2, 5).logpdf),
        (lb.Bernoulli(0.3), stats.bernoulli(0.3).logpmf),
        (lb.Poisson(12), stats.poisson(12).logpmf),
    ):
        task = f"{type(distribution).__name__} log-probability"
        yield Benchmark(
            task, "1M values", partial(compare_log_probability, distribution, peer_function, 10**6)
        )
    for kind, parameters, peer_function in (
        (lb.Normal, ("mean", "sd"), stats.norm),
        (lb.Laplace, ("loc", "scale"), stats.laplace),
    ):
        for n in (100, 10**6):
            comparison = partial(compare_estimate, kind, parameters, peer_function, n)
            yield Benchmark(f"{kind.__name__} fit", f"{format_count(n)} values", comparison, 1)
    for name in ("Normal", "Beta") if find_spec("torch") else ():
        comparison = partial(compare_closed_form_kl, name, 100_000)
        yield Benchmark(f"{name} KL divergence", "100k pairs", comparison)
    yield Benchmark("Import", "with Python's start-up", compare_import, 5)


GROUPS = {
    "Metrics": iter_metric_benchmarks,
    "Language models": iter_language_model_benchmarks if find_spec("torch") else tuple,
    "Logits": iter_logit_benchmarks,
    "Information": iter_information_benchmarks,
    "Evaluation": iter_evaluation_benchmarks,
    "Distributions": iter_other_benchmarks,
}
