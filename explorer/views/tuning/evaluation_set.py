"""Declares the option that says whether a view judges the model on the test points or the training points.

The views "Bayes boundary and ROC" and "Probabilities" share it.
"""

from explorer.ui.options import ChoiceOption

JUDGED_ON = ChoiceOption("judged-on")  # The choices depend on the scene.


def judged_on_option(has_test_points: bool, training_title: str) -> ChoiceOption:
    """Return the option with its choices: "test" if there are test points, and "training".

    The first of them is the default. `training_title` is the label of the choice "training".
    """
    choices = {}
    if has_test_points:
        choices["test"] = "Test points"
    choices["training"] = training_title
    return JUDGED_ON.with_choices(choices)
