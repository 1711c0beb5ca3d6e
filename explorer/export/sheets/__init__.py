"""The sheets of the Share menu."""

from explorer.export.sheets import exercise, figure

SHEETS = {"figure": figure.VIEW, "exercise": exercise.VIEW}
