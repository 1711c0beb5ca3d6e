"""The fields of the tab "Your own values", in which the user types a list of values for each parameter.

The scene keeps all lists in one option, written as for `svm-explorer fit --grid`: "C=0.1,1,10 gamma=0.5,2".
"""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from core.analysis.parameter_grid import Value, all_combinations
from core.errors import InputError
from core.kernels import RBF
from explorer.data.typed_lists import format_list, parse_typed_list
from explorer.scene.options import MAX_OPTION_LENGTH
from explorer.scene.protocol.blocks import TextField
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.ui.controls import text_field
from explorer.ui.options import TextOption
from explorer.views.tuning.column_choice import ChosenColumns
from explorer.views.tuning.tabs import Parameters, labels_by_path, tunable_parameters

TYPED_LISTS = TextOption("tuning-values")

_FIRST_LISTS: dict[str, list[Value]] = {"C": [0.1, 1.0, 10.0, 100.0], "nu": [0.1, 0.2, 0.4]}


@dataclass(frozen=True)
class ValueLists:
    """The list for each parameter of the selected panel. With an empty one, the panel's value is used."""

    columns: ChosenColumns

    @cached_property
    def parameters(self) -> Parameters:
        return tunable_parameters(self.columns.scene, self.columns.kernel)

    @cached_property
    def labels(self) -> dict[str, str]:
        return labels_by_path(self.parameters, self.columns.kernel)

    @cached_property
    def _stored_texts(self) -> dict[str, str]:
        """The stored lists by path. Those of another kernel's parameters stay, in case it comes back."""
        entries = [entry.partition("=") for entry in TYPED_LISTS.read(self.columns.scene).split()]
        return {path: text for path, _, text in entries}

    @cached_property
    def by_path(self) -> dict[str, list[Value]]:
        return {path: self._read(path) for path in self.parameters}

    def _read(self, path: str) -> list[Value]:
        if path in self._stored_texts:
            with suppress(InputError):  # A link may hold any text.
                return self._parse(path, self._stored_texts[path])
        if path == "gamma":
            return self._first_gammas()
        return _FIRST_LISTS.get(path, [])

    def _parse(self, path: str, typed: str) -> list[Value]:
        parameter, _ = self.parameters[path]
        return parse_typed_list(typed, self.labels[path], parameter)

    def _first_gammas(self) -> list[Value]:
        """Return three powers of ten around gamma="scale", which suits the spread of the points."""
        _, scale = self.columns.resolve(RBF("scale")).parameters_by_path()["gamma"]
        exponent = round(math.log10(scale))
        return [float(f"1e{exponent + step}") for step in (-1, 0, 1)]

    def fields(self) -> list[TextField]:
        """Return a field for each parameter."""
        return [
            text_field(
                name=f"values of {path}",
                label=f"Values of {self.labels[path]}",
                value=format_list(values, ", "),
                on_change=partial(self._store, path),
                keeps_refused=True,
            )
            for path, values in self.by_path.items()
        ]

    def _store(self, path: str, typed: str) -> Reaction:
        values = self._parse(path, typed)
        all_combinations(without_empty(self.by_path | {path: values}))  # This refuses too many.
        texts = self._stored_texts | {path: format_list(values, ",")}
        stored = " ".join(f"{name}={text}" for name, text in texts.items())
        if len(stored) > MAX_OPTION_LENGTH:
            raise InputError(f"The lists can have {MAX_OPTION_LENGTH:,} characters in all. Shorten one.")
        return react_with_edits(TYPED_LISTS.edit(stored))


def without_empty(lists: dict[str, list[Value]]) -> dict[str, list[Value]]:
    return {path: values for path, values in lists.items() if values}
