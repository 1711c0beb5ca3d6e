"""The solver of the SVM dual problem

    maximise  Σ pᵢαᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼKᵢⱼ   subject to  0 ≤ αᵢ ≤ Cᵢ,  with Σ αᵢyᵢ kept as it starts,

over all variables, or over each of two groups.

Start reading at `textbook`: SMO in plain NumPy, for the usual case of pᵢ = 1 and a start at 0. The other
modules are the fast path. `smo` takes the same steps in compiled code, `newton` is the exact step on the free
multipliers, and `run` alternates the two.

Those steps need only K's diagonal and its rows, which `cache` computes from a kernel's program. Where the
kernel has few explicit features, three modules read the features too: `gradient` to keep w, `rescaled` to
cope with far-apart scales, and `hard_margin` to tell whether the classes can be separated.
Where the RBF kernel is narrow, `narrow` does most of the work first.
"""
