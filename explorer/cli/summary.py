"""Formats the report of `svm-explorer fit` as text for people. This is what is printed without --json."""

from typing import Any, NamedTuple

from explorer.cli.report_format import Report
from explorer.data.reading.wording import count_phrase, join_quoted, printable, quoted


class _ErrorMeasure(NamedTuple):
    name: str
    format_spec: str


_ERROR_MEASURE_BY_TASK = {
    "classify": _ErrorMeasure("error", ".1%"),
    "regress": _ErrorMeasure("RMSE", ".4g"),
    "novelty": _ErrorMeasure("outliers", ".1%"),
}
_MIN_HEADING_WIDTH = 16
_MAX_CLASSES_NAMED = 10


def format_summary(report: Report) -> str:
    """Return a table of facts about the fit, followed by any remark on it and by any predictions."""
    facts = _facts_about_problem(report)
    has_solution = report["support"] is not None
    if has_solution:
        facts |= _facts_about_solution(report)
    heading_width = max(_MIN_HEADING_WIDTH, *(len(heading) for heading in facts))
    lines = [f"{heading:<{heading_width}} {text}" for heading, text in facts.items()]

    if report["remark"]:
        lines += ["", printable(report["remark"])]
    if "grid" in report:
        lines += ["", *_grid_table(report)]
    if report.get("predicted_decision"):
        lines += ["", *_prediction_table(report)]
    return "\n".join(lines)


def _facts_about_problem(report: Report) -> dict[str, str]:
    """Return the status, the settings and a description of the data, each as a text under its heading."""
    values: dict[str, Any] = dict(report)  # A TypedDict cannot be indexed by a variable.
    settings = [f"{name} = {float(values[name]):g}" for name in ("C", "nu", "epsilon") if name in values]
    facts = {
        "status": report["status"],
        "kernel": ", ".join([report["kernel"], *settings]),
        "data": f"{count_phrase(len(report['rows']), 'row')} of {join_quoted(report['columns'])}",
    }
    class_names = report.get("classes", [])
    if "machines" in report:  # There are more than two classes.
        machine_count = count_phrase(len(report["machines"]), "machine")
        scheme = "one-vs-one" if report["multiclass"] == "ovo" else "one-vs-rest"
        facts["classes"] = f"{join_quoted(class_names, _MAX_CLASSES_NAMED)}; {machine_count}, {scheme}"
    elif class_names:
        facts["classes"] = f"{quoted(class_names[0])} is -1, {quoted(class_names[1])} is +1"
    elif "label" in report:  # It is a regression.
        facts["predicts"] = quoted(report["label"])
    return facts


def _facts_about_solution(report: Report) -> dict[str, str]:
    """Return the numbers of the solution and its errors, each as a text under its heading."""
    values: dict[str, Any] = dict(report)
    facts = {"support vectors": f"{len(values['support']):,}"}
    for key in ("b", "margin", "primal", "dual"):
        if key in values:
            facts[key] = _format_number(values[key])
    facts["relative gap"] = _format_number(report["gap"], ".2g")

    measure = _ERROR_MEASURE_BY_TASK[report.get("task", "classify")]
    facts[f"training {measure.name}"] = _format_number(report["training_error"], measure.format_spec)
    if "cv_error" in report:
        cv_error = _format_number(report["cv_error"], measure.format_spec)
        facts[f"held-out {measure.name}"] = f"{cv_error}, cross-validated"
    if "test_error" in report:
        test_error = _format_number(report["test_error"], measure.format_spec)
        facts[f"test {measure.name}"] = f"{test_error} of {count_phrase(len(report['test_rows']), 'row')}"
    return facts


def _grid_table(report: Report) -> list[str]:
    """Return a header, a line for each combination of --grid, and the reasons for any missing numbers."""
    entries = report["grid"]
    keys = list(entries[0])
    paths = keys[: keys.index("status")]
    measure = _ERROR_MEASURE_BY_TASK[report.get("task", "classify")]
    measured_on = [name for name in ("training", "cv", "test") if f"{name}_error" in keys]

    error_headers = [f"{name.replace('cv', 'CV')} {measure.name}" for name in measured_on]
    rows = [[*paths, *error_headers, "support vectors"]]
    for entry in entries:
        values = [entry[path] if isinstance(entry[path], str) else f"{entry[path]:g}" for path in paths]
        errors = [_grid_error_text(entry, name, measure) for name in measured_on]
        count = entry["support_vectors"]
        support = entry["status"] if count is None else f"{count:,} ({count / len(report['rows']):.1%})"
        rows.append([*values, *errors, support])

    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)) for row in rows]
    remarks = dict.fromkeys(printable(entry["remark"]) for entry in entries if entry["remark"])
    return [*lines, *remarks]


def _grid_error_text(entry: dict[str, Any], measured_on: str, measure: _ErrorMeasure) -> str:
    error = _format_number(entry[f"{measured_on}_error"], measure.format_spec)
    mistakes = entry.get(f"{measured_on}_mistakes")
    return error if mistakes is None else f"{mistakes:,} ({error})"


def _prediction_table(report: Report) -> list[str]:
    """Return a header, and a line for each row of the file of --predict.

    A line has the row's f. If the report has them, it also has the predicted class and its probability.
    """
    decisions = report["predicted_decision"] or []
    predicted_classes = report.get("predicted_class")
    probabilities = report.get("predicted_probability")

    header = f"{'row':>6} {'f':>12}"
    if probabilities:
        header += "  probability"
    if predicted_classes:
        header += "  class"

    lines = [header]
    for row, decision in enumerate(decisions):
        class_name = predicted_classes[row] if predicted_classes else None
        line = f"{row + 1:>6} {_format_number(_winning_f(decision)):>12}"
        if probabilities:
            probability = None
            if class_name is not None:
                probability = probabilities[row][report["classes"].index(class_name)]
            line += f"  {_format_number(probability, '.3f'):>11}"
        if predicted_classes:
            line += f"  {printable(class_name or '')}"
        lines.append(line)
    return lines


def _winning_f(decision: Any) -> float | None:
    """Return a row's f. With more than two classes there is one for each, and the largest is returned."""
    if not isinstance(decision, list):
        return decision
    if None in decision:
        return None
    return max(decision)


def _format_number(value: float | None, format_spec: str = ".6g") -> str:
    return "undefined" if value is None else format(value, format_spec)
