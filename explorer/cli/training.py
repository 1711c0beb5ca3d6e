"""What `fit` trains on, where the flags leave it open. Whatever it has to guess, a notice says."""

from argparse import Namespace

from core.errors import InputError
from explorer.cli.flags import given_classes, given_columns
from explorer.data.reading.choice import Choice, Classes, Task, resolve_classes
from explorer.data.reading.dataset import Dataset, select, select_strings
from explorer.data.reading.roles import LABEL_NAME, looks_continuous
from explorer.data.reading.table import Table
from explorer.data.reading.wording import counted, listed, named, quoted


def training_set(table: Table, flags: Namespace, on_strings: bool, notices: list[str]) -> Dataset:
    task: Task = flags.task or table.task or "classify"
    wanted = given_classes(flags)
    weights = table.resolve(flags.weights) if flags.weights is not None else table.given_weights
    last = next((name for name in reversed(table.names) if name not in (weights, *table.ignored)), weights)
    usual = table.given_label or ("" if task == "novelty" else last)
    label = usual if flags.label is None else table.resolve(flags.label)
    classes: Classes = ()
    columns = given_columns(table, flags)
    if task == "classify":
        texts = [name for name, column in table.columns.items() if column.numbers is None]
        inputs = columns or texts[:on_strings]
        label, classes = _label_and_classes(table, flags, label, [weights, *inputs], wanted, notices)
    if on_strings:
        if len(columns) > 1 or flags.pca or flags.standardise:
            raise InputError("A string kernel takes one column of text, without --pca or --standardise.")
        return select_strings(table, Choice(label, classes, columns, task=task, weights=weights))
    is_open = task == "novelty" and not (label or columns or table.task)
    if is_open and (suspects := [name for name in _candidates(table, weights) if name in table.numeric]):
        notices.append(f"Took {named(suspects)} as features; --label leaves out a column of classes.")
    columns = columns or _default_columns(table, label, weights, notices)
    return select(table, Choice(label, classes, columns, flags.pca, flags.standardise, task, weights))


def _label_and_classes(
    table: Table, flags: Namespace, label: str, taken: list[str], wanted: Classes | None, notices: list[str]
) -> tuple[str, Classes]:
    """`label` is the one that was named, or else the last column. Two classes there need no guess."""
    is_guess = flags.label is None and not table.given_label
    if wanted is None and len(table.classes(label)) != 2:
        last = label
        if is_guess:
            label = _likeliest(table, last, taken)
        if len(table.classes(label)) < 2 or not (flags.task or _holds_classes(table, label)):
            raise InputError(_no_classes(table, label, taken))
        if is_guess and (label != last or _candidates(table, label, *taken)):
            notices.append(_guessed(table, label, last, taken))
    elif is_guess and not LABEL_NAME.fullmatch(label):
        rivals = filter(LABEL_NAME.fullmatch, _candidates(table, label, *taken))
        notices += [_guessed(table, label, label, taken)] if any(rivals) else []
    try:
        return label, resolve_classes(table, label, wanted, table.rows)
    except InputError as refusal:
        if flags.label is None and (others := _candidates(table, label, *taken)):
            raise InputError(
                f"{refusal} Choose another label with --label: {_sized(table, others)}."
            ) from None
        raise


def _holds_classes(table: Table, label: str) -> bool:
    count = len(table.classes(label))
    return (
        count >= 2 and not looks_continuous(table.columns[label]) and (count <= 10 or 2 * count <= table.rows)
    )


def _likeliest(table: Table, last: str, taken: list[str]) -> str:
    """A column of 0 and 1 among the features is no reason to pass over a last column of measurements."""
    others = [name for name in _candidates(table, last, *taken) if _holds_classes(table, name)]
    if not others or LABEL_NAME.fullmatch(last):
        return last
    best = others[0]
    if LABEL_NAME.fullmatch(best):
        return best
    is_text = table.columns[best].numbers is None
    if _holds_classes(table, last):
        return best if is_text and last in table.numeric else last
    return best if is_text or best == table.names[0] or not looks_continuous(table.columns[last]) else last


def _candidates(table: Table, *taken: str) -> list[str]:
    return [name for name in table.label_candidates if name not in taken]


def _sized(table: Table, names: list[str]) -> str:
    return listed([f"{quoted(name)} ({counted(len(table.classes(name)), 'class')})" for name in names])


def _guessed(table: Table, label: str, last: str, taken: list[str]) -> str:
    others = _sized(table, _candidates(table, label, *taken))
    notice = (
        f"Took {_sized(table, [label])} as the label; --label chooses another{f': {others}' * bool(others)}."
    )
    return notice + f" To predict the numbers in {quoted(last)}, use --task regress." * looks_continuous(
        table.columns[last]
    )


def _no_classes(table: Table, label: str, taken: list[str]) -> str:
    count = len(table.classes(label))
    found = (
        f"Column {quoted(label)} holds {counted(count, 'different value')} in {counted(table.rows, 'row')}"
    )
    if looks_continuous(table.columns[label]):
        found += ", and looks continuous. To predict it, use --task regress. Otherwise"
    else:
        found += ", so it gives no classes to tell apart. Without classes, use --task novelty. Otherwise"
    if others := _candidates(table, label, *taken):
        found += f" choose the label with --label from {_sized(table, others)}"
    else:
        found += " add a column of classes, or name one with --label"
    return found + ("; --task classify insists on this one." if count > 2 else ".")


def _default_columns(table: Table, label: str, weights: str, notices: list[str]) -> tuple[str, ...]:
    columns = tuple(name for name in table.features(label) if name != weights)
    if not columns:
        lead = f"Apart from the label {quoted(label)}, no" if label else "No"
        raise InputError(
            f"{lead} column holds numbers to use as features; for strings, use --kernel subsequence."
        )
    if numbering := [name for name in table.row_numbers if name not in (label, weights)]:
        notices.append(f"Left out the row numbers in {named(numbering)}; --columns can include them.")
    if doubtful := table.doubtful(label):
        notices.append(
            f"Used {named(doubtful)}, which may only number the rows; --columns chooses the features."
        )
    if ignored := [name for name in table.ignored if name not in (label, weights)]:
        notices.append(f"Left out {named(ignored)}, as the file's header asks.")
    if texts := [name for name in table.names if name not in (*table.numeric, label, *ignored)]:
        notices.append(f"Left out {counted(len(texts), 'column')} without numbers: {named(texts)}.")
    return columns
