"""Plausible errors in model comparison, calibration, and Pinsker's and Fano's inequalities."""

EXAMPLE = "examples/evaluating_a_model.py"
COMPARISON, CALIBRATION = "evaluation/comparison.py", "evaluation/calibration.py"

MUTANTS = {
    "theory/evaluating-a-model.md": [
        (EXAMPLE, "lb.entropy(frequencies)", "np.log(len(frequencies))"),
        (EXAMPLE, "a.var(ddof=1) + b.var(ddof=1)", "a.var(ddof=1)"),
        (EXAMPLE, "differences.std(ddof=1) / np.sqrt(n)", "differences.std(ddof=1) / n"),
        (EXAMPLE, "2 * np.cov(a, b)", "np.cov(a, b)"),
        (EXAMPLE, "lb.kl_divergence(p, q) / 2", "lb.kl_divergence(p, q, base=2) / 2"),
        (EXAMPLE, "np.log(class_count - 1)", "np.log(class_count)"),
        (EXAMPLE, "35 / 1000 - 0.015**2", "35 / 1000"),
        (COMPARISON, "group_count / (group_count - 1)", "1"),
        (COMPARISON, "deviations -= difference", "deviations -= 0"),
        (COMPARISON, "(1 - level) / 2", "1 - level"),
        (CALIBRATION, "abs(outcome_sums - confidence_sums)", "(outcome_sums - confidence_sums)"),
        (CALIBRATION, "math.exp(-brentq(", "math.exp(brentq("),
    ],
}
