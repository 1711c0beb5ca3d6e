"""The strings page's left column: the labelled strings, where they come from, and the kernel's settings."""

import csv
import io
from collections.abc import Callable, Iterator
from typing import Any

from core.analysis.strings import planted_motif
from core.errors import InputError
from explorer.data.reading import select_strings
from explorer.scene.value import MAX_Q, Strings, validated
from explorer.ui.blocks import Block, button, note, row
from explorer.views.context import Context
from explorer.views.controls import choice, slider, switch, text_area

COSTS = {"0.1": "0.1", "1": "1", "10": "10", "100": "100", "1000": "1,000", "10000": "10,000", "inf": "∞"}


def _words() -> Strings:
    texts = ("algorithm", "logarithm", "learning", "morning", "mourning", "demo", "memo", "nemo")
    return Strings(texts=texts, labels=(-1, -1, 1, 1, 1, -1, -1, -1), classes=("other", "ing-word"))


def _dna() -> Strings:
    texts, labels = planted_motif()
    return Strings(
        texts=tuple(texts),
        labels=tuple(1 if label > 0 else -1 for label in labels),
        classes=("random", "motif"),
        q=4,
        decay=0.4,
        normalised=True,
        C=10,
    )


PRESETS: dict[str, tuple[str, Callable[[], Strings]]] = {
    "cat": ("cat, bar…", Strings),
    "words": ("Eight words", _words),
    "dna": ("DNA", _dna),
}


def as_lines(strings: Strings) -> str:
    def cell(text: str) -> str:
        is_plain = text == text.strip() and not set(text) & set(',"\t\r\n')
        return text if is_plain else '"' + text.replace('"', '""') + '"'

    pairs = zip(strings.texts, strings.labels, strict=True)
    return "".join(f"{cell(text)},{cell(strings.classes[label > 0])}\n" for text, label in pairs)


def from_lines(typed: str, known: tuple[str, str]) -> dict[str, Any]:
    """Lines of "string, class". Every line counts: unlike a file, typed text has no title or header."""
    tabbed = all("\t" in line and '"' not in line for line in typed.splitlines() if line.strip())
    reader = csv.reader(
        io.StringIO(typed, newline=""), delimiter="\t" if tabbed else ",", skipinitialspace=True
    )
    texts, names = [], []
    try:
        for cells in reader:
            if not "".join(cells).strip():
                continue
            if len(cells) < 2 or not cells[-1].strip():
                raise InputError(
                    f"Line {reader.line_num} has no class. Write the string, a comma and its class."
                )
            text = ",".join(cells[:-1])
            texts.append(text if f'"{text}"' in typed.replace('""', '"') else text.strip())
            names.append(cells[-1].strip())
            if len(set(names)) > 2:
                raise InputError(
                    f"Line {reader.line_num} brings a third class, “{names[-1][:40]}”. "
                    "An SVM tells two apart."
                )
    except csv.Error:
        raise InputError(
            f"Line {reader.line_num} is too long; the limit is 20,000 characters in all."
        ) from None
    found = sorted(set(names))
    classes = (
        list(known)
        if set(found) <= set(known)
        else [*found, next(n for n in (*known, "other") if n not in found)][:2]
    )
    return {"texts": texts, "labels": [1 if name == classes[1] else -1 for name in names], "classes": classes}


def _from_file(context: Context) -> tuple[dict[str, Any], str]:
    table = context.files["strings"].table()
    data = select_strings(table)
    assert data.y is not None
    fields = {"texts": data.X.tolist(), "labels": data.y.astype(int).tolist(), "classes": data.class_names}
    return fields, " ".join([*table.notices, *data.notices])


def editor(context: Context) -> Iterator[Block]:
    """Changes go to the page as an edit, and come back in the next request's scene."""
    strings, changed = context.scene.strings, context.changed
    memo = context.memo if isinstance(context.memo, dict) else {}
    # What the user typed stays as typed, for as long as it is what the scene's strings came from.
    typed, message, kind = (
        memo["typed"] if memo.get("of") == as_lines(strings) else (as_lines(strings), "", "")
    )
    q, q_control = slider(context, "q", "Length q", 1, MAX_Q, 2, value=strings.q)
    decay, decay_control = slider(
        context, "decay", "Decay λ", min(0.05, strings.decay), 1, 0.4, step=0.05, value=strings.decay
    )
    normalised, normalised_control = switch(context, "normalised", "Normalise", value=strings.normalised)
    current = f"{float(strings.C):g}"
    C, C_control = choice(context, "strings-C", "C", {current: current} | COSTS, value=current)
    fields = strings.model_dump() | {
        "q": q,
        "decay": decay,
        "normalised": normalised,
        "C": strings.C if current == C else float(C),
    }
    try:
        if "lines" in changed:
            typed, message, kind = str(changed["lines"] or ""), "", ""
            fields |= from_lines(typed, strings.classes)
        elif "file" in changed:
            loaded, message = _from_file(context)
            fields, kind = fields | loaded, ""
        edited: Strings = validated(Strings, fields)
        typed = as_lines(edited) if "file" in changed else typed
    except InputError as refusal:
        edited, message, kind = strings, str(refusal), "problem"
    if edited != strings:
        context.edit = {"strings": edited.model_dump(mode="json")}
    context.memo = {"of": as_lines(edited), "typed": [typed, message, kind]}

    presets = (button(title, {"strings": make().model_dump(mode="json")}) for title, make in PRESETS.values())
    yield row(*presets, button("Load…", action="open-file", value="strings"))
    yield row(text_area("lines", "One string per line, then a comma and its class", typed))
    yield note(message, kind)
    yield row(q_control, decay_control)
    yield row(C_control, normalised_control)
