"""What to take from a table."""

from dataclasses import dataclass

from core.datasets import Task

Classes = tuple[str | None, ...]
"""Two or more, of which two are −1 and +1. `(name, None)` is that class as +1 against the rest."""


@dataclass(frozen=True)
class Choice:
    label: str
    """The column to predict. For novelty it is only left out, and may be empty."""
    classes: Classes
    """Empty unless the task is to classify."""
    columns: tuple[str, ...]
    pca: bool = False
    """Replace the columns by their first two principal components."""
    standardise: bool = False
    task: Task = "classify"
    weights: str = ""
    """The column of the rows' weights, if there is one."""

    @classmethod
    def of_points(cls, columns: tuple[str, ...], pca: bool = False, standardise: bool = False) -> "Choice":
        """Bare points. The page regresses on those too, with the value as the second coordinate."""
        return cls("", (), columns, pca, standardise, "novelty")
