"""The views that show one idea, and so share one entry of the Explore menu as its tabs.

Each table has the tabs' titles, by the names of their views. Links and lessons use those names.
"""

DUALITY = {"duality": "The solution", "multipliers": "By hand"}
SOLVERS = {"replay": "SMO", "descent": "Gradient descent"}
BASELINES = {"baselines": "These points", "samples": "Many samples"}
KERNEL_FEATURES = {"features": "Polynomial", "taylor": "RBF", "spectral": "Any kernel"}
OWN_KERNEL = {"formula": "Type a formula", "builder": "Building kernels"}
