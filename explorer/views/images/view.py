"""The "Images" view, which shows that a point with many coordinates can be a picture.

The student draws a digit and sees it classified, and looks at the support vectors, the mistakes and a linear
machine's w as pictures.
"""

from explorer.data.first_settings import bundled_source
from explorer.data.images import ImageShape
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, row
from explorer.ui.options import ChoiceOption
from explorer.views.bundled_example import table_requirement
from explorer.views.context import Context
from explorer.views.feature_fit import fit_on_features, scene_features
from explorer.views.images import galleries
from explorer.views.images.drawing import DRAWING, drawing_blocks
from explorer.views.tuning.evaluation_set import JUDGED_ON
from explorer.views.view import View

TAB = ChoiceOption(
    "images-shown",
    choices={"draw": "Draw", "support": "Support vectors", "mistakes": "Mistakes", "weights": "Weights"},
)


def _image_shape(scene: Scene) -> ImageShape | None:
    features = scene_features(scene)
    return None if features is None else features.image_shape


def render(context: Context) -> Blocks:
    scene = context.scene
    shape = _image_shape(scene)
    assert shape is not None
    yield row(TAB.control(scene, "Show", tabs=True))

    fit = fit_on_features(scene)
    match TAB.read(scene):
        case "draw":
            yield from drawing_blocks(fit, shape)
        case "support":
            yield from galleries.support_vector_blocks(context, fit, shape)
        case "mistakes":
            yield from galleries.mistake_blocks(context, fit, shape)
        case "weights":
            yield from galleries.weight_blocks(context, fit, shape)
    yield fit.error_facts()
    yield fit.small_print("pixels")


VIEW = View(
    title="Images",
    summary="Draw a digit, see the mistakes",
    group="Main views",
    render=render,
    requirement=table_requirement(
        is_met=lambda scene: _image_shape(scene) is not None,
        reason="This view needs a table of square images, a pixel to a column, opened in this browser.",
        button_label="Use the digits",
        example=lambda scene: bundled_source("digits", "classify"),
    ),
    updates_during_drag=False,
    options=(TAB, DRAWING, JUDGED_ON),
    modes=("two", "many"),
)
