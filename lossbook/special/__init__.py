"""Numerically stable building blocks, so that formulas elsewhere read as they do on the page.

These functions take float64 arrays and validate nothing.
"""

from lossbook.special.arithmetic import (
    SMALLEST_NORMAL,
    apply_where,
    compute_log_ratio,
    divide_no_nan,
    indicator,
    multiply_no_nan,
    round_to_power_of_two,
    subtract_product,
    sum_of_others,
    xlog1py,
    xlogy,
)
from lossbook.special.classes import (
    as_class_major,
    choose_memory_order,
    encode_one_hot,
    expectation,
    select_class,
    subtract_target,
)
from lossbook.special.counts import (
    compute_negative_binomial_divergence,
    compute_negative_binomial_entropy,
    compute_negative_binomial_log_mass,
    compute_poisson_divergence,
    compute_poisson_entropy,
    compute_poisson_log_mass,
)
from lossbook.special.densities import (
    compute_beta_cross_entropy,
    compute_beta_divergence,
    compute_beta_entropy,
    compute_beta_log_density,
    compute_gamma_cross_entropy,
    compute_gamma_divergence,
    compute_gamma_log_density,
)
from lossbook.special.divergence import (
    compute_itakura_saito,
    compute_js_term,
    compute_kl_term,
    compute_log_conditionals,
    compute_mutual_information_term,
)
from lossbook.special.exponentials import (
    compute_exp_remainder,
    log_cosh,
    log_softmax,
    logit,
    sigmoid,
    softmax,
    softplus,
)
from lossbook.special.gamma import compute_shape_divergence

__all__ = [
    "SMALLEST_NORMAL",
    "apply_where",
    "as_class_major",
    "choose_memory_order",
    "compute_beta_cross_entropy",
    "compute_beta_divergence",
    "compute_beta_entropy",
    "compute_beta_log_density",
    "compute_exp_remainder",
    "compute_gamma_cross_entropy",
    "compute_gamma_divergence",
    "compute_gamma_log_density",
    "compute_itakura_saito",
    "compute_js_term",
    "compute_kl_term",
    "compute_log_conditionals",
    "compute_log_ratio",
    "compute_mutual_information_term",
    "compute_negative_binomial_divergence",
    "compute_negative_binomial_entropy",
    "compute_negative_binomial_log_mass",
    "compute_poisson_divergence",
    "compute_poisson_entropy",
    "compute_poisson_log_mass",
    "compute_shape_divergence",
    "divide_no_nan",
    "encode_one_hot",
    "expectation",
    "indicator",
    "log_cosh",
    "log_softmax",
    "logit",
    "multiply_no_nan",
    "round_to_power_of_two",
    "select_class",
    "sigmoid",
    "softmax",
    "softplus",
    "subtract_product",
    "subtract_target",
    "sum_of_others",
    "xlog1py",
    "xlogy",
]
