"""The field in which a user types a formula or a feature map, and which changes the panel's kernel at once.

While the user types, the text is often not yet valid. So the scene keeps the text in an option, and the panel
keeps the last kernel that was valid. The option also records that kernel. If the kernel is changed in another
way, the typed text is outdated, and the field shows the new kernel.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.errors import InputError
from core.kernels import Kernel
from core.kernels.base import MAX_LENGTH
from core.kernels.expressions.mistakes import ExpressionError
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import SetKernel
from explorer.scene.protocol.blocks import HighlightedStrings
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, facts, note, row
from explorer.ui.controls import text_field
from explorer.ui.options import ListOption

MAX_TYPED_LENGTH = MAX_LENGTH + 1  # A text that is too long is then refused with a reason, and not cut short.


def checked_kernel_edit(scene: Scene, kernel: Kernel) -> SetKernel:
    """Return the edit that gives the selected panel this kernel. Raise an InputError if it cannot be used."""
    edit = set_kernel(scene.active, kernel)
    X = scene.whole.inputs(scene.whole.points)
    kernel(X[:1])  # This raises the error if the kernel does not work on the scene's kind of input.
    if len(X) > 0:
        kernel.resolved(X).check_inputs(X)
    return edit


@dataclass(frozen=True)
class KernelField:
    option: ListOption  # It holds the typed text, and the panel's kernel at that time.
    label: str
    to_text: Callable[[Kernel], str]
    to_kernel: Callable[[str], Kernel]  # It raises an InputError for a text with a mistake.

    def blocks(self, scene: Scene) -> Blocks:
        """Yield the field, and under it any mistake in its text."""
        typed = self._typed_text(scene)
        value = self.to_text(scene.panel.parsed_kernel) if typed is None else typed
        on_change = partial(self._on_typing, scene)
        yield row(
            text_field(self.option.name, self.label, value, on_change, "code", MAX_TYPED_LENGTH, live=True)
        )
        mistake = self.find_mistake(scene)
        if mistake is not None:
            yield from _mistake_blocks(mistake)

    def find_mistake(self, scene: Scene) -> InputError | None:
        """Return what is wrong with the typed text, if anything is."""
        typed = self._typed_text(scene)
        try:
            if typed is not None:
                checked_kernel_edit(scene, self.to_kernel(typed))
        except InputError as error:
            return error
        return None

    def _typed_text(self, scene: Scene) -> str | None:
        stored = self.option.read(scene)
        if stored is None or stored[1] != scene.panel.kernel:
            return None
        return str(stored[0])

    def _on_typing(self, scene: Scene, typed: str) -> Reaction:
        try:
            edit = checked_kernel_edit(scene, self.to_kernel(typed))
        except InputError:  # `blocks` explains it.
            return react_with_edits(self.option.edit([typed, scene.panel.kernel]))
        return react_with_edits(edit, self.option.edit([typed, edit.kernel]))


def _mistake_blocks(error: InputError) -> Blocks:
    reason = str(error)
    if isinstance(error, ExpressionError):
        # The added space can be highlighted where something is missing at the end.
        places = list(range(error.start, max(error.end, error.start + 1)))
        highlighted = HighlightedStrings(strings=[(f"{error.text}\N{NO-BREAK SPACE}", places)], stacked=True)
        yield facts((f"the mistake, at character {error.start + 1}", highlighted))
        reason = error.reason
    yield note(reason, "problem")
    yield note("Meanwhile, the plots show the last text that worked:", "quiet")
