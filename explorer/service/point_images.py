"""Gives the page the picture that it shows beside the pointer, for a point that stands for an image."""

from explorer.data.feature_rows import find_feature_rows
from explorer.scene.protocol.messages import PointImageReply, PointImageRequest
from explorer.ui.controls import svg_data_url
from explorer.views.images.pictures import ink_svg


def point_image(request: PointImageRequest) -> PointImageReply:
    features = find_feature_rows(request.table, request.split)
    shape = None if features is None else features.image_shape
    if features is None or shape is None:
        return PointImageReply(has_images=False)
    if not (shape.is_evident or request.is_wanted):
        return PointImageReply(has_images=False)
    values = features.row_of_point(request.point)
    if values is None:
        return PointImageReply(has_images=True)
    return PointImageReply(has_images=True, image=svg_data_url(ink_svg(shape.ink(values))))
