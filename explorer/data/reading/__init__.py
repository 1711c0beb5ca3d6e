"""The one reader of data files, for the page and the command line.

bytes → `files.read_table` → Table → `guessing.guess`, or the user → Choice → `dataset.select` → Dataset
"""
