"""What can be learnt from a kernel or a model beyond its predictions."""
