"""The tabs of the view "Images" that show rows of small pictures: support vectors, mistakes and weights."""

import numpy as np

from core.arrays import Floats, Ints
from core.kernels import Linear
from core.models.vote import REST, Pair, Vote
from explorer.data.images import ImageShape
from explorer.plane.panel_controls import set_kernel
from explorer.scene.class_pair import pair_title
from explorer.scene.protocol.blocks import Picture
from explorer.ui import charts
from explorer.ui.blocks import Blocks, note, row
from explorer.ui.controls import button, svg_data_url
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.ui.style import TINTS
from explorer.views.context import Context
from explorer.views.feature_fit import FeatureFit
from explorer.views.images.pictures import ink_svg, signed_svg
from explorer.views.paging import paginate
from explorer.views.tuning.evaluation_set import judged_on_option

_PAGE_SIZE = 24
_MAX_NAME_LENGTH = 12


def support_vector_blocks(context: Context, fit: FeatureFit, shape: ImageShape) -> Blocks:
    """Yield the support vectors, from the largest α down."""
    scene = fit.scene
    model = fit.model
    ordered = model.support[np.argsort(-model.alpha[model.support], kind="stable")]
    page = paginate(context, ordered, _PAGE_SIZE, follows_selection=False)
    pictures = []
    for index in page.rows:
        point_row = fit.training_rows.indices[index]
        name = _class_name(fit, scene.points.target[point_row])
        caption = f"{name}\nα = {format_number(model.alpha[index], 2)}"
        pictures.append(_picture(shape, fit.training_rows.values[index], caption, scene.points.id[point_row]))
    yield row(*pictures, look="gallery", is_figure=True)
    yield page.pager
    yield note("The SVM depends on these images alone. Those with the largest α are the hardest.", "quiet")


def mistake_blocks(context: Context, fit: FeatureFit, shape: ImageShape) -> Blocks:
    """Yield the images that the SVM gets wrong, among the test points or the training points."""
    scene = fit.scene
    held_out = fit.held_out_predictions()
    judged_on = judged_on_option(has_test_points=held_out is not None, training_title="Training points")
    if held_out is not None:
        yield row(judged_on.control(scene, "Judged on", tabs=True))
    if held_out is not None and judged_on.read(scene) == "test":
        predictions, ids = held_out, None  # Test points cannot be pointed at on the plane.
    else:
        predictions, ids = fit.training_predictions(), scene.points.ids[fit.training_rows.indices]

    wrong_rows: Ints = np.flatnonzero(predictions.is_wrong)
    if len(wrong_rows) == 0:
        advice = " To see some, set test points aside under Data." if held_out is None else ""
        yield note(f"The SVM makes no mistake on these images.{advice}")
        return
    page = paginate(context, wrong_rows, _PAGE_SIZE, follows_selection=False)
    pictures = []
    for index in page.rows:
        true_name = _class_name(fit, predictions.true_classes[index])
        caption = f"{true_name} → {_class_name(fit, predictions.predicted_classes[index])}"
        point_id = None if ids is None else int(ids[index])
        pictures.append(_picture(shape, predictions.rows.values[index], caption, point_id))
    yield row(*pictures, look="gallery", is_figure=True)
    yield page.pager
    yield note("Under each image: its true class → what the SVM says.", "quiet")


def weight_blocks(context: Context, fit: FeatureFit, shape: ImageShape) -> Blocks:
    """Yield each machine's w as a picture. Only the linear kernel has a weight for each pixel."""
    scene = fit.scene
    if not isinstance(scene.panel.parsed_kernel, Linear):
        yield note("Only the linear kernel has one weight for each pixel.")
        yield row(button("Use the linear kernel", set_kernel(scene.active, "linear"), look="primary"))
        return

    model = fit.model
    pairs = model.pairs if isinstance(model, Vote) else [Pair(0, 1)]
    pictures = []
    for machine, pair in zip(model.machines, pairs, strict=True):
        tints = charts.decision_tints(scene)
        if isinstance(model, Vote):
            tints = ("muted" if pair.negative == REST else TINTS[pair.negative], TINTS[pair.positive])
        svg = signed_svg(machine.w.reshape(shape.side, shape.side), *tints)
        pictures.append(Picture(image=svg_data_url(svg), caption=pair_title(scene, pair)))
    yield row(*pictures, look="gallery" if len(pictures) > 1 else "drawing", is_figure=True)
    explanation = "Each picture is a machine's @w. Ink on a pixel counts for the class whose colour it has."
    yield note(in_notation(explanation), "quiet")


def _class_name(fit: FeatureFit, class_index: float) -> str:
    return fit.scene.classes[int(class_index)][:_MAX_NAME_LENGTH]


def _picture(shape: ImageShape, values: Floats, caption: str, point_id: int | None) -> Picture:
    return Picture(image=svg_data_url(ink_svg(shape.ink(values))), caption=caption, point=point_id)
