"""From a `TableSource` to points: the table that it names, and the choices that it leaves to a guess."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from core.analysis.selection import split as split_rows
from core.datasets import BUNDLED, bundled
from core.errors import InputError
from explorer.data import loading
from explorer.data.reading.arrays import table_from_arrays
from explorer.data.reading.choice import Choice
from explorer.data.reading.dataset import Dataset, select
from explorer.data.reading.files import naming
from explorer.data.reading.guessing import guess, guess_columns, measurements
from explorer.data.reading.table import Table
from explorer.data.reading.wording import named
from explorer.data.uploads import in_page_words, table_in
from explorer.scene.base import MAX_POINTS
from explorer.scene.points import Points
from explorer.scene.sources import Split, TableSource
from explorer.scene.value import Data


class TooManyRows(InputError):
    """A sample would do, if the user agrees to one."""


@lru_cache(maxsize=len(BUNDLED))
def _bundled_table(name: str) -> Table:
    return table_from_arrays(*bundled(name))


def table_of(source: TableSource) -> Table:
    if source.file is None:
        return _bundled_table(source.bundled)
    return table_in(source.file, source.decimal, source.header, source.sheet)


def _completed(source: TableSource, table: Table) -> TableSource:
    """Each choice that the table allows stays as it is. Only the others are guessed."""
    label, classes = source.label if source.label in table.columns else None, None
    if source.task == "classify":
        label = label or guess(table).label
        known = {*dict(table.classes(label)), None}
        classes = source.classes if source.classes and set(source.classes) <= known else None
    taken = label if source.task == "classify" else None
    columns = [name if name in table.numeric and name != taken else None for name in source.columns or ()]
    if (taken and classes is None) or len(columns) < 1 + (source.task == "regress") or None in columns:
        best = guess(table, taken, classes) if taken else Choice.of_points(guess_columns(table, source.task))
        spare = (name for name in best.columns if name not in columns)
        wanted = columns if columns and source.task != "regress" else [*columns, None, None][:2]
        classes, columns = best.classes or None, [name or next(spare, None) for name in wanted]
    chosen = tuple(name for name in columns if name)
    without = tuple(name for name in source.without if name in table.numeric)
    return source.model_copy(
        update={"label": label, "classes": classes, "columns": chosen, "without": without, "rows": table.rows}
    )


def _shifted(points: Points, source: TableSource) -> Points:
    return Points.of(points.X + source.shift, points.targets, points.ids, points.weights)


@dataclass(frozen=True)
class Selection:
    """A source with all its choices made, and what follows from them. Each later step may be refused."""

    source: TableSource
    table: Table
    split: Split

    @classmethod
    def of(cls, source: TableSource, split: Split) -> "Selection":
        table = table_of(source)
        return cls(_completed(source, table), table, split)

    @cached_property
    def features(self) -> tuple[str, ...]:
        """What “all columns” means."""
        names = measurements(self.table, self.source.label or "")
        return tuple(name for name in names if name not in self.source.without)

    @cached_property
    def choice(self) -> Choice:
        source = self.source
        features = self.features if source.pca else ()
        pca = source.pca and len(features) > 1 and source.task != "regress"
        columns = features if pca else source.columns or ()
        if source.task != "classify":
            return Choice.of_points(columns, pca, source.standardise)
        assert source.label is not None and source.classes
        return Choice(source.label, source.classes, columns, pca, source.standardise)

    @cached_property
    def sets(self) -> tuple[Dataset, Dataset | None]:
        """The training set, from which alone any scaling is learnt, and the test set."""
        whole, test_file = select(self.table, self.choice), self.source.test_file
        if test_file:
            other = table_in(test_file, self.source.decimal)
            with naming(test_file.name):
                return whole, whole.apply(other, need_labels=True)
        if self.split.share:
            return whole.split(split_rows(whole.strata, self.split.share, self.split.seed))
        return whole, whole.own_test()

    @property
    def notices(self) -> list[str]:
        training, test = self.sets
        found = [*map(in_page_words, self.table.notices), *training.notices]
        if unused := [
            name for name in self.table.doubtful(self.choice.label) if name not in self.choice.columns
        ]:
            found.append(f"Left out {named(unused)}, which may only number the rows.")
        if test and self.source.test_file:
            about_file = table_in(self.source.test_file, self.source.decimal).notices
            found += [f"Test file: {notice}" for notice in (*about_file, *test.notices)]
        return found

    @property
    def rows(self) -> int:
        return max(len(dataset.X) for dataset in self.sets if dataset)

    def data(self, first_id: int = 0) -> Data:
        """The points of a test file get IDs after the table's rows, and from `first_id` on."""
        training, test = self.sets
        if self.rows > MAX_POINTS and not self.source.sample:
            raise TooManyRows(loading.too_many(self.rows))
        first_id = max(first_id, self.table.rows) if self.source.test_file else 0
        data = loading.from_dataset(training, test, self.source.task, first_id)
        if any(self.source.shift):
            data = data.changed(
                points=_shifted(data.points, self.source), test=_shifted(data.test, self.source)
            )
        return data.changed(
            table=self.source, split=Split(seed=self.split.seed) if self.source.test_file else self.split
        )
