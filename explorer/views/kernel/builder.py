"""The view "Building kernels", which teaches the five rules that make a valid kernel from other kernels.

The student picks a rule, and sees two contour charts side by side: the selected panel's kernel k₁, and the
kernel that the rule makes of it. A button gives the new kernel to the panel, so that rules can be applied one
after another. A table lists the steps that built the panel's kernel, and why each of them is valid.

In the texts, "@k" and "@phi" are symbols that are spelt in the notation that the user has chosen.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from core.errors import InputError
from core.kernels import Bilinear, Formula, Kernel, Mapped, Normalized, Product, Scaled, Sum, parse_kernel
from core.kernels.base import KERNELS_BY_NAME
from core.kernels.feature_maps import FEATURE_MAPS
from explorer.data.typed_numbers import parse_typed_number
from explorer.scene.edits import ShowView
from explorer.scene.protocol.blocks import RowItem, TextField
from explorer.scene.protocol.reactions import react_with_edits
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, main_figure, note, row, table, text
from explorer.ui.controls import button, text_field
from explorer.ui.number_format import format_number
from explorer.ui.options import ChoiceOption, SliderOption, TextOption
from explorer.views import tabs
from explorer.views.context import Context
from explorer.views.kernel.similarity_chart import similarity_chart
from explorer.views.typed_kernel import MAX_TYPED_LENGTH, checked_kernel_edit
from explorer.views.view import View

SECOND_KERNEL = ChoiceOption("build-with")  # k₂. Its choices and its default are set where it is read.
MIXTURE_WEIGHT = SliderOption("build-share", default=0.5, low=0, high=1, step=0.05)  # λ
SCALE_FACTOR = TextOption("build-factor", default="2")
INPUT_MAP = ChoiceOption("build-map", choices={name: name for name in FEATURE_MAPS})
MATRIX_ENTRIES = {  # by their labels
    "A₁₁": TextOption("build-0", default="2"),
    "A₁₂ = A₂₁": TextOption("build-1", default="1"),
    "A₂₂": TextOption("build-2", default="1"),
}


# The five rules


class RuleForm(NamedTuple):
    """The controls for a rule's parameters, and a function that builds the kernel from their values.

    `build_kernel` raises an InputError if a value is invalid. It is called separately, so that the controls
    can still be shown then.
    """

    controls: list[RowItem]
    build_kernel: Callable[[], Kernel]


def _second_kernel_option(k1: Kernel) -> ChoiceOption:
    """Return the option for k₂. It offers the standard kernels, and by default one that differs from k₁."""
    titles = {
        name: kernel_class.title for name, kernel_class in KERNELS_BY_NAME.items() if kernel_class.title
    }
    default = "rbf" if k1.name == "linear" else "linear"
    return SECOND_KERNEL.with_choices(titles).with_default(default)


def _mixture_form(scene: Scene, k1: Kernel) -> RuleForm:
    k2_option = _second_kernel_option(k1)
    k2_class = KERNELS_BY_NAME[k2_option.read(scene)]
    k2_weight = MIXTURE_WEIGHT.read(scene)
    k1_weight = round(1 - k2_weight, 9)  # This keeps rounding errors out of the kernel's text.
    return RuleForm(
        controls=[k2_option.control(scene, "@k₂"), MIXTURE_WEIGHT.control(scene, "λ")],
        build_kernel=lambda: k1_weight * k1 + k2_weight * k2_class(),
    )


def _scale_form(scene: Scene, k1: Kernel) -> RuleForm:
    factor_text = SCALE_FACTOR.read(scene)
    return RuleForm(
        controls=[SCALE_FACTOR.control(scene, "a", look="short")],
        build_kernel=lambda: parse_typed_number(factor_text, "a") * k1,
    )


def _product_form(scene: Scene, k1: Kernel) -> RuleForm:
    k2_option = _second_kernel_option(k1)
    k2_class = KERNELS_BY_NAME[k2_option.read(scene)]
    return RuleForm(controls=[k2_option.control(scene, "@k₂")], build_kernel=lambda: k1 * k2_class())


def _map_form(scene: Scene, k1: Kernel) -> RuleForm:
    map_name = INPUT_MAP.read(scene)
    formula = text(f"$@phi(x) = {FEATURE_MAPS[map_name].latex}$")
    return RuleForm(
        controls=[INPUT_MAP.control(scene, "@phi"), formula],
        build_kernel=lambda: Mapped(k1, map_name),
    )


def _matrix_form(scene: Scene, k1: Kernel) -> RuleForm:
    """Return the form for the kernel xᵀAz. This is the only rule that makes no use of k₁."""

    def build_kernel() -> Kernel:
        entries = [
            parse_typed_number(option.read(scene), "An entry of A") for option in MATRIX_ENTRIES.values()
        ]
        A_11, A_12, A_22 = entries
        return Bilinear(((A_11, A_12), (A_12, A_22)))

    return RuleForm(
        controls=[option.control(scene, label, look="short") for label, option in MATRIX_ENTRIES.items()],
        build_kernel=build_kernel,
    )


class Rule(NamedTuple):
    title: str
    formula: str  # the new kernel, in TeX
    make_form: Callable[[Scene, Kernel], RuleForm]


RULES = {
    "mixture": Rule(
        "Mix", r"(1 - \lambda)\,@k_1(x, z) + \lambda\,@k_2(x, z), \quad 0 \le \lambda \le 1", _mixture_form
    ),
    "scale": Rule("Scale", r"a\,@k_1(x, z), \quad a \ge 0", _scale_form),
    "product": Rule("Multiply", r"@k_1(x, z)\,@k_2(x, z)", _product_form),
    "map": Rule("Map the inputs", r"@k_1(@phi(x), @phi(z))", _map_form),
    "matrix": Rule(
        "Matrix", r"x^\top \mathbf{A} z, \quad \mathbf{A} \text{ symmetric positive definite}", _matrix_form
    ),
}
RULE = ChoiceOption("build-rule", choices={key: rule.title for key, rule in RULES.items()})


# Why a kernel is valid


class ConstructionStep(NamedTuple):
    kernel_text: str
    justification: str


def _construction_steps(kernel: Kernel) -> list[ConstructionStep]:
    """Return the steps that build this kernel, from its innermost parts to the kernel itself."""
    match kernel:
        case Sum(Scaled(left_weight, left), Scaled(right_weight, right)) if math.isclose(
            left_weight + right_weight, 1
        ):
            # A mixture counts as one step, so the scaling of its two parts is not listed.
            parts = [left, right]
            justification = f"a convex mixture of kernels, with λ = {format_number(right_weight)}"
        case _:
            parts = list(kernel.parts.values())
            justification = _justify_outermost_step(kernel)

    steps = []
    for part in parts:
        steps.extend(_construction_steps(part))
    steps.append(ConstructionStep(str(kernel), justification))
    return steps


def _justify_outermost_step(kernel: Kernel) -> str:
    """Return the reason why this is a valid kernel, provided that its parts are."""
    match kernel:
        case Sum():
            return "a sum: the even mixture, scaled by 2"
        case Scaled():
            return "a kernel times a number that is not negative"
        case Product():
            return "a product of kernels"
        case Mapped():
            return "a kernel on mapped inputs"
        case Bilinear():
            return "a symmetric positive definite matrix"
        case Formula():
            return (
                "a formula that these rules prove valid" if kernel.definite else "NOT proven to be a kernel"
            )
        case Normalized():
            return "a product with the kernel of one feature, 1/√k(x, x)"
        case _:
            return "a known kernel" if kernel.definite else "NOT always a kernel: it can be indefinite"


# The pane


def _kernel_text_field(scene: Scene, kernel: Kernel) -> TextField:
    """Return a field that shows the kernel as text, and in which the student can type another."""
    kernel_field = text_field(
        "kernel",
        "This panel's kernel, as text",
        str(kernel),
        lambda kernel_text: react_with_edits(checked_kernel_edit(scene, parse_kernel(kernel_text))),
        "code",
        MAX_TYPED_LENGTH,
        keeps_refused=True,
    )
    return kernel_field.model_copy(update={"button": "Use this kernel"})


def _rule_blocks(scene: Scene, k1: Kernel) -> Blocks:
    """Yield the two charts and the chosen rule's controls, with a button to apply it or the reason not to."""
    rule = RULES[RULE.read(scene)]
    form = rule.make_form(scene, k1)

    apply_edit = None
    new_chart = None
    error_note = None
    try:
        apply_edit = checked_kernel_edit(scene, form.build_kernel())
        new_kernel = parse_kernel(apply_edit.kernel)
        new_chart = similarity_chart(scene, "built", new_kernel, "By this rule: @k(x, z)")
    except InputError as error:
        error_note = note(str(error), "problem")

    yield main_figure(similarity_chart(scene, "present", k1, "Now: @k₁(x, z)"), new_chart, look="low")
    yield row(RULE.control(scene, "Rule", tabs=True))
    yield row(text(f"$@k(x, z) = {rule.formula}$"), *form.controls)
    yield error_note
    if apply_edit is not None:
        apply_button = button("Apply this rule", apply_edit, look="primary")
        yield row(apply_button, note(apply_edit.kernel, "quiet code"))


def render(context: Context) -> Blocks:
    """Yield the chosen rule, and then the panel's kernel as text, as a formula and as a table of steps."""
    scene = context.scene
    kernel = scene.panel.parsed_kernel
    yield from _rule_blocks(scene, kernel)

    yield row(_kernel_text_field(scene, kernel))
    yield text(f"$$@k(x, z) = {kernel.latex()}$$")
    yield row(
        button("Type a formula for @k", ShowView(view="formula")),
        button("Type a map @phi", ShowView(view="map")),
    )
    distinct_steps = dict.fromkeys(_construction_steps(kernel))  # A part that occurs twice is listed once.
    yield table(["step", "why it is a kernel"], distinct_steps, "How the kernel is built")
    if not kernel.definite:
        yield note("The result is surely valid only if all its parts are. Here one part may not be.")


VIEW = View(
    title="Building kernels",
    group="Advanced",
    render=render,
    updates_during_drag=False,
    options=(RULE, SECOND_KERNEL, MIXTURE_WEIGHT, SCALE_FACTOR, INPUT_MAP, *MATRIX_ENTRIES.values()),
    modes=None,
    tabs=tabs.OWN_KERNEL,
)
