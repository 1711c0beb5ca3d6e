"""The flags of `svm-explorer fit`, and the checks of their values."""

import argparse
import math

from core.errors import InputError
from explorer.cli.flags import Parser, add_choice_flags
from explorer.data.reading.wording import quoted
from explorer.data.typed_numbers import read_number

_MAX_SEED = 2**32 - 1
# The length is checked before a text is converted, because `int` refuses one with thousands of digits.
_MAX_SEED_DIGITS = 10
_MAX_FOLD_COUNT_DIGITS = 9

# The flags that make sense for only one task, by their names in the parsed result.
_TASK_BY_FLAG = {
    "epsilon": "regress",
    "multiclass": "classify",
    "class_weight": "classify",
    "probability": "classify",
}


def build_fit_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="svm-explorer fit",
        description="Train an SVM on a file. By default the label is a column with a name such as label "
        "or class, or else the last. The other numeric columns, unscaled, are the features.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="a table: text, a workbook, ARFF, JSON, MATLAB, R, NumPy or LIBSVM, packed or not",
    )
    add("--kernel", default='rbf(gamma="scale")', metavar="TEXT", help="default: %(default)s")
    add(
        "--C",
        "-C",
        type=_positive_number,
        default=1.0,
        metavar="NUMBER",
        help="inf for a hard margin; default: 1",
    )
    add("--nu", type=_nu, metavar="NUMBER", help="from 0 to 1; replaces C, or epsilon in regression")
    add(
        "--epsilon",
        type=_non_negative_number,
        metavar="NUMBER",
        help="half the height of regression's tube; default: 0.1",
    )
    add("--multiclass", choices=["ovo", "ovr"], help="one-vs-one (the default) or one-vs-rest")
    add("--class-weight", choices=["balanced"], help="give every class the same total weight")
    add("--weights", metavar="COLUMN", help="the column of the rows' weights")
    add("--probability", action="store_true", help="also give each class's probability, by Platt's sigmoid")
    add(
        "--seconds",
        type=_positive_number,
        default=60.0,
        metavar="NUMBER",
        help="the solver's time limit; default: 60",
    )
    add("--predict", metavar="FILE", help="also give f at each row of this file, which may lack labels")
    add("--json", action="store_true", help="print one JSON object")
    add_choice_flags(parser)  # what to take from the file: --task, --label, --columns and others

    testing = parser.add_argument_group("test error")
    test_set = testing.add_mutually_exclusive_group()
    test_set.add_argument("--test", metavar="FILE", help="a labelled file to test on")
    test_set.add_argument(
        "--split", type=_fraction, metavar="FRACTION", help="test on this share of each class"
    )
    testing.add_argument("--seed", type=_seed, default=0, help="the seed of the split; default: 0")
    testing.add_argument(
        "--cv", type=_fold_count, metavar="FOLDS", help="also cross-validate on the training rows"
    )
    testing.add_argument(
        "--grid",
        nargs="+",
        action="extend",
        metavar="NAME=LIST",
        help="also give the errors at each combination of these values, as in C=0.1,1,10 gamma=0.5,2",
    )
    return parser


def check_flags_suit_task(flags: argparse.Namespace, task: str) -> None:
    """Raise an InputError if a flag was given that belongs to another task."""
    for name, flag_task in _TASK_BY_FLAG.items():
        value = getattr(flags, name)
        is_given = value is not None and value is not False  # `--epsilon 0` counts as given.
        if is_given and flag_task != task:
            flag = "--" + name.replace("_", "-")
            raise InputError(f"{flag} goes with --task {flag_task}, but the task is {task}.")


# argparse calls the functions below to convert a flag's text, and reports their ArgumentTypeError.


def _number_or_nan(text: str) -> float:
    """Return the number in the text. Other text gives NaN, which then fails every check of a range."""
    try:
        number = read_number(text)
    except InputError as error:  # The text is ambiguous, as "1,234" is.
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from None
    return math.nan if number is None else number


def _positive_number(text: str) -> float:
    number = _number_or_nan(text)
    if number > 0:
        return number
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a positive number such as 0.5, 1e3 or inf")


def _non_negative_number(text: str) -> float:
    number = _number_or_nan(text)
    if number >= 0:
        return number
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number from 0 up, such as 0.1")


def _fraction(text: str) -> float:
    number = _number_or_nan(text)
    if 0 < number < 1:
        return number
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number between 0 and 1, such as 0.25")


def _nu(text: str) -> float:
    number = _number_or_nan(text)
    if 0 < number <= 1:
        return number
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number above 0 and at most 1, such as 0.25")


def _fold_count(text: str) -> int:
    if text.isdecimal() and len(text) <= _MAX_FOLD_COUNT_DIGITS and int(text) >= 2:
        return int(text)
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 2 up")


def _seed(text: str) -> int:
    if text.isdecimal() and len(text) <= _MAX_SEED_DIGITS and int(text) <= _MAX_SEED:
        return int(text)
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 0 to {_MAX_SEED}")
