"""The floating-point types that NumPy lacks, such as bfloat16."""

import numpy as np

from lossbook._arrays import AnyArray

# This type holds the bits of a bfloat16, and supports indexing but no arithmetic.
BFLOAT16 = np.dtype([("bfloat16", np.uint16)])


def has_extension_dtype(array: AnyArray) -> bool:
    """Whether an array holds bfloat16, or another type of ml_dtypes, which JAX uses."""
    dtype = array.dtype
    return dtype.isbuiltin != 1 and (dtype == BFLOAT16 or dtype.type.__module__ == "ml_dtypes")


def convert_extension_dtype(array: AnyArray) -> AnyArray:
    """Convert an extension type to float32, which is exact. Other arrays are returned unchanged."""
    if not has_extension_dtype(array):
        return array
    if array.dtype == BFLOAT16:  # the upper half of a float32
        bits = np.left_shift(array.view(np.uint16), 16, dtype=np.uint32)
        return np.asarray(bits).view(np.float32)
    return array.astype(np.float32)
