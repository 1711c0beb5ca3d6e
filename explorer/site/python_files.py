"""Collects the Python that the site runs, and has it compiled: the libraries, and the app itself."""

import fnmatch
from importlib.resources import files
from pathlib import Path

from explorer.service import bundle
from explorer.site.archives import Files, moved_into, unzip_files
from explorer.site.build_cache import cached_files
from explorer.site.pyodide_runner import SCRIPTS, run_in_pyodide

STANDARD_LIBRARY = "stdlib"
PACKAGES = "packages"

_COMPILE_SCRIPT = "compile_bytecode.py"

# The parts of wheels that only developers use. Their licences go into a file of their own.
_UNUSED_IN_WHEELS = (
    *("*.pyi", "*.pxd", "*.pyx", "*.h", "*.c", "*.a", "*.md", "*/py.typed"),
    *("*.dist-info/licenses/*", "*.dist-info/RECORD", "*.dist-info/sboms/*"),
    *("*/tests/*", "*_tests.*.so", "*/_simd.*.so", "*/_examples/*", "*/_pyinstaller/*"),
    *("numpy/f2py/*", "numpy/testing/*", "pydantic/v1/*"),
)

# Only these kinds of file are taken from the app, so that no stray file in a checkout is published.
_APP_FILES = (
    "*.py",
    "explorer/lessons/library/*.toml",
    "explorer/lessons/library/*/*.toml",
    "explorer/ui/glossary.toml",
    "core/datasets/files/*.csv",
)

# The parts of the app that cannot run in a browser.
_UNUSED_IN_APP = (
    *("core/engines/compiled/*", "core/estimators/*", "explorer/cli/*", "explorer/server/*"),
    *("explorer/export/plot/*", "explorer/classroom/stores/*"),
)

_HANDOUT_ENTRY = "entries/handout/main.js"


def compiled_libraries(pyodide: Files, wheels: Files) -> Files:
    """Return the bytecode of the standard library and the wheels, under `STANDARD_LIBRARY` and `PACKAGES`."""
    sources = moved_into(STANDARD_LIBRARY, unzip_files(pyodide["python_stdlib.zip"]))
    for wheel in wheels.values():
        sources |= moved_into(PACKAGES, _without(_UNUSED_IN_WHEELS, unzip_files(wheel)))
    return _compile("libraries", pyodide, sources)


def compiled_app(pyodide: Files) -> Files:
    """Return the bytecode and the data files of `core` and `explorer`, under `PACKAGES`."""
    sources: Files = {}
    for package in ("core", "explorer"):
        folder = Path(str(files(package)))
        paths = [path.relative_to(folder.parent).as_posix() for path in folder.rglob("*") if path.is_file()]
        for path in paths:
            if _matches(_APP_FILES, path) and not _matches(_UNUSED_IN_APP, path):
                sources[path] = (folder.parent / path).read_bytes()
    # A handout is made of the page's own modules and style sheets.
    for path in bundle.assets_of_page(_HANDOUT_ENTRY):
        sources[f"explorer/assets/{path}"] = (bundle.ASSETS / path).read_bytes()
    return _compile("app", pyodide, moved_into(PACKAGES, sources))


def _compile(name: str, pyodide: Files, sources: Files) -> Files:
    """Return the files with bytecode in place of each source. The result is cached under this name."""
    key_parts = [pyodide["pyodide.mjs"], (SCRIPTS / _COMPILE_SCRIPT).read_bytes()]
    for path in sorted(sources):
        key_parts += [path.encode(), sources[path]]
    key = b"\0".join(key_parts)
    return cached_files(name, key, lambda: run_in_pyodide(pyodide, _COMPILE_SCRIPT, sources))


def _matches(patterns: tuple[str, ...], path: str) -> bool:
    return any(fnmatch.fnmatchcase(path, pattern) for pattern in patterns)


def _without(patterns: tuple[str, ...], contents: Files) -> Files:
    return {path: content for path, content in contents.items() if not _matches(patterns, path)}
