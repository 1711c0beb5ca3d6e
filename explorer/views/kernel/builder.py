"""New kernels from old, by the five rules that keep a kernel valid."""

import math
from collections.abc import Callable, Iterator

from core.errors import InputError
from core.kernels import Bilinear, Kernel, Mapped, Normalized, Product, Scaled, Sum, parse_kernel
from core.kernels.base import NAMED
from core.kernels.derived import MAPS
from core.kernels.text import MAX_LENGTH
from explorer.scene.value import Panel, validated
from explorer.ui.blocks import Block, button, heading, note, row, table, text
from explorer.ui.style import format_number
from explorer.views.context import Context, View
from explorer.views.controls import choice, entry, slider, typed_number

RULES = {
    "mixture": ("Mix", r"(1 - \lambda)\,@k_1(x, z) + \lambda\,@k_2(x, z), \quad 0 \le \lambda \le 1"),
    "scale": ("Scale", r"a\,@k_1(x, z), \quad a \ge 0"),
    "product": ("Multiply", r"@k_1(x, z)\,@k_2(x, z)"),
    "map": ("Map the inputs", r"@k_1(@phi(x), @phi(z))"),
    "matrix": ("Matrix", r"x^\top \mathbf{K} z, \quad \mathbf{K} \text{ symmetric positive definite}"),
}


def steps(kernel: Kernel) -> list[tuple[str, str]]:
    """The kernel's construction from the inside out, each step with the rule that allows it."""
    match kernel:
        case Sum(Scaled(a, left), Scaled(b, right)) if math.isclose(a + b, 1):
            return [
                *steps(left),
                *steps(right),
                (str(kernel), f"a convex mixture of kernels, with λ = {format_number(b)}"),
            ]
        case Sum():
            rule = "a sum: the even mixture, scaled by 2"
        case Scaled():
            rule = "a kernel times a number that is not negative"
        case Product():
            rule = "a product of kernels"
        case Mapped():
            rule = "a kernel on mapped inputs"
        case Bilinear():
            rule = "a symmetric positive definite matrix"
        case Normalized():
            rule = "a product with the kernel of one feature, 1/√k(x, x)"
        case _:
            rule = "a known kernel" if kernel.definite else "NOT always a kernel: it can be indefinite"
    return [*(step for part in kernel.parts.values() for step in steps(part)), (str(kernel), rule)]


def _rule_controls(context: Context, rule: str, current: Kernel) -> tuple[Callable[[], Kernel], list[Block]]:
    """What builds the new kernel, and the controls for it. Building may be refused."""
    if rule in ("mixture", "product"):
        name, other = choice(
            context, "build-with", "@k₂", {name: kind.title for name, kind in NAMED.items() if kind.title}
        )
        if rule == "product":
            return lambda: current * NAMED[name](), [other]
        share, control = slider(context, "build-share", "λ", 0, 1, 0.5, step=0.05)
        return lambda: round(1 - share, 9) * current + share * NAMED[name](), [other, control]
    if rule == "scale":
        factor, control = entry(context, "build-factor", "a", "2", kind="short")
        return lambda: typed_number(factor, "a") * current, [control]
    if rule == "map":
        name, control = choice(context, "build-map", "@phi", {name: name for name in MAPS})
        return lambda: Mapped(current, name), [control, text(f"$@phi(x) = {MAPS[name].latex}$")]
    fields = [
        entry(context, f"build-{n}", label, default, kind="short")
        for n, (label, default) in enumerate([("K₁₁", "2"), ("K₁₂ = K₂₁", "1"), ("K₂₂", "1")])
    ]

    def bilinear() -> Kernel:
        a, b, c = (typed_number(typed, "An entry of K") for typed, _ in fields)
        return Bilinear(((a, b), (b, c)))

    return bilinear, [control for _, control in fields]


def _usable(context: Context, text_form: str) -> str:
    """The kernel's text, once it is known to work on points in the plane."""
    panel: Panel = validated(Panel, {"kernel": text_form})
    panel.k(context.scene.points.X[:1])
    return str(parse_kernel(text_form))


def render(context: Context) -> Iterator[Block]:
    current, problem = context.scene.panel.k, ""
    # The field is named for its panel: a click on another panel selects that before the typed text counts.
    label, name = "This panel's kernel, as text", f"kernel-{context.scene.active}"
    yield row(entry(context, name, label, value=str(current), kind="code", most=MAX_LENGTH + 1)[1])
    for index in range(len(context.scene.panels)):
        if (typed := context.changed.get(f"kernel-{index}")) is not None:
            try:
                context.edit = {"panel": {"kernel": _usable(context, str(typed))}, "at": index}
            except InputError as refusal:
                problem = str(refusal)
    yield note(problem, "problem")
    yield text(f"$$@k(x, z) = {current.latex()}$$")
    yield table(["step", "why it is a kernel"], dict.fromkeys(steps(current)), "How the kernel is built")
    yield note(
        ""
        if current.definite
        else "The rules only hand on validity. One part can be indefinite, so the whole can be too."
    )
    yield heading("Build on it, as @k₁")
    rule, control = choice(
        context, "build-rule", "Rule", {key: title for key, (title, _) in RULES.items()}, radio=True
    )
    yield row(control)
    yield text(f"$$@k(x, z) = {RULES[rule][1]}$$")
    build, controls = _rule_controls(context, rule, current)
    yield row(*controls)
    built = _usable(context, str(build()))
    yield row(button("Use this kernel", {"panel": {"kernel": built}}, "primary"), note(built, "quiet code"))


VIEW = View("Kernel builder", "Kernel", render, live=False)
