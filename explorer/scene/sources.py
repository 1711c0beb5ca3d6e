"""Records of where a scene's points came from: a random generator, or a table and the choices made from it.

With such a record the points can be made again, for example with another test set. The user may have edited
the scene's points since, so they need not be exactly those that their source gives.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.datasets import BUNDLED_TITLES, GENERATORS, Task
from explorer.scene.base_types import (
    MAX_CLASSES,
    MAX_POINTS_IN_APP,
    Coordinate,
    Id,
    Name,
    Seed,
    Text,
    ValueObject,
)
from explorer.scene.points import Points

_MAX_LISTED_COLUMNS = 500

ColumnNames = Annotated[tuple[Text, ...], Field(max_length=_MAX_LISTED_COLUMNS)]

Classes = Annotated[tuple[Text | None, ...], Field(min_length=2, max_length=MAX_CLASSES)]
"""The values of a table's label column that are told apart. None stands for all the other values."""


class GeneratorSource(ValueObject):
    """A generator of random points, such as "moons", with the settings that it drew them with."""

    generator: Name  # a key of `GENERATORS`
    size: Annotated[int, Field(ge=2, le=MAX_POINTS_IN_APP)] = 100  # the number of points, with the test set
    noise: Annotated[float, Field(ge=0, le=10)]
    seed: Seed = 0

    @model_validator(mode="after")
    def _check_generator(self) -> Self:
        if self.generator not in GENERATORS:
            raise ValueError(f"the generators are {', '.join(GENERATORS)}")
        return self

    def draw(self) -> Points:
        """Generate the points. The same settings always give the same ones."""
        X, labels = GENERATORS[self.generator].sample(self.size, self.noise, self.seed)
        return Points.from_arrays(X, labels)


class FileReference(ValueObject):
    """A reference to a file that the user has opened. The content stays in the browser's storage."""

    name: Name
    digest: Name  # a hash of the content, under which the browser and the server find it


class TableSource(ValueObject):
    """A table of data, and the choices by which the user has turned its rows into points in the plane.

    A choice that is None is guessed. The plane shows only two columns, but an SVM can also be fitted to "all
    columns", which by default means all the numeric ones.
    """

    # Which table it is. Exactly one of these two is set.
    bundled: Name | None = None  # a data set that comes with the app, such as "iris"
    file: FileReference | None = None

    # How the file is read.
    decimal: Literal["point", "comma"] | None = None  # the decimal mark of its numbers
    header: bool | None = None  # whether its first row holds the columns' names
    sheet: Name = ""  # the worksheet of a spreadsheet file; with "", one is picked

    # What is taken from it.
    task: Task = "classify"
    label: Text | None = None  # the name of the column that holds the classes
    classes: Classes | None = None
    # The names of the columns on the two axes. In regression, the second is the one to predict.
    columns: Annotated[tuple[Text, ...], Field(max_length=2)] | None = None
    without: ColumnNames = ()  # numeric columns that are left out of "all columns"
    categories: ColumnNames = ()  # columns that are added to "all columns", one-hot encoded or as words
    pca: bool = False  # whether the axes are the first two principal components, in place of `columns`
    standardise: bool = False
    sample: bool = False  # whether the user has agreed to a sample, where the table has too many rows
    shift: tuple[Coordinate, Coordinate] = (0, 0)  # is added to every point, after all other steps
    test_file: FileReference | None = None  # a second table, which holds the test set

    # The number of rows in the table. A point's ID is its row, so IDs from this number on were added later.
    rows: Id = 0

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        is_file = self.file is not None and self.bundled is None
        is_bundled = self.file is None and self.bundled in BUNDLED_TITLES
        if not (is_file or is_bundled):
            raise ValueError(
                f"there must be either a file, or one of the data sets {', '.join(BUNDLED_TITLES)}"
            )
        return self


class Split(ValueObject):
    """How the source's points are divided at random into a training set and a test set."""

    share: Annotated[float, Field(ge=0, lt=1)] = 0  # the fraction that is held out for testing
    seed: Seed = 0
