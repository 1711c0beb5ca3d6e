"""Finds the files of the lessons that come with the app, and gives each lesson its name in links."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LIBRARY_FOLDER = Path(__file__).parent / "library"
ROUTES_FOLDER = LIBRARY_FOLDER / "routes"
HOMEWORK_FOLDER = LIBRARY_FOLDER / "homework"


def slug(path: Path) -> str:
    """Return a lesson's name in links, such as "why-margin" for the file 04-why-margin.toml."""
    without_number = re.sub(r"^\d+-", "", path.stem.lower())
    return re.sub(r"[^a-z0-9]+", "-", without_number).strip("-")


def own_lesson_name(path: Path) -> str:
    """Return the name in links of a user's lesson. Its prefix keeps it apart from the built-in ones."""
    return f"own-{slug(path)}"


def lesson_paths(folder: Path) -> dict[str, Path]:
    """Return the lessons' files in a folder by their names in links, in the order of the files."""
    return {slug(path): path for path in sorted(folder.glob("*.toml"))}


@cache
def lesson_tables(folder: Path) -> dict[str, dict[str, Any]]:
    """Return what the lessons' files in a folder hold, by their names in links. Do not change the result."""
    return {
        name: tomllib.loads(path.read_text(encoding="utf-8")) for name, path in lesson_paths(folder).items()
    }


def built_in_tables() -> dict[str, dict[str, Any]]:
    return lesson_tables(LIBRARY_FOLDER)


def built_in_step_table(reference: str) -> dict[str, Any]:
    """Return the TOML table of a built-in step, such as "duality/3". The step must exist."""
    name, _, number = reference.partition("/")
    table: dict[str, Any] = built_in_tables()[name]["step"][int(number) - 1]
    return table
