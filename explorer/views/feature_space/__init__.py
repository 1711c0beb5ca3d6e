"""Views of the space into which a kernel maps the points."""
