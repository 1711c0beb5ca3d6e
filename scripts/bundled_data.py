"""Writes the files of the bundled data sets, from the copies that come with scikit-learn.

Run it as `python -m scripts.bundled_data`.
"""

import csv
from pathlib import Path

import numpy as np
from sklearn import datasets

from core.datasets import NUMERIC_TITLES, files


def write_file(name: str) -> None:
    """Write one data set as a CSV table. Each number gets the fewest digits that give its exact value."""
    dataset = getattr(datasets, f"load_{name}")()
    path = Path(files.__file__).with_name(f"{name}.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*dataset.feature_names, "class"])
        for row, target in zip(dataset.data, dataset.target, strict=True):
            numbers = [np.format_float_positional(value, trim="-") for value in row]
            writer.writerow([*numbers, dataset.target_names[target]])


if __name__ == "__main__":
    for name in NUMERIC_TITLES:
        write_file(name)
