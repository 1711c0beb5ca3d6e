"""The one reader of data files, for the page and the command line.

bytes → `read_table` → Table → `guess`, or the user → Choice → `select` → Dataset
"""

from explorer.data.reading.arrays import table_from_arrays
from explorer.data.reading.choice import Choice
from explorer.data.reading.dataset import Dataset, select, select_strings
from explorer.data.reading.files import read_path, read_table
from explorer.data.reading.guessing import guess, guess_columns, scales_differ
from explorer.data.reading.limits import MAX_BYTES
from explorer.data.reading.table import Table

__all__ = [
    "MAX_BYTES",
    "Choice",
    "Dataset",
    "Table",
    "guess",
    "guess_columns",
    "read_path",
    "read_table",
    "scales_differ",
    "select",
    "select_strings",
    "table_from_arrays",
]
