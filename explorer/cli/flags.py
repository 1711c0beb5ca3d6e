"""The reader's options and the page's choices, as command-line flags."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from typing import NoReturn

from core.errors import InputError
from explorer.data.reading.choice import Choice, Classes
from explorer.data.reading.decimals import MARKS
from explorer.data.reading.files import read_path
from explorer.data.reading.guessing import guess, guess_columns
from explorer.data.reading.table import Table


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help.")


def add_choice_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what to take from the file").add_argument
    add(
        "--task",
        choices=["classify", "regress", "novelty"],
        help="novelty is the one-class SVM; default: classify",
    )
    add("--label", metavar="COLUMN", help="the column to predict, by name or by position from 1")
    add("--classes", nargs=2, metavar=("A", "B"), help="only these two classes: A is -1 and B is +1")
    add("--one-vs-rest", metavar="NAME", help="this class (+1) against all others")
    add("--columns", nargs="+", metavar="COLUMN", help="the feature columns")
    add("--pca", action="store_true", help="use the columns' first two principal components")
    add("--standardise", "--standardize", action="store_true", help="scale columns to mean 0 and variance 1")
    add = parser.add_argument_group("how to read the file, where it is ambiguous").add_argument
    add("--decimal", choices=list(MARKS), help="the decimal mark in numbers such as 1,234")
    add("--header", action=BooleanOptionalAction, help="whether a row names the columns")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")


def table_from_flags(path: str, flags: Namespace) -> Table:
    return read_path(path, decimal=flags.decimal, header=flags.header, sheet=flags.sheet)


def choice_from_flags(table: Table, flags: Namespace) -> Choice:
    """For the page: what the flags leave open is guessed."""
    classes, columns = given_classes(flags), given_columns(table, flags)
    if flags.task == "regress":
        if flags.pca:
            raise InputError("The page regresses on one column, so it takes no --pca.")
        label = flags.label or (columns[1] if len(columns) > 1 else None)
        x, y = guess_columns(table, "regress", label)
        return Choice.of_points(
            (*(columns or (x,)), y) if y not in columns else columns, False, flags.standardise
        )
    bare = flags.task == "novelty"
    choice = (
        Choice.of_points(guess_columns(table, "novelty", flags.label))
        if bare
        else guess(table, flags.label, classes)
    )
    columns = columns or (table.features(choice.label) if flags.pca else choice.columns)
    return replace(choice, columns=columns, pca=flags.pca, standardise=flags.standardise)


def given_columns(table: Table, flags: Namespace) -> tuple[str, ...]:
    """Names may be separated by spaces or by commas, unless the comma is part of a name."""
    words = flags.columns or []
    names = [name for word in words for name in ([word] if table.find(word) else word.split(",")) if name]
    return tuple(table.resolve(name.strip()) for name in names)


def given_classes(flags: Namespace) -> Classes | None:
    if flags.task not in (None, "classify") and (flags.classes or flags.one_vs_rest is not None):
        raise InputError(f"--classes and --one-vs-rest choose classes, and --task {flags.task} has none.")
    if flags.one_vs_rest is None:
        return (flags.classes[0], flags.classes[1]) if flags.classes else None
    if flags.classes:
        raise InputError("Give either --classes or --one-vs-rest, not both.")
    return flags.one_vs_rest, None
