"""Finds the files of the lessons that come with the app, and gives each lesson its name in links."""

import re
from pathlib import Path

LIBRARY_FOLDER = Path(__file__).parent / "library"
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
