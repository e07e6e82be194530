"""Numerical optimisation, with no statistics.

Every solver minimises a weighted sum of convex functions of the linear scores Zθ, plus L1 and L2
terms in θ. It returns a point that passed its optimality test, or raises `ConvergenceError`.

| Module | Contents |
|---|---|
| `design_matrix`, `objective` | The problem, and its derivatives by the chain rule |
| `preconditioning`, `linalg` | Changes of variables, and scale-invariant factorisations |
| `newton` | The subsampled proximal Newton method, for differentiable losses |
| `lbfgs`, `active_set` | Its search direction, without and with an L1 term |
| `line_search`, `convergence`, `refinement` | Its step length, stopping test and final iterations |
| `hessian_free`, `kronecker` | L-BFGS and its preconditioner, for many coefficients |
| `least_squares` | A whole path of squared-error fits, from one Gram matrix |
| `costs` | Estimated running times, which choose between the solvers |
| `piecewise_linear` | Losses with a kink, as linear or quadratic programs |
| `interior_point`, `crossover` | Their solver, and the step to an exact solution |
| `row_aggregation` | Their reduction to a few rows |
| `working_set`, `subsampling` | Subsets of the columns, and of the rows |
| `recession` | The linear program that detects an objective with no minimum |
| `descent` | Gradient descent, for the book |

A module's reference credits the origin of its algorithm. It is taken from the documentation of
other software, such as SciPy, skglm and quantreg; the originals were not consulted.
"""

from lossbook.optimize.descent import gradient_descent

__all__ = ["gradient_descent"]
