"""Makes a scene's points from a table, which is a file of the user's or a bundled data set such as "iris".

A `TableSource` is the scene's record of which table that is, and of what was chosen from it: the task, the
label, the classes, the two columns on the axes, and the scaling. A `Selection` carries those choices out.

The plane shows only two columns. "All columns" is the page's name for all the features of the table, on which
it can fit a second SVM or compute principal components.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.analysis.sampling import stratified_test_mask as split_rows
from core.datasets import BUNDLED_TITLES, load_bundled, read_messages
from core.errors import InputError
from explorer.data import table_points
from explorer.data.reading.choosing.choice import Choice, LeftOut, Request
from explorer.data.reading.choosing.choose import NoFeaturesError, choose
from explorer.data.reading.choosing.dataset import Dataset, select
from explorer.data.reading.choosing.label import class_column_to_leave_out
from explorer.data.reading.columns.table import Table
from explorer.data.reading.files import errors_named_after_file, read_table, table_from_arrays
from explorer.data.source_guessing import complete_source
from explorer.data.uploads import read_uploaded_table, reword_for_page
from explorer.scene.base_types import MAX_POINTS
from explorer.scene.points import Points
from explorer.scene.scene import Data
from explorer.scene.sources import Split, TableSource


class TooManyRowsError(InputError):
    """The table has more rows than the page takes, and the user has not yet agreed to a sample of them."""


class TrainingAndTest(NamedTuple):
    training: Dataset
    test: Dataset | None


@lru_cache(maxsize=len(BUNDLED_TITLES))
def _bundled_table(name: str) -> Table:
    if name == "messages":
        return read_table(read_messages().encode(), "messages.csv")
    return table_from_arrays(*load_bundled(name))


def load_source_table(source: TableSource) -> Table:
    """Return the table that the source names. A file is read with the source's options for reading."""
    if source.file is None:
        return _bundled_table(source.bundled)
    return read_uploaded_table(source.file, source.decimal, source.header, source.sheet)


@dataclass(frozen=True)
class Selection:
    """A table with all choices made, and the features, data sets and points that follow from them.

    These are computed only when they are asked for, and each may raise an InputError. So the page can still
    show the choices when they give no points.
    """

    source: TableSource  # with no choice left open
    table: Table
    split: Split  # the share of the rows that is set aside for testing

    @classmethod
    def from_source(cls, source: TableSource, split: Split) -> "Selection":
        """Load the source's table, and guess the choices that the source leaves open."""
        table = load_source_table(source)
        return cls(complete_source(source, table), table, split)

    @cached_property
    def all_columns_choice(self) -> Choice:
        """The choice with all the table's features, as `svm-explorer fit` would make it."""
        source = self.source
        axes = source.columns or ()
        label = axes[-1] if source.task == "regress" else source.label
        # An axis such as "colour=red" shows that the user wants the categories of "colour" as features.
        categories = (*source.categories, *map(self.table.source_column, axes))
        return choose(self.table, Request(source.task, label, source.classes, added_categories=categories))

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The names of "all columns": the table's features, apart from those that the user has left out.

        The column of classes is not among them, even in a task that does not use it.
        """
        try:
            candidates = self.all_columns_choice.columns
        except NoFeaturesError:
            return ()
        class_column = self.source.label
        if class_column is None and self.source.task == "regress":
            # The table was opened as a regression, so no column has been chosen as its classes.
            class_column = class_column_to_leave_out(self.table, reserved=[self.all_columns_choice.label])
        excluded = {*self.source.without, class_column}
        return tuple(name for name in candidates if name not in excluded)

    @cached_property
    def choice(self) -> Choice:
        """The choice that the plane shows: the columns on the axes, or two components of all columns."""
        source = self.source
        uses_pca = source.pca and len(self.features) > 1 and source.task != "regress"
        columns = self.features if uses_pca else (source.columns or ())
        if source.task != "classify":
            return Choice.without_label(columns, uses_pca, source.standardise)
        assert source.label is not None and source.classes
        return Choice(source.label, source.classes, columns, uses_pca, source.standardise)

    @cached_property
    def datasets(self) -> TrainingAndTest:
        """The training set, from which alone any scaling is learnt, and the test set if there is one.

        The test set is a second file, or else a split, or else the rows that the file itself marks.
        """
        dataset = select(self.table, self.choice)
        test_file = self.source.test_file
        if test_file:
            test_table = read_uploaded_table(test_file, self.table.decimal)
            with errors_named_after_file(test_file.name):
                return TrainingAndTest(dataset, dataset.match_second_file(test_table, need_labels=True))
        if self.split.share:
            is_test = split_rows(dataset.strata, self.split.share, self.split.seed)
            return TrainingAndTest(*dataset.split(is_test))
        return TrainingAndTest(dataset, dataset.declared_test_set())

    @property
    def notices(self) -> list[str]:
        """Sentences that tell the user how the files were read, and what was left out."""
        training, test = self.datasets
        notices = [reword_for_page(notice) for notice in self.table.notices]
        notices += self._notices_on_columns()
        notices += training.notices
        if test and self.source.test_file:
            test_table = read_uploaded_table(self.source.test_file, self.table.decimal)
            notices += [f"Test file: {notice}" for notice in (*test_table.notices, *test.notices)]
        return notices

    def _notices_on_columns(self) -> list[str]:
        """Name the columns that "all columns" leaves out, unless the axes show them."""
        try:
            left_out = self.all_columns_choice.left_out
        except NoFeaturesError:
            return []
        notices = []
        for reason, columns in left_out:
            unused = tuple(name for name in columns if name not in self.choice.columns)
            if unused:
                notices.append(LeftOut(reason, unused).sentence)
        return notices

    @property
    def largest_set_size(self) -> int:
        """The number of rows in the larger of the training set and the test set."""
        return max(len(dataset.X) for dataset in self.datasets if dataset)

    def data(self, first_id: int = 0) -> Data:
        """Return the points and the names that a scene needs to show this selection.

        A point's ID is its row in the table. The points of a test file get IDs that come after the table's
        rows, and that are at least `first_id`.
        """
        source = self.source
        training, test = self.datasets
        if self.largest_set_size > MAX_POINTS and not source.sample:
            raise TooManyRowsError(table_points.too_many_rows_message(self.largest_set_size))

        first_test_id = max(first_id, self.table.rows) if source.test_file else 0
        data = table_points.data_from_datasets(training, test, source.task, first_test_id)
        if any(source.shift):
            data = data.with_changes(
                points=_shift_points(data.points, source.shift),
                test=_shift_points(data.test, source.shift),
            )
        # A test file takes the place of a split, of which only the seed is remembered.
        split = Split(seed=self.split.seed) if source.test_file else self.split
        return data.with_changes(table=source, split=split)


def _shift_points(points: Points, shift: tuple[float, float]) -> Points:
    return Points.from_arrays(points.X + shift, points.targets, points.ids, points.weights)
