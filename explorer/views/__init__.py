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
        "probe": "kernel.probe",
        "challenge": "optimisation.margin_by_hand",
        "solution": "solution.view",
        "sweep": "tuning.sweep",
        "grid": "tuning.grid_search",
        "tuning": "tuning.value_table",
        "truth": "tuning.true_error",
        "images": "images.view",
        "words": "words.view",
        "duality": "optimisation.duality",
        "multipliers": "optimisation.dual_by_hand",
        "account": "optimisation.kkt",
        "replay": "optimisation.replay",
        "descent": "optimisation.descent",
        "baselines": "baselines.comparison",
        "samples": "baselines.many_samples",
        "probabilities": "tuning.probabilities",
        "slice": "tuning.all_columns_view",
        "gram": "kernel.gram",
        "features": "feature_space.polynomial_features",
        "taylor": "feature_space.taylor",
        "spectral": "feature_space.spectral",
        "formula": "kernel.formula",
        "builder": "kernel.builder",
        "memory": "kernel.memory",
        "strings": "strings.classifier",
        "data": "dialogs.data",
        "points": "dialogs.points",
        "help": "dialogs.shortcuts",
    },
)
"""Each view under the name that scenes, links and lessons store for it, in the order of the Explore menu.

The table names the module that defines the view as `VIEW`.
"""
