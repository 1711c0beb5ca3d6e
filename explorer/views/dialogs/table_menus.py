"""The menus with which the user chooses from a table in the Data dialog. `table_choices.py` arranges them.

Each menu shows a field of the `TableSource`, which records the choices, and calls `change` with a new value.
A `Selection` is the table together with those choices. "All columns" is the page's name for all the table's
features, which PCA and a fit on all columns use.
"""

from collections.abc import Callable, Sequence
from functools import partial

from explorer.data.reading.choosing.label import label_candidates
from explorer.data.table_selection import Selection
from explorer.scene.base_types import MAX_CLASSES, MAX_NAME_LENGTH
from explorer.scene.protocol.blocks import Choice, Row, RowItem
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.sources import TableSource
from explorer.ui.blocks import row
from explorer.ui.controls import button, choice, text_field

ChangeSource = Callable[..., Reaction]
"""A function that takes new values for fields of the `TableSource` as keywords, and applies them."""

MAX_MENU_ENTRIES = 500
# The user's names are cut to these numbers of characters.
MENU_NAME_LENGTH = 60
CLASS_NAME_LENGTH = 50
BUTTON_NAME_LENGTH = 40

TASK_TITLES = {"classify": "Classify", "regress": "Regress", "novelty": "One class"}
# For each word of these two menus, the value that the source stores.
DECIMAL_VALUES = {"detect": None, "point": "point", "comma": "comma"}
HEADER_VALUES = {"detect": None, "yes": True, "no": False}
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

ALL_THE_REST = "\0rest"
"""The menu's key for all classes but the positive one. No class can have this name."""
COLUMN_PROMPT = {"": "Choose a column…"}
"""The first entry of a menu that acts on a column and has no value of its own."""


def reading_row(source: TableSource, change: ChangeSource) -> Row:
    """Return the controls for how a file is read: its decimal mark, its header row and its worksheet."""
    assert source.file is not None

    def set_decimal(word: str) -> Reaction:
        return change(decimal=DECIMAL_VALUES[word])

    def set_header(word: str) -> Reaction:
        return change(header=HEADER_VALUES[word])

    def set_worksheet(name: str) -> Reaction:
        return change(sheet=name.strip())

    decimal_word = source.decimal or "detect"
    header_word = next(word for word, value in HEADER_VALUES.items() if value is source.header)
    controls: list[RowItem] = [
        choice("decimal", "Decimal mark", _menu_entries(list(DECIMAL_VALUES)), decimal_word, set_decimal),
        choice("header", "Header row", _menu_entries(list(HEADER_VALUES)), header_word, set_header),
    ]
    if source.file.name.lower().endswith(WORKBOOK_SUFFIXES):
        controls.append(text_field("sheet", "Sheet", source.sheet, set_worksheet, max_length=MAX_NAME_LENGTH))
    return row(*controls)


def task_menu(current_task: str, change: ChangeSource) -> Choice:
    """Return the choice between classification, regression and novelty detection."""
    return choice("task", "Task", TASK_TITLES, current_task, lambda task: change(task=task))


def label_row(selection: Selection, current_task: str, change: ChangeSource) -> Row:
    """Return the menu of tasks and, for classification, those for the label and the number of classes."""
    label = selection.choice.label
    menus = [task_menu(current_task, change)]
    if selection.source.task != "classify":
        return row(*menus)

    def set_label(name: str) -> Reaction:
        return change(label=name, classes=None)  # The classes are guessed again for the new label.

    class_count = len(selection.table.classes(label))
    entries = _menu_entries(label_candidates(selection.table), label)
    menus.append(choice("label", "Label", entries, label, set_label))
    if class_count > 2:
        menus.append(_all_or_two_classes_menu(selection, class_count, change))
    return row(*menus)


def _all_or_two_classes_menu(selection: Selection, class_count: int, change: ChangeSource) -> Choice:
    chosen_classes = selection.choice.classes

    def set_classes(key: str) -> Reaction:
        if key == "two":
            return change(classes=chosen_classes[:2])
        return change(classes=None)

    all_title = f"All {class_count}" if class_count <= MAX_CLASSES else f"The {MAX_CLASSES} largest"
    current_key = "two" if len(chosen_classes) == 2 else "all"
    return choice("classes", "Classes", {"all": all_title, "two": "Two"}, current_key, set_classes, tabs=True)


