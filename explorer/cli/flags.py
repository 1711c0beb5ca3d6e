"""The reader's options and the page's choices, as command-line flags."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from typing import NoReturn

from core.errors import InputError
from explorer.data.reading.choice import Choice
from explorer.data.reading.decimals import MARKS
from explorer.data.reading.files import read_path
from explorer.data.reading.guessing import guess
from explorer.data.reading.labels import Classes, describe_classes, misspelling, resolve_classes
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, listed, named, quoted


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help.")


def add_choice_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what to take from the file").add_argument
    add("--label", metavar="COLUMN", help="the column of classes, by name or by position from 1")
    add("--classes", nargs=2, metavar=("A", "B"), help="the two classes: A is -1 and B is +1")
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
    choice = guess(table, flags.label, _classes(flags))
    columns = given_columns(table, flags) or (table.features(choice.label) if flags.pca else choice.columns)
    return replace(choice, columns=columns, pca=flags.pca, standardise=flags.standardise)


def label_and_classes(table: Table, flags: Namespace) -> tuple[str, Classes]:
    """For `fit`, which guesses nothing: the label is the last column, and must hold two classes."""
    label = table.names[-1] if flags.label is None else table.resolve(flags.label)
    wanted = _classes(flags)
    if wanted is None and len(table.classes(label)) != 2:
        raise InputError(_not_two_classes(table, label))
    try:
        return label, resolve_classes(table, label, wanted)
    except InputError as refusal:
        if flags.label is None and (others := _other_labels(table, label)):
            raise InputError(f"{refusal} Choose another label with --label: {others}.") from None
        raise


def given_columns(table: Table, flags: Namespace) -> tuple[str, ...]:
    """Names may be separated by spaces or by commas, unless the comma is part of a name."""
    words = flags.columns or []
    names = [name for word in words for name in ([word] if table.find(word) else word.split(",")) if name]
    return tuple(table.resolve(name.strip()) for name in names)


def default_columns(table: Table, label: str, notices: list[str]) -> tuple[str, ...]:
    columns = table.features(label)
    if not columns:
        raise InputError(
            f"Apart from the label {quoted(label)}, no column holds numbers to use as features; "
            "for strings, use --kernel subsequence."
        )
    if numbering := [name for name in table.row_numbers if name != label]:
        notices.append(f"Left out the row numbers in {named(numbering)}; --columns can include them.")
    if texts := [name for name, column in table.columns.items() if column.numbers is None and name != label]:
        notices.append(f"Left out {counted(len(texts), 'column')} without numbers: {named(texts)}.")
    return columns


def _classes(flags: Namespace) -> Classes | None:
    if flags.one_vs_rest is None:
        return (flags.classes[0], flags.classes[1]) if flags.classes else None
    if flags.classes:
        raise InputError("Give either --classes or --one-vs-rest, not both.")
    return flags.one_vs_rest, None


def _not_two_classes(table: Table, label: str) -> str:
    count = len(table.classes(label))
    holds_classes = count > 2 and label in table.label_candidates
    found = f"Column {quoted(label)} holds {counted(count, 'different value')}, not two classes"
    if count == 1 or (holds_classes and (count <= 4 or label == table.label_candidates[0])):
        found += f": {describe_classes(table, label)}"
    choose_classes = "two classes with --classes A B, or one with --one-vs-rest NAME"
    if others := _other_labels(table, label):
        fix = f"choose the label with --label from {others}; where it has more, choose {choose_classes}"
    else:
        fix = (
            f"choose {choose_classes}"
            if holds_classes
            else "add a column of classes, or name one with --label"
        )
    slip = misspelling(table, label) if holds_classes else None
    return f"{found}; {fix}." + (f" {slip}" if slip else "")


def _other_labels(table: Table, label: str) -> str:
    others = [name for name in table.label_candidates if name != label]
    return listed([f"{quoted(name)} ({counted(len(table.classes(name)), 'class')})" for name in others])
