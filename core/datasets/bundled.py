"""Loads the data sets that come with the app. `files/README.md` credits the people who made them."""

import csv
from typing import NamedTuple

import numpy as np

from core.arrays import Floats

NUMERIC_TITLES = {"iris": "Iris", "wine": "Wine", "breast_cancer": "Breast cancer", "digits": "Digits"}
BUNDLED_TITLES = NUMERIC_TITLES | {"messages": "Messages (made up)"}
"""The titles of the data sets, by the names that their files, scenes and lessons use."""

MESSAGES_NOTICE = "These messages are made up and model-labelled. Real spam is harder to tell apart."

_FULL_INK = 16  # the value of a black pixel in the digits


class BundledData(NamedTuple):
    X: Floats
    labels: list[str]  # the name of each row's class
    column_names: list[str]


def load_bundled(name: str) -> BundledData:
    """Load one of the data sets in `NUMERIC_TITLES`."""
    from core.datasets.files import read_lines  # The static site downloads the files at this import.

    header, *rows = csv.reader(read_lines(name))
    X = np.array([row[:-1] for row in rows], float)
    if name == "digits":
        X = X / _FULL_INK
    labels = [row[-1] for row in rows]
    return BundledData(X, labels, column_names=header[:-1])


def read_messages() -> str:
    """Return the CSV table of the made-up messages, which has the columns "message" and "class"."""
    from core.datasets.files import read_lines

    return "\n".join(read_lines("messages"))
