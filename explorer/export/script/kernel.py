"""Writes the part of an exported script that gives scikit-learn the panel's kernel."""

from typing import NamedTuple

from core.kernels import RBF, Formula, Kernel, Linear, Mapped, Normalized, Poly, Quadratic, Sigmoid
from explorer.export.script.literals import keyword_arguments_source

_NORMALIZED_SOURCE = """
def normalized(kernel, A, B):
    lengths = [np.sqrt([kernel(x[None], x[None])[0, 0] for x in rows]) for rows in (A, B)]
    scale = np.outer(*lengths)
    return np.divide(kernel(A, B), scale, out=np.zeros_like(scale), where=scale > 0)
"""
_FORMULA_SOURCE = """
def formula(expression, A, B):
    # In x and z the first axis runs over the coordinates, so x[0] is x1.
    x, z = A.T[:, :, None], B.T[:, None, :]
    return expression(x, z, A, B) + np.zeros((len(A), len(B)))
"""
_PAIRWISE_FUNCTIONS = ("laplacian_kernel", "rbf_kernel")  # of scikit-learn, which a kernel's source may call


class KernelSource(NamedTuple):
    """The pieces of Python source that a script needs for its kernel."""

    arguments: str  # for the estimator, such as "kernel='rbf', gamma=0.5"
    definitions: str = ""  # functions that the script must define first
    imports: str = ""  # what those functions need besides NumPy


def kernel_source(kernel: Kernel) -> KernelSource:
    """Return the source for a kernel. One that scikit-learn lacks is written out as a Python function."""
    if isinstance(kernel, Quadratic):
        kernel = Poly(degree=2, gamma=1, coef0=0)
    if isinstance(kernel, Linear | Poly | RBF | Sigmoid):
        # These kernels and their fields have the same names as in scikit-learn.
        return KernelSource(arguments=keyword_arguments_source({"kernel": kernel.name} | vars(kernel)))

    definitions = _define_kernel_function(kernel)
    used_functions = ", ".join(name for name in _PAIRWISE_FUNCTIONS if name in definitions)
    imports = f"from sklearn.metrics.pairwise import {used_functions}\n" if used_functions else ""
    return KernelSource(arguments="kernel=kernel", definitions=definitions, imports=imports)


def _define_kernel_function(kernel: Kernel) -> str:
    """Return the source of the function `kernel(A, B)`, after that of the helper functions which it calls."""
    parts = [part for _, part in kernel.walk()]
    maps = {part.function_name: part.feature_map for part in parts if isinstance(part, Mapped)}
    functions = [f"\ndef {name}(A):\n    return {maps[name].source}\n" for name in sorted(maps)]
    if any(isinstance(part, Formula) for part in parts):
        functions.append(_FORMULA_SOURCE)
    if any(isinstance(part, Normalized) for part in parts):
        functions.append(_NORMALIZED_SOURCE)
    functions.append(f"\ndef kernel(A, B):\n    return {kernel.source('A', 'B')}\n\n")
    return "\n" + "\n".join(functions)
