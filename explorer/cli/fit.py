"""`svm-explorer fit`: train on a file, and print the answer with its certificate."""

import argparse
import io
import json
import math
import os
import sys
from typing import TYPE_CHECKING, Any, TypedDict, cast

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.cli.flags import (
    Parser,
    add_choice_flags,
    default_columns,
    given_columns,
    label_and_classes,
    table_from_flags,
)
from explorer.data.reading import Choice, Dataset, Table, read_path, select, select_strings
from explorer.data.reading.files import naming
from explorer.data.reading.wording import counted, named, printable, quoted
from explorer.data.typed import read_number

if TYPE_CHECKING:
    from core.models.fit import Fit


class Report(TypedDict, total=False):
    """The JSON object. docs/data-files.md says what each key holds."""

    status: str
    remark: str
    kernel: str
    C: float | str
    classes: list[str]
    columns: list[str]
    rows: list[int]
    test_rows: list[int]
    predicted_class: list[str | None] | None
    b: float | None
    primal: float | None
    dual: float | None
    gap: float | None
    violation: float | None
    norm_w: float | None
    margin: float | None
    training_error: float | None
    support: list[int] | None
    alpha: list[float] | None
    decision: list[float | None] | None
    test_error: float | None
    test_decision: list[float | None] | None
    predicted_decision: list[float | None] | None
    notices: list[str]


