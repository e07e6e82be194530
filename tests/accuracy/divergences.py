"""Divergences between two distributions of one family, by the textbook formulas."""

from functools import partial
from itertools import product

import mpmath
import numpy as np
from mpmath import digamma, exp, log, loggamma, pi

import lossbook as lb
from tests.accuracy.measure import Quantity, xlogy
from tests.accuracy.peers import TORCH, wrap_torch
from tests.accuracy.probability import SHAPES, compute_poisson_entropy, log_beta

FAR_STEPS, CLOSE_STEPS = (3e-4, -0.01, 0.06, 0.07, -0.49, 1.1), (1e-13, -1e-10, 1e-7, -5e-5)


def compute_log_softmax(z):
    shifted = [z_k - max(z) for z_k in z]
    log_sum = log(sum(map(exp, shifted)))
    return [z_k - log_sum for z_k in shifted]


def compute_logit_cross_entropy(z_p, z_q):
    pairs = zip(compute_log_softmax(z_p), compute_log_softmax(z_q), strict=True)
    return -sum(exp(log_p) * log_q for log_p, log_q in pairs if log_p > -mpmath.inf)


def compute_logit_js(z_p, z_q):
    pairs = zip(compute_log_softmax(z_p), compute_log_softmax(z_q), strict=True)
    z_m = [log(exp(log_p) + exp(log_q)) for log_p, log_q in pairs]
    return sum(compute_kl(compute_logit_cross_entropy, z, z_m) for z in (z_p, z_q)) / 2


def compute_kl(cross_entropy, p, q):
    return cross_entropy(p, q) - cross_entropy(p, p)


def compute_normal_cross_entropy(p, q):
    (mean, sd), (mean_q, sd_q) = p, q
    return log(2 * pi * sd_q**2) / 2 + (sd**2 + (mean - mean_q) ** 2) / (2 * sd_q**2)


def compute_laplace_cross_entropy(p, q):
    (loc, scale), (loc_q, scale_q) = p, q
    distance = abs(loc - loc_q)
    return log(2 * scale_q) + (distance + scale * exp(-distance / scale)) / scale_q


@mpmath.workdps(80)
def compute_gamma_cross_entropy(p, q):
    (shape, mean), (shape_q, mean_q) = p, q
    rate_q, mean_log_x = shape_q / mean_q, digamma(shape) + log(mean / shape)
    return loggamma(shape_q) - shape_q * log(rate_q) - (shape_q - 1) * mean_log_x + rate_q * mean


@mpmath.workdps(80)
def compute_beta_cross_entropy(p, q):
    (a, b), (c, d) = p, q
    digammas = (c - 1) * digamma(a) + (d - 1) * digamma(b) - (c + d - 2) * digamma(a + b)
    return log_beta(c, d) - digammas


def compute_bernoulli_cross_entropy(p, q):
    return -xlogy(p[0], q[0]) - xlogy(1 - p[0], 1 - q[0])


def compute_poisson_kl(p, q):
    return xlogy(p[0], p[0] / q[0]) - p[0] + q[0]


def compute_negative_binomial_kl(p, q):
    mean, mean_q, r = p[0], q[0], 1 / p[1]
    return xlogy(mean, mean / mean_q) - (mean + r) * log((mean + r) / (mean_q + r))


def perturb_parameters(parameters, steps, indices):
    """Pair each tuple with copies in which some parameters are scaled by 1 + step."""
    for p, step, selected in product(parameters, steps, indices):
        yield p, tuple(value * (1 + step * (k in selected)) for k, value in enumerate(p))


def generate_kl_quantities(name, construct, exact, far, close, construct_in_torch=None):
    def compute_actual(p, q):
        return lb.kl_divergence(construct(p), construct(q))

    def compute_in_torch(torch, p, q):
        p, q = (construct_in_torch(torch.distributions, x) for x in (p, q))
        return torch.distributions.kl_divergence(p, q)

    peers = {TORCH: wrap_torch(compute_in_torch)} if construct_in_torch else {}
    yield Quantity(f"{name} KL divergence", list(far), exact, compute_actual, peers)
    name = f"{name} KL divergence, nearly equal"
    yield Quantity(name, list(close), exact, compute_actual, peers, tolerance=1e-9)


def make_cross_entropy_quantity(name, construct, exact, points):
    def compute_actual(p, q):
        return lb.cross_entropy(construct(p), construct(q))

    return Quantity(f"{name} cross-entropy", points, exact, compute_actual)


def generate_parametric_quantities():
    scales, either_or_both = (1e-150, 1e-3, 7.0, 1e150), [(0,), (1,), (0, 1)]
    located = list(product((-3.0, 170.0), scales))
    probabilities = [(p,) for p in (1e-300, 1e-20, 1e-4, 0.2, 0.47)]
    for family, parameters, cross_entropy in (
        (lb.Normal, located, compute_normal_cross_entropy),
        (lb.Laplace, located, compute_laplace_cross_entropy),
        (lb.Gamma, list(product(SHAPES, (1e-100, 70.0))), compute_gamma_cross_entropy),
        (lb.Beta, list(product(SHAPES, repeat=2)), compute_beta_cross_entropy),
        (lb.Bernoulli, probabilities, compute_bernoulli_cross_entropy),
    ):
        name, indices = family.__name__, either_or_both[: 2 * len(parameters[0]) - 1]
        stride = 1 + len(parameters) // 10  # thins the largest grids
        far = [(p, q) for p, q in product(parameters, parameters[::stride]) if p != q]
        far += perturb_parameters(parameters[::stride], FAR_STEPS, indices)
        close = list(perturb_parameters(parameters[::stride], CLOSE_STEPS, indices))
        if family is lb.Bernoulli:
            far += [((p,), (1 - 1e-15,)) for p in (0.0, 0.3, 1 - 1e-9, 1.0)]

        def create_distribution(parameters, family=family):
            return family(*parameters)

        def construct_in_torch(distributions, parameters, name=name):
            return getattr(distributions, name)(*parameters)

        peer = None if family is lb.Gamma else construct_in_torch  # PyTorch's takes a rate
        exact = partial(compute_kl, cross_entropy)
        yield from generate_kl_quantities(name, create_distribution, exact, far, close, peer)
        yield make_cross_entropy_quantity(name, create_distribution, cross_entropy, far)


