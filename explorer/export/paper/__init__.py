"""Figures for print. Only `settings` is imported before one is wanted, since Matplotlib takes a second."""
