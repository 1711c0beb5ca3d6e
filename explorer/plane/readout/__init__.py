"""Writes a panel's read-out: the words and numbers beside its picture.

- `error_rates` measures and names a model's errors.
- `statistic_rows` builds the table of numbers.
- `descriptions` puts the panel's kernel and settings into words.
- `equation` writes a linear SVM's f.
- `remarks` says what is wrong or unusual about a fit, and which fixes to offer.

Code outside this package uses the names below, as in `readout.training_error(scene, model)`.
"""

from explorer.plane.readout.descriptions import (
    describe_model_kind,
    describe_settings,
    kernel_formula,
    screen_reader_summary,
)
from explorer.plane.readout.equation import line_equation, model_equation, signed_sum
from explorer.plane.readout.error_rates import (
    error_name,
    format_error,
    held_out_error,
    is_slow_to_test,
    slack_points_name,
    training_error,
)
from explorer.plane.readout.remarks import (
    POOR_TRAINING_ERROR,
    Remark,
    choose_remark,
    format_b_interval,
    quadratic_kernel_remark,
)
from explorer.plane.readout.statistic_rows import PENDING, statistics_table

__all__ = [
    "PENDING",
    "POOR_TRAINING_ERROR",
    "Remark",
    "choose_remark",
    "describe_model_kind",
    "describe_settings",
    "error_name",
    "format_b_interval",
    "format_error",
    "held_out_error",
    "is_slow_to_test",
    "kernel_formula",
    "line_equation",
    "model_equation",
    "quadratic_kernel_remark",
    "screen_reader_summary",
    "signed_sum",
    "slack_points_name",
    "statistics_table",
    "training_error",
]
