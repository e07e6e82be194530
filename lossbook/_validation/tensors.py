"""Read PyTorch tensors and JAX arrays as NumPy arrays, without importing either library."""

import sys
from typing import Any

import numpy as np

from lossbook._arrays import AnyArray
from lossbook._dtypes import BFLOAT16


def is_tensor_type(value_type: type) -> bool:
    """Recognise `torch.Tensor` and its subclasses."""
    return hasattr(value_type, "detach") and hasattr(value_type, "requires_grad")


def read_tensor(tensor: Any, name: str) -> AnyArray:
    """Return the values of a PyTorch tensor. One on the CPU is not copied, even in bfloat16."""
    torch = sys.modules["torch"]
    tensor = tensor.detach()
    if tensor.is_nested:
        raise ValueError(f"{name} is a nested tensor. Pass {name}.to_padded_tensor(0) and weights.")
    if tensor.layout != torch.strided:
        raise ValueError(f"{name} is a sparse tensor. Pass {name}.to_dense() instead.")
    if tensor.is_meta:
        raise ValueError(f"{name} is on the meta device, and has no values. Load it on another.")
    if tensor.dtype == torch.bfloat16:
        return np.asarray(tensor.resolve_neg().view(torch.int16).numpy(force=True).view(BFLOAT16))
    if tensor.is_floating_point() and tensor.element_size() == 1:
        tensor = tensor.float()
    return np.asarray(tensor.numpy(force=True))
