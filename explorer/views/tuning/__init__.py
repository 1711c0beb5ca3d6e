"""Views for choosing C and the kernel's parameters."""
