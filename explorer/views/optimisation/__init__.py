"""Views of the primal, the dual and their solution."""