def generate_count_quantities():
    rates = [(rate,) for rate in (1e-300, 1e-9, 0.61, 40.0, 1e15)]
    far = [(p, q) for p, q in product(rates, repeat=2) if p != q]
    yield from generate_kl_quantities(
        "Poisson",
        lambda p: lb.Poisson(*p),
        compute_poisson_kl,
        [*far, *perturb_parameters(rates, FAR_STEPS, [(0,)])],
        perturb_parameters(rates, CLOSE_STEPS, [(0,)]),
        lambda distributions, p: distributions.Poisson(*p),
    )
    yield make_cross_entropy_quantity(
        "Poisson",
        lambda p: lb.Poisson(*p),
        lambda p, q: compute_poisson_entropy(*p) + compute_poisson_kl(p, q),
        far[:16:3],
    )
    log_rates = [(f,) for f in (-800.0, -600.0, -20.0, 0.3, 30.0)]
    yield from generate_kl_quantities(
        "Poisson (from scores)",
        lambda f: lb.Poisson.from_scores(*f),
        lambda f, g: compute_poisson_kl([exp(f[0])], [exp(g[0])]),
        [*product(log_rates, repeat=2), *perturb_parameters(log_rates, FAR_STEPS, [(0,)])],
        perturb_parameters(log_rates, CLOSE_STEPS, [(0,)]),
    )
    alphas = (1e-20, 0.7, 1e6)
    parameters = [(*rate, alpha) for rate, alpha in product(rates[1:], alphas)]
    far = [((*p, alpha), (*q, alpha)) for (p, q), alpha in product(far, alphas)]
    yield from generate_kl_quantities(
        "Negative binomial",
        lambda p: lb.NegativeBinomial(*p),
        compute_negative_binomial_kl,
        [*far, *perturb_parameters(parameters, FAR_STEPS, [(0,)])],
        perturb_parameters(parameters, CLOSE_STEPS, [(0,)]),
    )


def generate_logit_quantities():
    rng = np.random.default_rng(0)
    rows = [scale * rng.standard_normal(5) for scale in (1e-3, 1, 3, 30, 300)]
    rows += [np.array([lead, 0.0, -1.0, 0.5, 2.0]) for lead in (6.0, 42.0, 650.0, -800.0, -np.inf)]
    rows += [rows[1] + 1e9, np.array([0.5, -3e38, 1.0, -np.inf, 2.0])]
    far = [(p, q) for p, q in product(rows, rows[1::2]) if p is not q]

    def perturb_rows(steps):
        for z, step, offset in product(rows, steps, (0.0, 1000.0)):
            yield z, z + offset + step * rng.standard_normal(5)

    far, close = [*far, *perturb_rows(FAR_STEPS[:3])], list(perturb_rows(CLOSE_STEPS))
    from_logits, name = lb.Categorical.from_scores, "Categorical (from logits)"

    def construct_in_torch(distributions, z):
        return distributions.Categorical(logits=z)

    yield Quantity(
        f"{name} entropy",
        [(z,) for z in rows],
        lambda z: compute_logit_cross_entropy(z, z),
        lambda z: lb.entropy(from_logits(z)),
        {TORCH: wrap_torch(lambda torch, z: construct_in_torch(torch.distributions, z).entropy())},
    )
    yield make_cross_entropy_quantity(name, from_logits, compute_logit_cross_entropy, far)
    exact = partial(compute_kl, compute_logit_cross_entropy)
    yield from generate_kl_quantities(name, from_logits, exact, far, close, construct_in_torch)
    yield Quantity(
        f"{name} JS divergence",
        far[::3] + close[::3],
        compute_logit_js,
        lambda z_p, z_q: lb.js_divergence(from_logits(z_p), from_logits(z_q)),
    )
    scores = [(f,) for f in (-800.0, -40.0, 1e-5, 2.0, 40.0, 600.0)]
    yield from generate_kl_quantities(
        "Bernoulli (from logits)",
        lambda f: lb.Bernoulli.from_scores(*f),
        lambda f, g: exact([mpmath.mpf(0), *f], [mpmath.mpf(0), *g]),
        [*product(scores, repeat=2), *perturb_parameters(scores, FAR_STEPS, [(0,)])],
        perturb_parameters(scores, CLOSE_STEPS, [(0,)]),
        lambda distributions, f: distributions.Bernoulli(logits=f),
    )


QUANTITIES = [
    *generate_parametric_quantities(),
    *generate_count_quantities(),
    *generate_logit_quantities(),
]
