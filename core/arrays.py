"""Names for the array types in signatures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Inputs = NDArray[Any]
"""What a kernel is applied to: an (m, d) array of numbers, or an (m,) object array of strings."""
