"""The eigenvalues and eigenvectors of a Gram matrix K, and the feature vectors that they give.

Write K = V·D·Vᵀ, with the eigenvalues on the diagonal of D. If none is negative, the rows of V·D^½ are
feature vectors of the points: their dot products are the entries of K.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.engines.dual_solver import LARGEST_KERNEL_VALUE, OVERFLOW_MESSAGE
from core.errors import InputError

_MIN_SIZE_FOR_TOLERANCE = 16  # A smaller matrix gets the tolerance of one with this many rows.
_CLEARLY_NEGATIVE_SHARE = 1e-3  # of the lowest eigenvalue


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A Gram matrix with its eigendecomposition."""

    K: Floats
    values: Floats  # the eigenvalues, in descending order
    vectors: Floats  # the eigenvectors as columns, in the same order

    @classmethod
    def from_gram_matrix(cls, K: Floats) -> "Spectrum":
        """Decompose a symmetric matrix. Raise an InputError if its entries have overflowed."""
        if not np.abs(K).max() < LARGEST_KERNEL_VALUE:  # This form catches NaN too.
            raise InputError(OVERFLOW_MESSAGE)
        values, vectors = np.linalg.eigh(K)
        return cls(K, values[::-1], vectors[:, ::-1])

    @property
    def tolerance(self) -> float:
        """The size up to which an eigenvalue is only a rounding error, and counts as 0.

        It is proportional to K, so the rank and the test for semidefiniteness do not depend on K's scale.
        """
        size = max(len(self.K), _MIN_SIZE_FOR_TOLERANCE)
        return size * float(np.finfo(float).eps * np.abs(self.values).max())

    @property
    def smallest_eigenvalue(self) -> float:
        """The smallest eigenvalue, or 0 if it is within the tolerance."""
        smallest = float(self.values[-1])
        return smallest if abs(smallest) > self.tolerance else 0.0

    @property
    def rank(self) -> int:
        return int((np.abs(self.values) > self.tolerance).sum())

    @property
    def semidefinite(self) -> bool:
        """Whether K is positive semidefinite, as the Gram matrix of a valid kernel must be."""
        return bool(self.values[-1] >= -self.tolerance)

    @property
    def lowest_eigenvector(self) -> Floats:
        """The unit vector a with the least aᵀKa. If that is negative, a proves that K is not semidefinite."""
        a = self.vectors[:, -1]
        largest_entry = a[np.abs(a).argmax()]
        return a * np.sign(largest_entry)  # −a would do as well, so one of the two is fixed.

    @property
    def positive_eigenvalues(self) -> Floats:
        """The eigenvalues, with 0 in place of each one that is negative or within the tolerance."""
        return np.where(self.values > self.tolerance, self.values, 0.0)

    def coordinates(self, count: int, previous: Floats | None = None) -> Floats:
        """Return the first `count` features of each point, using only the positive eigenvalues.

        An eigenvector's sign is arbitrary. So that a picture does not flip, each axis gets the sign that
        agrees with the `previous` coordinates. Without those, it gets the sign that makes Σ φ³ positive.
        """
        all_features = self.vectors * np.sqrt(self.positive_eigenvalues)
        phi = np.zeros((len(self.K), count))  # With fewer than `count` points, the last columns stay 0.
        phi[:, : len(self.K)] = all_features[:, :count]
        agreement = (phi**3).sum(axis=0) if previous is None else (phi * previous).sum(axis=0)
        return phi * np.where(agreement < 0, -1.0, 1.0)

    def leading_share(self, count: int) -> float:
        """Return the share that the first `count` eigenvalues have in the sum of all positive ones."""
        if not self.positive_eigenvalues.any():
            return 1.0
        return float(self.positive_eigenvalues[:count].sum() / self.positive_eigenvalues.sum())

    def reconstruction_error(self, count: int) -> float:
        """Return ‖K − ΦΦᵀ‖ / ‖K‖ in the Frobenius norm, where Φ has `count` features of a point in a row."""
        phi = self.coordinates(count)
        error = np.linalg.norm(self.K - phi @ phi.T)
        norm = np.linalg.norm(self.K)
        return float(error if norm == 0 else error / norm)

    def small_indefinite_subset(self) -> Ints:
        """Return a few points whose own Gram matrix has a negative eigenvalue. K must have one.

        It is one point or two if that is possible. A larger set need not be the smallest of all.
        """
        # An eigenvalue that is barely negative would convince nobody.
        threshold = min(-self.tolerance, _CLEARLY_NEGATIVE_SHARE * self.values[-1])
        diagonal = self.K.diagonal()
        if diagonal.min() < threshold:
            return np.array([diagonal.argmin()])

        # This is the lower eigenvalue of each pair's 2×2 matrix.
        lower = (diagonal + diagonal[:, None]) / 2 - np.hypot((diagonal - diagonal[:, None]) / 2, self.K)
        np.fill_diagonal(lower, np.inf)
        if lower.min() < threshold:
            return np.array(np.unravel_index(lower.argmin(), lower.shape))

        def is_indefinite(points: Ints) -> bool:
            return bool(np.linalg.eigvalsh(self.K[np.ix_(points, points)])[0] < threshold)

        # Take the points that matter most in the eigenvector, and then drop each one that is not needed.
        ranked = np.argsort(-np.abs(self.lowest_eigenvector), kind="stable")
        count = 4
        while count < len(ranked) and not is_indefinite(ranked[:count]):
            count *= 2
        subset = ranked[:count]
        for point in subset[::-1]:
            if is_indefinite(subset[subset != point]):
                subset = subset[subset != point]
        return subset
