"""The view "Your own kernel", in which the student types k(x, z) as a formula.

The formula is typeset, drawn and fitted after each key. A note says whether it is a valid kernel: the rules
for building kernels may prove that it is, and a negative eigenvalue proves that it is not.
"""

from core.errors import InputError
from core.kernels import Formula, Kernel
from core.kernels.expressions.nodes import NamedKernel
from core.kernels.expressions.text import to_text
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import ShowView
from explorer.scene.protocol.blocks import Row
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, fold, main_figure, note, row, text
from explorer.ui.controls import button
from explorer.ui.number_format import format_number
from explorer.ui.options import ListOption
from explorer.views import tabs
from explorer.views.context import Context
from explorer.views.kernel.gram import compute_spectrum, eigenvalue_chart
from explorer.views.kernel.similarity_chart import similarity_chart
from explorer.views.typed_kernel import KernelField
from explorer.views.view import View

EXAMPLES = ("(1 + dot(x, z))^2", "exp(-norm(x - z))", "1/(1 + norm(x - z)^2)", "rbf(gamma=1) - linear")

_SYNTAX = (
    "- The two points are `x` and `z`, with the coordinates `x1`, `x2`, `z1` and `z2`.\n"
    "- `dot(x, z)` is their inner product, and `norm(x - z)` is their distance.\n"
    "- The operators are `+ - * / ^`.\n"
    "- The functions are `abs`, `sqrt`, `exp`, `log`, `sin`, `cos`, `tanh`, `min` and `max`.\n"
    "- A kernel's name, such as `linear` or `rbf(gamma=2)`, stands for its value."
)


def _kernel_to_text(kernel: Kernel) -> str:
    """Return a formula for the kernel. The text of any other kernel is a formula too."""
    return to_text(kernel.expression) if isinstance(kernel, Formula) else str(kernel)


def _text_to_kernel(typed: str) -> Kernel:
    """Return the typed formula, or the kernel itself if the formula only names one."""
    formula = Formula(typed)
    return formula.expression.kernel if isinstance(formula.expression, NamedKernel) else formula


FIELD = KernelField(ListOption("typed-kernel", length=2), "@k(x, z) =", _kernel_to_text, _text_to_kernel)


def render(context: Context) -> Blocks:
    scene = context.scene
    kernel = scene.panel.parsed_kernel
    yield from FIELD.blocks(scene)
    yield text(f"$$@k(x, z) = {kernel.latex()}$$")

    similarity = similarity_chart(scene, "formula", kernel, "@k(x, z) for one z")
    try:
        spectrum = compute_spectrum(context).spectrum
    except InputError as error:  # There are no points, or the kernel is not finite on them.
        yield main_figure(similarity, look="low")
        yield note(str(error))
    else:
        yield main_figure(similarity, eigenvalue_chart(spectrum), look="low")
        if FIELD.find_mistake(scene) is None:  # Otherwise it would be read as a verdict on the typed text.
            yield _verdict(kernel, spectrum.smallest_eigenvalue)
    yield _example_buttons(scene)
    yield fold("What you can type", text(_SYNTAX))


def _verdict(kernel: Kernel, smallest_eigenvalue: float) -> Row:
    if kernel.definite:
        return row(note("This is a valid kernel: the rules for building kernels prove it."))
    if smallest_eigenvalue < 0:
        sentence = (
            "This is not a valid kernel. Its Gram matrix on these points has the negative eigenvalue "
            f"{format_number(smallest_eigenvalue, 3)}."
        )
        return row(note(sentence), button("Show the proof", ShowView(view="gram"), look="primary"))
    sentence = (
        "The Gram matrix on these points has no negative eigenvalue. But the rules for building kernels do "
        "not prove that for all points, so the solver treats the kernel as indefinite."
    )
    return row(note(sentence))


def _example_buttons(scene: Scene) -> Row:
    buttons = [
        button(example, set_kernel(scene.active, Formula(example)), FIELD.option.reset(), look="code")
        for example in EXAMPLES
    ]
    return row(*buttons)


VIEW = View(
    title="Your own kernel",
    summary="Type one, or build one",
    group="Advanced",
    render=render,
    updates_during_drag=False,
    options=(FIELD.option,),
    modes=None,
    tabs=tabs.OWN_KERNEL,
)
