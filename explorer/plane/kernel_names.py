"""Names a panel's kernel in its menu, and the kernel's numbers on their sliders."""

from collections import Counter

from core.kernels import Kernel, Poly, Product, Scaled, Sum
from core.kernels.base import KERNELS_BY_NAME
from explorer.scene.protocol.startup import KernelEntry

FULL_QUADRATIC = KernelEntry(name="full-quadratic", title="Full quadratic (1 + ⟨x, z⟩)²", text=str(Poly(2)))
"""The menu's entry for the one polynomial kernel that textbooks also call quadratic."""

_TITLES_OF_OPERATORS: dict[type[Kernel], str] = {Sum: "Sum", Product: "Product", Scaled: "Multiple"}


def kernel_menu_entries() -> list[KernelEntry]:
    """Return an entry for each kernel that has a title. Its text is the kernel with default parameters."""
    entries = []
    for name, kernel_class in KERNELS_BY_NAME.items():
        if name == "quadratic":
            entries += [KernelEntry(name=name, title="Quadratic ⟨x, z⟩²", text=name), FULL_QUADRATIC]
        elif kernel_class.title:
            entries.append(KernelEntry(name=name, title=kernel_class.title, text=str(kernel_class())))
    return entries


def menu_entry_name(kernel_text: str, kernel: Kernel) -> str:
    """Return the name of the menu's entry for a panel's kernel, or "" if it was built or typed."""
    if kernel_text == FULL_QUADRATIC.text:
        return FULL_QUADRATIC.name
    return kernel.name if kernel.title else ""


def parameter_labels(kernel: Kernel) -> dict[str, str]:
    """Return a label for each of the kernel's numbers, by its path.

    In a kernel with parts, the label says which part the number belongs to, as "RBF 2 γ" does.
    """
    part_titles = _part_titles(kernel)
    labels = {}
    for prefix, part in kernel.walk():
        owner = f"{prefix}kernel__" if isinstance(part, Scaled) else prefix  # A weight belongs to its kernel.
        for name, parameter in part.parameters.items():
            labels[prefix + name] = (
                f"{part_titles[owner]} {parameter.symbol}" if kernel.parts else parameter.symbol
            )
    return labels


def _part_titles(kernel: Kernel) -> dict[str, str]:
    """Return each part's title by its path's prefix. Parts of one kind are numbered from the left."""
    kinds = {
        prefix: part.title or part.name.capitalize() or _TITLES_OF_OPERATORS[type(part)]
        for prefix, part in kernel.walk()
    }
    totals = Counter(kinds.values())
    seen: Counter[str] = Counter()
    titles = {}
    for prefix, kind in kinds.items():
        seen[kind] += 1
        titles[prefix] = f"{kind} {seen[kind]}" if totals[kind] > 1 else kind
    return titles
