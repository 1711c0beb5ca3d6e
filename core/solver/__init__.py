"""The solver of the SVM dual problem

    maximise  Σ αᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼKᵢⱼ   subject to  Σ αᵢyᵢ = 0  and  0 ≤ αᵢ ≤ Cᵢ.

It sees only rows of K, a linear term and a bound per point. Start reading at `smo`; `newton` is the exact
step on the free multipliers, and `run` alternates the two.
"""