_BAD_INPUT = 2
# What a shell reports for a command that was ended by SIGINT or SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run(argv: list[str]) -> int:
    """Run the command on the arguments after `fit`, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Class names need not suit the terminal.
    try:
        flags = _parser().parse_args(argv)
        report = _fit(flags)
        for notice in report["notices"]:
            print(f"note: {notice}", file=sys.stderr)
        print(json.dumps(report, allow_nan=False) if flags.json else _summary(report), flush=True)
    except InputError as refusal:
        print(f"svm-explorer fit: {printable(str(refusal))}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="svm-explorer fit",
        description="Train an SVM on a file. By default the last column is the label "
        "and the other numeric columns, unscaled, are the features.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, TSV, whitespace-separated text, xlsx or LIBSVM's sparse format")
    add("--kernel", default="rbf(gamma=1)", metavar="TEXT", help="default: %(default)s")
    add("--C", "-C", type=_positive, default=1.0, metavar="NUMBER", help="inf for a hard margin; default: 1")
    add(
        "--seconds",
        type=_positive,
        default=60.0,
        metavar="NUMBER",
        help="the solver's time limit; default: 60",
    )
    add("--predict", metavar="FILE", help="also give f at each row of this file, which may lack labels")
    add("--json", action="store_true", help="print one JSON object")
    add_choice_flags(parser)
    testing = parser.add_argument_group("test error")
    source = testing.add_mutually_exclusive_group()
    source.add_argument("--test", metavar="FILE", help="a labelled file to test on")
    source.add_argument(
        "--split", type=_fraction, metavar="FRACTION", help="test on this share of each class"
    )
    testing.add_argument("--seed", type=_seed, default=0, help="the seed of the split; default: 0")
    return parser


def _number(text: str) -> float:
    try:
        return math.nan if (value := read_number(text)) is None else value
    except InputError as refusal:
        raise argparse.ArgumentTypeError(str(refusal).rstrip(".")) from None


def _positive(text: str) -> float:
    if not _number(text) > 0:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a positive number such as 0.5, 1e3 or inf")
    return _number(text)


def _fraction(text: str) -> float:
    if not 0 < _number(text) < 1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number between 0 and 1, such as 0.25")
    return _number(text)


def _seed(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 10 and int(text) < 2**32):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 0 to {2**32 - 1}")
    return int(text)


def _fit(flags: argparse.Namespace) -> Report:
    # The solver takes a moment to load, which --help and a mistyped flag should not wait for.
    from core.kernels import parse_kernel
    from core.problems.c_svm import fit
    from core.warm_up import announce_compiling

    kernel = parse_kernel(flags.kernel)
    if sys.stderr.isatty():  # a script's standard error holds only notices and refusals
        announce_compiling(sys.stderr)
    table = table_from_flags(flags.file, flags)
    notices = list(table.notices)
    with naming(os.path.basename(flags.file)):
        training = _training_set(table, flags, kernel.on_strings, notices)
    notices += training.notices
    assert training.y is not None
    test = unseen = None
    if flags.split is not None:
        from core.analysis.selection import split

        training, test = training.split(split(training.y, flags.split, flags.seed))
    if flags.test is not None:
        test = _second_set(flags.test, training, flags, notices, need_labels=True)
    if flags.predict is not None:
        unseen = _second_set(flags.predict, training, flags, notices, need_labels=False)
    assert training.y is not None
    result = fit(
        training.X, training.y, kernel, flags.C, None if math.isinf(flags.seconds) else flags.seconds
    )
    return _report(result, flags.C, training, test, unseen) | {"notices": notices}


def _training_set(table: Table, flags: argparse.Namespace, on_strings: bool, notices: list[str]) -> Dataset:
    label, classes = label_and_classes(table, flags)
    columns = given_columns(table, flags)
    if not on_strings:
        columns = columns or default_columns(table, label, notices)
        return select(table, Choice(label, classes, columns, flags.pca, flags.standardise))
    if len(columns) > 1 or flags.pca or flags.standardise:
        raise InputError("A string kernel takes one column of text, without --pca or --standardise.")
    return select_strings(table, label, columns[0] if columns else None, classes)


def _second_set(
    path: str, training: Dataset, flags: argparse.Namespace, notices: list[str], need_labels: bool
) -> Dataset:
    table = read_path(path, decimal=flags.decimal)
    name = os.path.basename(path)
    with naming(name):
        data = training.apply(table, need_labels)
    found = [*table.notices, *data.notices]
    if not need_labels and np.any(np.diff(table.lines) > 1):
        found.append("There is one prediction for each row of data, and none for the lines between them.")
    notices += [f"{printable(name)}: {notice}" for notice in found]
    return data


def _report(
    result: "Fit", C: float, training: Dataset, test: Dataset | None, unseen: Dataset | None
) -> Report:
    has_answer = result.status != "not separable"
    answer = {
        "b": result.b,
        "primal": result.primal,
        "dual": result.dual,
        "gap": result.gap,
        "violation": result.violation,
        "norm_w": result.norm_w,
        "margin": result.margin,
        "training_error": result.training_error,
        "support": result.support,
        "alpha": result.alpha,
        "decision": result.f,
    }
    report: Report = {
        "status": str(result.status),
        "remark": result.remark,
        "kernel": str(result.kernel),
        "C": C if math.isfinite(C) else "inf",
        "classes": list(training.class_names),
        "columns": list(training.column_names),
        "rows": np.flatnonzero(training.kept).tolist(),
    }
    if test is not None:
        report["test_rows"] = np.flatnonzero(test.kept).tolist()
        f = result.decision(test.X) if has_answer else np.zeros(len(test.X))
        answer |= {"test_error": np.mean(np.where(f > 0, 1.0, -1.0) != test.y), "test_decision": f}
    if unseen is not None:
        aligned: Floats = np.full(len(unseen.kept), np.nan)
        if has_answer:
            aligned[unseen.kept] = result.decision(unseen.X)
        names = [training.class_names[f > 0] if math.isfinite(f) else None for f in aligned.tolist()]
        answer["predicted_decision"] = aligned
        report["predicted_class"] = names if has_answer else None
    return report | cast(
        Report, {key: _strict(value) if has_answer else None for key, value in answer.items()}
    )


def _strict(value: Any) -> Any:
    """Plain numbers and lists, with null where JSON has no number."""
    if value is None:
        return None
    numbers = np.asarray(value)
    return np.where(np.isfinite(numbers), numbers.astype(object), np.array(None)).tolist()


def _summary(report: Report) -> str:
    negative, positive = report["classes"]
    facts = {
        "status": report["status"],
        "kernel": f"{report['kernel']}, C = {float(report['C']):g}",
        "data": f"{counted(len(report['rows']), 'row')} of {named(report['columns'])}",
        "classes": f"{quoted(negative)} is -1, {quoted(positive)} is +1",
    }
    if report["support"] is not None:
        facts["support vectors"] = f"{len(report['support']):,}"
        facts |= {key: _figure(report[key]) for key in ("b", "margin", "primal", "dual")}
        facts["relative gap"] = _figure(report["gap"], ".2g")
        facts["training error"] = _figure(report["training_error"], ".1%")
        if "test_error" in report:
            facts["test error"] = f"{report['test_error']:.1%} of {counted(len(report['test_rows']), 'row')}"
    lines = [f"{name:<16} {value}" for name, value in facts.items()]
    if report["remark"]:
        lines += ["", report["remark"]]
    if names := report.get("predicted_class"):
        lines += ["", f"{'row':>6} {'f':>12}  class"]
        predictions = zip(report["predicted_decision"] or [], names, strict=True)
        for row, (f, name) in enumerate(predictions, start=1):
            lines.append(f"{row:>6} {_figure(f):>12}  {printable(name or '')}")
    return "\n".join(lines)


def _figure(value: float | None, style: str = ".6g") -> str:
    return "undefined" if value is None else format(value, style)
