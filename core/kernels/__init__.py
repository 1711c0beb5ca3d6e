"""The kernels k(x, z). They are immutable objects, which combine with `+` and `*`.

Each has one text form, such as `0.3*linear + rbf(gamma=2)`: `str` writes it, and `parse_kernel` reads it.
"""

from core.kernels.base import Kernel
from core.kernels.combinations import Product, Scaled, Sum
from core.kernels.formula import Formula
from core.kernels.parsing import parse_kernel
from core.kernels.standard import RBF, Bilinear, Laplacian, Linear, Poly, Quadratic, Sigmoid, Subsequence
from core.kernels.wrappers import Mapped, Normalized

__all__ = [
    "RBF",
    "Bilinear",
    "Formula",
    "Kernel",
    "Laplacian",
    "Linear",
    "Mapped",
    "Normalized",
    "Poly",
    "Product",
    "Quadratic",
    "Scaled",
    "Sigmoid",
    "Subsequence",
    "Sum",
    "parse_kernel",
]
