"""What to take from a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    label: str
    classes: tuple[str, str | None]
    """The classes −1 and +1. `(name, None)` is that class as +1 against the rest."""
    columns: tuple[str, ...]
    pca: bool = False
    """Replace the columns by their first two principal components."""
    standardise: bool = False
