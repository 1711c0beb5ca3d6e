"""Kernels: immutable objects that combine with `+` and `*`, and have one spelling as text."""

from core.kernels.base import Kernel, Product, Scaled, Sum
from core.kernels.derived import Mapped, Normalized
from core.kernels.standard import RBF, Bilinear, Linear, Poly, Quadratic, Sigmoid, Subsequence
from core.kernels.text import parse_kernel

__all__ = [
    "RBF",
    "Bilinear",
    "Kernel",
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
