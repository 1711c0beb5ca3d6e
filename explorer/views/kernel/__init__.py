"""Views of the kernel itself."""
