"""Plausible errors in the formulas of the chapter on estimating KL divergence."""

EXAMPLE = "examples/estimating_kl.py"
ESTIMATORS = "evaluation/sampled_kl.py"

MUTANTS = {
    "deep-learning/estimating-kl.md": [
        (EXAMPLE, "k1 = -log_ratio", "k1 = log_ratio"),
        (EXAMPLE, "k2 = log_ratio**2 / 2", "k2 = log_ratio**2"),
        (EXAMPLE, "np.expm1(log_ratio) - log_ratio", "np.expm1(-log_ratio) + log_ratio"),
        (EXAMPLE, "mu**4 / 8", "mu**4 / 4"),
        (EXAMPLE, "np.exp(mu**2) - 1 - mu**2", "np.exp(mu**2) - 1 + mu**2"),
        (EXAMPLE, "- 1 - 4 * kl", "- 1 - 3 * kl"),
        (EXAMPLE, "policy * -np.log(ratio)", "policy * np.log(ratio)"),
        (EXAMPLE, "policy * (1 - ratio)", "policy * (1 / ratio - 1)"),
        (EXAMPLE, "np.exp(rewards / beta)", "np.exp(rewards * beta)"),
        (EXAMPLE, "= policy / old_policy", "= old_policy / policy"),
        (ESTIMATORS, "(compute_exp_remainder)(log", "(compute_exp_remainder)(-log"),
        (ESTIMATORS, "return -log_ratio", "return log_ratio"),
        (ESTIMATORS, "return log_ratio**2 / 2", "return log_ratio**2"),
    ],
}
