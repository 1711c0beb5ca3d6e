"""Says how the built-in lessons form a course: its core, what each builds on, and how long it takes."""

from typing import Any

from explorer.lessons.library_files import built_in_step_table

FIRST_LESSON = "start"
CORE = ("hyperplane", "margin", "slack", "lagrange", "kernel-trick", "rbf")

BUILDS_ON = {
    "margin": "hyperplane",
    "slack": "margin",
    "lagrange": "slack",
    "kernel-trick": "lagrange",
    "rbf": "kernel-trick",
    "real-data": "rbf",
    "digits-and-messages": "slack",
    "many-classes": "slack",
    "unbalanced": "rbf",
    "why-margin": "slack",
    "duality": "lagrange",
    "dual-geometry": "duality",
    "smo": "duality",
    "features": "rbf",
    "feature-maps": "kernel-trick",
    "mixture": "features",
    "valid-kernels": "features",
    "strings": "kernel-trick",
    "memory": "rbf",
    "nu": "duality",
    "regression": "nu",
    "homework-margins": "lagrange",
    "homework-kernels": "rbf",
}
"""For each lesson, the last one that it needs. That one's own needs are implied."""

_WORDS_PER_MINUTE = 160
_MINUTES_PER_FORMULA = 0.4
_MINUTES_PER_QUESTION = 0.4
_MINUTES_PER_BUILD = 0.1  # to look at its figure


def estimated_minutes(lesson: dict[str, Any]) -> int:
    """Return about how long a reader needs for the lesson with this TOML table."""
    minutes = 0.0
    for step in lesson["step"]:
        if "use" in step:
            step = built_in_step_table(step["use"])
        minutes += sum(map(_minutes_for_build, [step, *step.get("build", [])]))
    return round(minutes)


def _minutes_for_build(build: dict[str, Any]) -> float:
    question = build.get("question", {})
    texts = [
        build.get("text") or build.get("say"),
        build.get("why"),
        question.get("text"),
        question.get("because"),
    ]
    minutes = _MINUTES_PER_BUILD + sum(len(text.split()) for text in texts if text) / _WORDS_PER_MINUTE
    if "line" in build:
        minutes += _MINUTES_PER_FORMULA
    if question:
        minutes += _MINUTES_PER_QUESTION
    return minutes
