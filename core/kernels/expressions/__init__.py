"""The expressions that a user types for a feature map or a kernel, such as `x2^2 - 2*x1`.

An expression is parsed into a tree, and is never run as Python.

| Module | What it does with an expression |
|---|---|
| `nodes` | defines the tree |
| `tokens`, `parser` | read it from text |
| `mistakes` | says what is wrong with a text |
| `text`, `latex`, `numpy_source` | write it |
| `evaluation` | computes it at single points |
| `instructions` | has an engine compute it for pairs of points |
| `definiteness` | tries to prove that it is a valid kernel |
"""
