"""Plausible errors in the library, under the chapter whose checks must catch them."""

INFORMATION, LINKS, RISK = "information.py", "links.py", "risk.py"
BRIDGE, PENALTIES, LIKELIHOODS = "bridge.py", "penalties.py", "likelihoods.py"
REGRESSION, MARGIN = "losses/regression.py", "losses/margin.py"
PROBABILITY, SOFTMAX = "losses/probability.py", "losses/softmax.py"
LOG_LINK = "losses/log_link.py"
CONTINUOUS, DISCRETE = "distributions/continuous.py", "distributions/discrete.py"
FITTING, STATISTICS = "estimate/fitting.py", "estimate/fit_statistics.py"


def scale_by_one_percent(file, expression):
    return file, f"return {expression}\n", f"return 1.01 * ({expression})\n"


MUTANTS = {
    "core/what-a-loss-is.md": [
        (RISK, "return total_loss / n", "return total_loss"),
    ],
    "core/absolute-and-squared-error.md": [
        (REGRESSION, "return r**2\n", "return r**2 / 2\n"),
        scale_by_one_percent(REGRESSION, "2 * r"),
        (REGRESSION, "np.full_like(r, 2.0)", "np.full_like(r, 1.0)"),
        scale_by_one_percent(REGRESSION, "np.abs(r)"),
        (REGRESSION, "return np.sign(r)", "return -np.sign(r)"),
    ],
    "core/information.md": [
        (INFORMATION, "return -np.log(p) /", "return np.log(p) /"),
        (INFORMATION, "-np.log(p) / get_nats_per_unit", "-np.log(p) * get_nats_per_unit"),
    ],
    "core/entropy.md": [
        (INFORMATION, "-xlogy(p, p)", "-1.01 * xlogy(p, p)"),
        (CONTINUOUS, "np.log(self.sd) + math", "2 * np.log(self.sd) + math"),
    ],
    "core/kl-divergence.md": [
        (INFORMATION, "(compute_kl_term, p, q,", "(compute_kl_term, q, p,"),
        (
            INFORMATION,
            "= sum_over_outcomes(compute_js_term",
            "= 2 * sum_over_outcomes(compute_js_term",
        ),
    ],
    "core/cross-entropy.md": [
        (INFORMATION, "-xlogy(p, q)", "-xlogy(q, p)"),
        (PROBABILITY, "-xlogy(y, q) - xlog1py(1 - y, -q)", "-xlogy(y, q)"),
        scale_by_one_percent(PROBABILITY, "-expectation(y, np.log(q))"),
        (PROBABILITY, "1 - q) - divide_no_nan(y, q)", "1 - q) + divide_no_nan(y, q)"),
    ],
    "core/likelihood.md": [
        (CONTINUOUS, "-(z**2) / 2 - np.log(sd)", "-(z**2) - np.log(sd)"),
        (CONTINUOUS, "/ 2 - np.log(sd) - math", "/ 2 - math"),
    ],
    "core/maximum-likelihood.md": [
        (DISCRETE, "== 1, log_p, log_one_minus_p)", "== 1, log_one_minus_p, log_p)"),
        (
            CONTINUOUS,
            "sd=compute_root_mean_square(",
            "sd=(len(x) / (len(x) - 1)) ** 0.5 * compute_root_mean_square(",
        ),
        (DISCRETE, "cls(ones / (ones + zeros))", "cls(ones / (ones + zeros + 1))"),
    ],
    "core/empirical-risk.md": [
        (RISK, "shares.sum() * (n // len(losses))", "n"),
    ],
    "core/mle-erm.md": [
        (CONTINUOUS, "- np.log(2 * scale)", "- np.log(scale)"),
        (BRIDGE, "return AbsoluteLoss(),", "return SquaredLoss(),"),
        (LIKELIHOODS, 'require_parameter(self, "sd")', 'require_parameter(self, "sd") ** 2'),
        (LIKELIHOODS, "Laplace(f, require", "Laplace(f, 1 / require"),
        (LIKELIHOODS, "Bernoulli.from_scores(f)", "Bernoulli.from_scores(-f)"),
        (STATISTICS, "ScaleFit(-n * risk,", "ScaleFit(-risk,"),
    ],
    "core/structural-risk.md": [
        (RISK, "multiply_no_nan(lam, penalty(w))", "multiply_no_nan(2 * lam, penalty(w))"),
        (PENALTIES, "np.sum(w**2)", "np.sum(w**2) / 2"),
        (PENALTIES, "np.sum(np.abs(w))", "np.abs(np.sum(w))"),
        (PENALTIES, "return 1 - self.l1_ratio", "return (1 - self.l1_ratio) / 2"),
        (FITTING, "(problem, penalty, lam), penalty", "(problem, penalty, 2 * lam), penalty"),
        ("estimate/selection.py", "fold_weights @ fold_risks\n", "fold_risks.mean(axis=0)\n"),
    ],
    "core/map-srm.md": [
        (BRIDGE, 'a / (validate_scalar(n, "n", as_positive) * c)', "a / c"),
        (BRIDGE, "SquaredLoss(), 1 / (2 * sd) / sd", "SquaredLoss(), 1 / sd / sd"),
        (BRIDGE, "L2Penalty(), 1 / (2 * sd) / sd", "L2Penalty(), 1 / (2 * sd)"),
        (BRIDGE, "L1Penalty(), 1 / scale", "L1Penalty(), 2 / scale"),
        (FITTING, "(prior), strength(", "(prior), 2 * strength("),
        (DISCRETE, "(prior.a - 1)", "prior.a"),
        (CONTINUOUS, "beta_log_density(x, a, b)", "beta_log_density(x, b, a)"),
    ],
    "core/logistic-regression.md": [
        (LINKS, 'special.sigmoid(as_floats(z, "z"))', 'special.sigmoid(1.01 * as_floats(z, "z"))'),
        (LINKS, "p: special.logit(", "p: -special.logit("),
        (MARGIN, "return softplus(-m)", "return softplus(m)"),
        scale_by_one_percent(MARGIN, "-sigmoid(-m)"),
        scale_by_one_percent(MARGIN, "sigmoid(m) * sigmoid(-m)"),
        (
            "optimize/descent.py",
            "- rate * _evaluate_gradient",
            "- 1.01 * rate * _evaluate_gradient",
        ),
        (STATISTICS, "sqrt(problem.total_weight)", "sqrt(problem.total_weight - 1)"),
        (STATISTICS, "max(2 * n * (risk", "max(n * (risk"),
        ("estimate/fit.py", "odds = np.exp(f)", "odds = np.exp(-f)"),
    ],
    "core/cross-entropy-against-squared-error.md": [
        scale_by_one_percent(MARGIN, "sigmoid(-m) ** 2"),
        (MARGIN, "-2 * sigmoid(-m) ** 2 * sigmoid(m)", "-2 * sigmoid(-m)"),
        (MARGIN, "(2 * q - one_minus_q)", "(2 * q + one_minus_q)"),
        (
            PROBABILITY,
            "(encode_one_hot(y, like=q) - q) ** 2",
            "(encode_one_hot(y, like=q) - q) ** 2 / 2",
        ),
    ],
    "further/softmax.md": [
        (LINKS, "(special.softmax, z,", "(lambda z: special.softmax(-z), z,"),
        scale_by_one_percent(LINKS, "_apply_along_axis(special.log_softmax, z, axis)"),
        scale_by_one_percent(SOFTMAX, "-expectation(self.target(y, f), log_softmax(f))"),
        (SOFTMAX, "return subtract_target(", "return -subtract_target("),
        (SOFTMAX, "q * sum_of_others(q)", "q"),
        (SOFTMAX, "self.smoothing / class_count", "self.smoothing / (class_count - 1)"),
        ("distributions/categorical.py", "return logits.compute_", "return 1.01 * logits.compute_"),
    ],
    "further/compression.md": [
        (INFORMATION, "return np.exp(nats)", "return np.exp2(nats)"),
    ],
    "further/mutual-information.md": [
        (INFORMATION, "float(np.sum(compute_mutual", "1.01 * float(np.sum(compute_mutual"),
        (INFORMATION, "log_conditionals(p_xy)", "log_conditionals(p_xy.T).T"),
        (
            INFORMATION,
            "p = c / c.sum(axis=axis, keepdims=True)",
            "p = c**1.01 / (c**1.01).sum(axis, keepdims=True)",
        ),
    ],
    "further/design-your-own-loss.md": [
        (LOG_LINK, "rate - multiply_no_nan(y, f)", "rate + multiply_no_nan(y, f)"),
        scale_by_one_percent(LOG_LINK, "rate - y"),
        scale_by_one_percent(LOG_LINK, "np.exp(f)"),
        (DISCRETE, "special.compute_poisson_log_mass(", "1.01 * special.compute_poisson_log_mass("),
        (DISCRETE, "np.exp(scores)", "np.exp2(scores)"),
    ],
    "further/robust-and-quantile-losses.md": [
        (REGRESSION, "(np.abs(r) - clipped / 2)", "(2 * np.abs(r) - clipped)"),
        (REGRESSION, "np.clip(r, -self.delta, self.delta)", "np.clip(r, -1, 1)"),
        (
            REGRESSION,
            "quantile * r, (self.quantile - 1) * r",
            "quantile * -r, (1 - self.quantile) * r",
        ),
        (REGRESSION, "+ (self.quantile - 1) * indicator", "- self.quantile * indicator"),
        scale_by_one_percent(REGRESSION, "log_cosh(r)"),
        scale_by_one_percent(REGRESSION, "np.tanh(r)"),
        (REGRESSION, "1 / cosh**2", "1 / cosh"),
    ],
    "further/surrogates.md": [
        (MARGIN, "return np.maximum(0.0, 1 - m)\n", "return np.maximum(0.0, -m)\n"),
        (MARGIN, "-indicator(m < 1)", "-indicator(m < 0)"),
        scale_by_one_percent(MARGIN, "np.maximum(0.0, 1 - m) ** 2"),
        (MARGIN, "-2 * np.maximum", "-np.maximum"),
        (
            MARGIN,
            "np.exp(-m)\n\n    @override\n    def slope",
            "np.exp(-m / 2)\n\n    @override\n    def slope",
        ),
        scale_by_one_percent(MARGIN, "-np.exp(-m)"),
        (MARGIN, "indicator(m <= 0)", "indicator(m > 0)"),
    ],
    "further/honest-probabilities.md": [
        (MARGIN, "sigmoid(-m) ** self.gamma", "sigmoid(m) ** self.gamma"),
        (MARGIN, "(gamma * multiply_no_nan(q, softplus(-m)) + one_minus_q)", "one_minus_q"),
        (PROBABILITY, "2 * (q - encode_one_hot(y, like=q))", "(q - encode_one_hot(y, like=q))"),
    ],
}
