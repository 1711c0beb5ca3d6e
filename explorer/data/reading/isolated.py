"""Workbooks and MATLAB files are read in a process of their own, for which this file is the script.

A few bytes can make their compiled readers take all memory, or abort, and the server must outlive that.
"""

import io
import json
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

_MEMORY = 700 * 2**20
_DAMAGED = 1  # Python's status after an exception


def isolated(job: Callable[..., bytes], data: bytes, *words: str) -> bytes | None:
    """None if the file needs too much memory, or too many rows."""
    command = [sys.executable, "-P", __file__, job.__name__, *words]
    done = subprocess.run(command, input=data, capture_output=True, timeout=60)
    if done.returncode == _DAMAGED and b"number overflow" not in done.stderr:
        raise ValueError(done.stderr)
    return None if done.returncode else done.stdout


def sheet_json(file: io.BytesIO, *titles: str) -> bytes:
    """Which sheets are visible; and of those named, the first row's index and the rows."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)
    listing = {own.name: own.visible == SheetVisibleEnum.Visible for own in book.sheets_metadata}
    cells = [((own.start or (0, 0))[0], own.to_python()) for own in map(book.get_sheet_by_name, titles)]
    return json.dumps([listing, *cells], default=str).encode()


def mat_as_npz(file: io.BytesIO) -> bytes:
    import numpy as np
    from scipy.io import loadmat

    arrays, out = {}, io.BytesIO()
    variables = loadmat(file, simplify_cells=True).items()
    for title, variable in sorted(variables, key=lambda own: own[0].lower()[:2] != "tr"):  # training first
        for name, value in (variable if isinstance(variable, dict) else {title: variable}).items():
            if isinstance(value := value.toarray() if hasattr(value, "toarray") else value, np.ndarray):
                texts = value.dtype == object and all(isinstance(own, str) for own in value.flat)
                arrays[f"{title}.{name}" if name in arrays else name] = value.astype(str) if texts else value
    # The space keeps a variable called "file" from being taken for the argument.
    np.savez(out, **{f"{name} ": own for name, own in arrays.items() if not own.dtype.hasobject})  # type: ignore[arg-type]
    return out.getvalue()


if __name__ == "__main__":
    import psutil

    # The job has the thread, since a watcher that still ran at the exit could crash the process.
    _, name, *words = sys.argv
    job = ThreadPoolExecutor().submit(globals()[name], io.BytesIO(sys.stdin.buffer.read()), *words)
    while wait([job], timeout=0.02).not_done:
        if psutil.Process().memory_info().rss > _MEMORY:
            os._exit(2)
    sys.stdout.buffer.write(job.result())
