"""The one reader of data files, for the page and the command line.

bytes → `read_table` → Table → `guess`, or the user → Choice → `select` → Dataset
"""

from explorer.reading.arrays import table_from_arrays
from explorer.reading.choice import Choice
from explorer.reading.dataset import Dataset, select, select_strings
from explorer.reading.files import read_path, read_table
from explorer.reading.guessing import guess, scales_differ
from explorer.reading.limits import MAX_BYTES
from explorer.reading.table import Table

__all__ = [
    "MAX_BYTES",
    "Choice",
    "Dataset",
    "Table",
    "guess",
    "read_path",
    "read_table",
    "scales_differ",
    "select",
    "select_strings",
    "table_from_arrays",
]
