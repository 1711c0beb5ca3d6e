"""Mistakes with which a lesson still opens, but not as its author meant."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from explorer.lessons.quantities import PLACEHOLDER
from explorer.lessons.written import WrittenBuild, WrittenStep
from explorer.ui.style import FORMULA
from explorer.views import VIEWS

_ESCAPES = {"\t": "t", "\b": "b", "\f": "f", "\r": "r", "\n": "n"}
# A line break is at home in a formula, so it counts only before the rest of a command that begins with n.
_EATEN = re.compile(r"[\b\f][A-Za-z]*")
_EATEN_IN_FORMULA = re.compile(
    r"[\b\f][A-Za-z]*|[\t\r][A-Za-z]+|\n(?:u|e|eq|eg|ot|otin|abla|mid)(?![A-Za-z])"
)
_BRACED = re.compile(r"\{\{[^{}\\\n]{0,40}\}\}")
_BRACED_IN_FORMULA = re.compile(r"\{\{\s*(?:\d+\.)?[A-Za-z][\w .-]{1,40}\}\}")  # there, {{a}} is plain TeX
_STAGES = ("figure", "plane", "alone", "closed")


def texts_of(written: WrittenBuild) -> list[str]:
    question, texts = written.question, [written.text, written.say or "", written.why, written.value]
    texts += [f"${written.line}$"] * bool(written.line)
    texts += [question.text, question.because] if question else []
    return texts + ([written.title, written.task] if isinstance(written, WrittenStep) else [])


def _in_text(text: str) -> Iterator[str]:
    for index, part in enumerate(FORMULA.split(text.replace("\\$", ""))):
        is_formula = index % 2 == 1
        for eaten in (_EATEN_IN_FORMULA if is_formula else _EATEN).findall(part):
            yield (
                f"TOML has eaten the backslash of \\{_ESCAPES[eaten[0]]}{eaten[1:30]}. "
                "Put the text in single quotes, or double the backslash."
            )
        for braced in (_BRACED_IN_FORMULA if is_formula else _BRACED).findall(part):
            if not PLACEHOLDER.fullmatch(braced):
                yield f"{braced} names no quantity."
        plain = re.sub(r"\\.", "", part)
        if is_formula and plain.count("{") != plain.count("}"):
            yield f"The braces of the formula {' '.join(part.split())[:60]} do not pair up."
        if not is_formula and "$" in part:
            yield "A formula lacks its closing $. For a dollar sign, write \\$."


def _in_options(written: WrittenBuild) -> Iterator[str]:
    known = [
        option
        for name, view in VIEWS.items()
        for option in (*view.options, f"stage-{name}", f"camera-{name}")
    ]
    for name, value in (written.options or {}).items():
        if name not in known:
            nearest = "".join(f" Is it {match}?" for match in get_close_matches(name, known, 1))
            yield f"There is no option named {name[:40]}.{nearest}"
        elif name.startswith("stage-") and value not in _STAGES:
            yield f"The option {name} must be one of {', '.join(_STAGES)}."


def slips(written: WrittenBuild) -> list[str]:
    found = [slip for text in texts_of(written) for slip in _in_text(text)] + list(_in_options(written))
    if (written.why or written.value) and not written.line:
        found.append("A why or a value is shown only beside a line.")
    return list(dict.fromkeys(found))