def two_classes_row(selection: Selection, change: ChangeSource) -> Row:
    """Return the menus for the classes −1 and +1. Choosing the class of the other menu swaps the two."""
    # The source stores (negative, positive), or else (positive, None) for one class against all the rest.
    first, second = selection.choice.classes
    assert first is not None
    if second is None:
        negative, positive = ALL_THE_REST, first
    else:
        negative, positive = first, second

    row_counts = dict(selection.table.classes(selection.choice.label))
    positive_entries = _class_entries(row_counts, negative, positive)
    negative_entries = dict(positive_entries)
    if len(row_counts) > 2 or negative == ALL_THE_REST:
        negative_entries[ALL_THE_REST] = "all the rest"

    def set_classes(new_negative: str, new_positive: str) -> Reaction:
        if new_negative == ALL_THE_REST:
            return change(classes=(new_positive, None))
        return change(classes=(new_negative, new_positive))

    def set_negative(name: str) -> Reaction:
        if name != positive:
            return set_classes(name, positive)
        if negative != ALL_THE_REST:
            return set_classes(name, negative)
        # "All the rest" cannot be the positive class, so the first class among the rest takes that place.
        first_other = next(other for other in row_counts if other != positive)
        return set_classes(name, first_other)

    def set_positive(name: str) -> Reaction:
        if name == negative:
            return set_classes(positive, name)
        return set_classes(negative, name)

    return row(
        choice("negative", "Class −1", negative_entries, negative, set_negative),
        choice("positive", "Class +1", positive_entries, positive, set_positive),
    )


def _class_entries(row_counts: dict[str, int], negative: str, positive: str) -> dict[str, str]:
    """Return menu entries with each class's number of rows. The two chosen classes are always among them."""
    names = [*list(row_counts)[:MAX_MENU_ENTRIES], negative, positive]
    return {
        name: f"{name[:CLASS_NAME_LENGTH]} ({row_counts[name]:,})" for name in names if name != ALL_THE_REST
    }


def axes_row(selection: Selection, change: ChangeSource) -> Row:
    """Return a menu of columns for each axis. Choosing the column of the other axis swaps the two."""
    columns = selection.choice.columns
    table = selection.table
    # An indicator, such as "colour=red", is 1 in the rows of that category and 0 in the others.
    features = [
        name
        for name in (*table.numeric, *table.indicators, *filter(table.is_word, selection.features))
        if table.source_column(name) != selection.choice.label
    ]
    feature_entries = _menu_entries(features, *columns)
    if selection.source.task == "regress":
        titles = ("Input", "To predict")
        numeric_entries = _menu_entries(table.numeric, columns[-1])  # Regression cannot predict a category.
        entries_by_axis = (feature_entries, numeric_entries)
    else:
        titles = ("Horizontal", "Vertical")
        entries_by_axis = (feature_entries, feature_entries)

    def set_column(axis: int, name: str) -> Reaction:
        replaced_column = columns[axis]
        new_columns = [replaced_column if column == name else column for column in columns]
        new_columns[axis] = name
        return change(columns=new_columns)

    menus = [
        choice(f"column-{axis}", titles[axis], entries_by_axis[axis], name, partial(set_column, axis))
        for axis, name in enumerate(columns)
    ]
    return row(*menus)


def left_out_columns_row(selection: Selection, change: ChangeSource) -> Row | None:
    """Return a menu that leaves a column out of "all columns", and buttons that take such columns back."""
    left_out = selection.source.without
    removable = _removable_features(selection)
    if not removable and not left_out:
        return None

    def leave_out(name: str) -> Reaction:
        return change(without=(*left_out, name))

    def take_back(name: str) -> Reaction:
        return change(without=[other for other in left_out if other != name])

    entries = COLUMN_PROMPT | _menu_entries(removable)
    menu = choice("without", "Leave out of “all columns”", entries, "", leave_out)
    buttons = [
        button(
            f"Take {name[:BUTTON_NAME_LENGTH]} back", on_press=partial(take_back, name), name=f"with {name}"
        )
        for name in left_out
    ]
    return row(menu, *buttons)


def _removable_features(selection: Selection) -> list[str]:
    """Return the features that the plane can do without."""
    if not selection.choice.pca:
        return [name for name in selection.features if name not in selection.choice.columns]
    if len(selection.features) > 2:  # Two principal components need at least two features.
        return list(selection.features)
    return []


def added_categories_row(selection: Selection, change: ChangeSource) -> Row | None:
    """Return a menu that adds a categorical column to "all columns", and buttons that remove added ones."""
    source = selection.source
    added = source.categories
    feature_columns = [selection.table.source_column(name) for name in (*selection.features, *source.without)]
    unavailable = {source.label, *feature_columns, *added}
    addable = [
        name
        for name in (*selection.table.categorical, *selection.table.with_sentences)
        if name not in unavailable
    ]
    if not addable and not added:
        return None

    def add(name: str) -> Reaction:
        return change(categories=(*added, name))

    def remove(name: str) -> Reaction:
        return change(categories=[other for other in added if other != name])

    entries = COLUMN_PROMPT | _menu_entries(addable)
    kinds = "categories or words" if selection.table.with_sentences else "categories"
    menu = choice("categories", f"Add {kinds} to “all columns”", entries, "", add)
    buttons = []
    for name in added:
        label = f"Leave {name[:BUTTON_NAME_LENGTH]} out again"
        buttons.append(button(label, on_press=partial(remove, name), name=f"without {name}"))
    return row(menu, *buttons)


def _menu_entries(names: Sequence[str], *always_listed: str) -> dict[str, str]:
    """Return a menu's titles by their keys. Long names are cut, and so is a very long list."""
    listed = [*names[:MAX_MENU_ENTRIES], *always_listed]
    return {name: name[:MENU_NAME_LENGTH] for name in listed}
