"""The `svm-explorer` command."""

from explorer.cli.command import main

__all__ = ["main"]
