"""Has another process compile the solver, so that the page can open at once."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import core
from core.warm_up import announce_compiling, is_compiled, share_compiled, warm_up

_under_way = threading.Event()


def progress() -> float | None:
    """None once the fast solver is there."""
    return share_compiled() if _under_way.is_set() else None


def is_under_way() -> bool:
    return _under_way.is_set()


def _compile() -> None:
    """If the other process fails or cannot hand its work over, this one compiles, in the background."""
    try:
        with suppress(OSError):
            paths = filter(None, [str(Path(core.__file__).parents[1]), os.environ.get("PYTHONPATH")])
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
            silent = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", "core.warm_up"]
            subprocess.run(command, env=environment, stdin=silent, stdout=silent, stderr=silent)
        warm_up()
    finally:
        _under_way.clear()


def prepare_aside() -> None:
    """Load the compiled code, or else start to compile it and return at once."""
    if is_compiled():
        warm_up()
    elif not _under_way.is_set():
        announce_compiling(sys.stdout)
        _under_way.set()
        threading.Thread(target=_compile, daemon=True).start()
