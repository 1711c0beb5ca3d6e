"""The list of all views.

A view fills the side pane with figures, text and controls on one topic, such as the Gram matrix. It may also
draw on the plane, which is the plot of the points. `view.py` defines what a view consists of.
"""

from explorer.views.registry import ViewRegistry

VIEWS = ViewRegistry(
    __name__,
    {
        "lift": "feature_space.lift",
        "map": "feature_space.own_map",
        "surface": "feature_space.surface",
        "features": "feature_space.polynomial_features",
        "spectral": "feature_space.spectral",
        "taylor": "feature_space.taylor",
        "solution": "solution.view",
        "duality": "optimisation.duality",
        "multipliers": "optimisation.dual_by_hand",
        "account": "optimisation.kkt",
        "challenge": "optimisation.margin_by_hand",
        "replay": "optimisation.replay",
        "sweep": "tuning.sweep",
        "grid": "tuning.grid_search",
        "tuning": "tuning.value_table",
        "truth": "tuning.true_error",
        "probabilities": "tuning.probabilities",
        "baselines": "baselines.comparison",
        "samples": "baselines.many_samples",
        "probe": "kernel.probe",
        "gram": "kernel.gram",
        "builder": "kernel.builder",
        "formula": "kernel.formula",
        "memory": "kernel.memory",
        "strings": "strings.classifier",
        "slice": "tuning.all_columns_view",
        "images": "images.view",
        "words": "words.view",
        "data": "dialogs.data",
        "points": "dialogs.points",
        "help": "dialogs.shortcuts",
    },
)
"""Each view under the name that scenes, links and lessons store for it, in the order of the Explore menu.

The table names the module that defines the view as `VIEW`.
"""
