"""Defines what a user asks of a table, and the complete choice that is made from that.

A `Request` may leave anything open. A `Choice` names the label, the classes and the features, and says which
columns were left out and why. A feature is a numeric column or an indicator, which is one category of a
one-hot coded column, such as "colour=red". It can also be one word of a column of sentences.
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from core.datasets import Task
from explorer.data.reading.wording import join_quoted

Classes = tuple[str | None, ...]
"""The classes to tell apart. Of two, the first is −1. `(name, None)` is that class as +1 against the rest."""


@dataclass(frozen=True)
class Request:
    """What a user has said. Whatever is None or empty is left to `choose`."""

    task: Task | None = None
    label: str | None = None
    classes: Classes | None = None
    columns: tuple[str, ...] = ()
    weights: str | None = None
    pca: bool = False
    standardise: bool = False
    on_strings: bool = False  # whether the kernel takes one column of text
    added_categories: tuple[str, ...] = ()  # columns of categories or sentences, beside the usual features
    most_classes: int | None = None  # With more classes than this, the largest are taken.


class Reason(Enum):
    """Why a column is no feature. The value ends the sentence "Left out …"."""

    IDS = "for holding IDs or serial numbers"
    IGNORED = "as the file's header asks"
    CLASSES = "for holding classes"
    GAPS = "since the gaps would cost too many rows"
    CATEGORIES = "for holding categories, which are coded only when they are chosen"
    TEXT = "for holding codes or other text that gives no categories"


class LeftOut(NamedTuple):
    """The columns that are not used as features for one reason."""

    reason: Reason
    columns: tuple[str, ...]

    @property
    def sentence(self) -> str:
        return f"Left out {join_quoted(self.columns)}, {self.reason.value}."


@dataclass(frozen=True)
class Choice:
    """All that is needed to take the X and y of a fit from a table."""

    label: str  # the column to predict. For novelty it is only left out, and may be empty.
    classes: Classes  # empty unless the task is to classify
    columns: tuple[str, ...]  # the features: numeric columns and indicators, or the one column of strings
    pca: bool = False  # whether the features give way to their first two principal components
    standardise: bool = False
    task: Task = "classify"
    weights: str = ""  # the column of the rows' weights, if there is one
    on_strings: bool = False
    left_out: tuple[LeftOut, ...] = field(default=(), compare=False)

    @classmethod
    def without_label(
        cls, columns: tuple[str, ...], pca: bool = False, standardise: bool = False
    ) -> "Choice":
        """Return a choice of columns without a label.

        The page uses it for novelty detection, and for regression too, where the value to predict is simply
        the second axis.
        """
        return cls("", (), columns, pca, standardise, "novelty")
