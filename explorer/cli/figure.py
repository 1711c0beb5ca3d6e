"""The subcommand `svm-explorer figure`, which draws a saved scene as an SVG, PDF or PNG file for print.

A scene is all that the page shows: the points, and one or more panels. A panel is a plot of one SVM, and its
layers are the things that it draws, such as the margins. A scene may also have a view open beside the panels.
"""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from core.engines.choice import choose_engine
from core.errors import InputError
from explorer.cli import exit_status
from explorer.cli.flags import Parser
from explorer.cli.output_files import write_output
from explorer.data.reading.files import errors_named_after_file, read_bytes
from explorer.data.reading.wording import join_limited, quoted
from explorer.export.paper.settings import FORMATS, FigureSettings, check_setting_range
from explorer.export.view_notices import figure_left_out_view_notice
from explorer.scene.files_and_links import looks_like_scene, scene_from_file
from explorer.scene.panel import LAYERS
from explorer.scene.scene import Scene


def run(argv: list[str]) -> int:
    """Run the command on the arguments after `figure`, and return its exit status."""
    flags = _build_parser().parse_args(argv)
    output = Path(flags.output)
    file_format = output.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise InputError(f"The figure's name must end in .svg, .pdf or .png; it is {quoted(output.name)}.")
    scene = _read_scene(flags.scene)
    if flags.layers is not None:
        scene = _with_only_layers(scene, _parse_layers(flags.layers))
    settings = _figure_settings(scene, flags, file_format)

    from explorer.export.paper.render import render_figure  # late, because Matplotlib takes a moment to load

    choose_engine(rows=len(scene.points))  # Any wait for the compiler comes before the fits' time limit.
    content, drawing_warnings = render_figure(scene, settings)
    write_output(output, content)

    for warning in [figure_left_out_view_notice(scene, settings), *drawing_warnings]:
        if warning:
            print(warning, file=sys.stderr)
    return exit_status.SUCCESS


def _build_parser() -> Parser:
    parser = Parser(
        prog="svm-explorer figure",
        description="Draw a scene for print. What no flag says is as the scene's figure dialog was left.",
    )
    add = parser.add_argument
    add("scene", metavar="SCENE", help="a saved scene (.json)")
    add("-o", "--output", required=True, metavar="FILE", help="ending in .svg, .pdf or .png")
    add("--layers", nargs="+", metavar="NAME", help=f"draw only these, of: {', '.join(LAYERS)}")
    add("--size", metavar="WxH", help="such as 12x9cm or 6x4in; bare numbers are pixels")
    add("--dpi", type=float, help="of a PNG; default: 300")
    add("--greyscale", "--grayscale", action="store_true")
    return parser


def _read_scene(path: str) -> Scene:
    content = read_bytes(path)
    with errors_named_after_file(Path(path).name):  # This puts the file's name into any error message.
        if not looks_like_scene(content):
            raise InputError("This is no scene. Open it in the app, and choose Share › Save as a file.")
        return scene_from_file(content)


def _parse_layers(arguments: list[str]) -> list[str]:
    """Return the distinct layers that the arguments of --layers name. Commas separate names too."""
    layers: list[str] = []
    for name in ",".join(arguments).lower().split(","):
        if not name or name in layers:
            continue
        if name not in LAYERS:
            raise InputError(f"There is no layer {quoted(name)}; the layers are {join_limited(LAYERS, 20)}.")
        layers.append(name)
    return layers


def _with_only_layers(scene: Scene, layers: list[str]) -> Scene:
    """Return the scene with exactly these layers in every panel, and with nothing else that draws on them."""
    panels = []
    for panel in scene.panels:
        point_labels: str = panel.labels
        if "support" not in layers:  # Labels that show α would give the support vectors away.
            point_labels = point_labels.replace("alpha", "number")
        panels.append(dict(panel) | {"layers": layers, "labels": point_labels})
    # An open view would add marks of its own, so it is closed. The lift, a 3D picture, is itself a figure.
    view = scene.view if scene.view == "lift" else None
    return scene.with_changes(panels=panels, view=view)


def _figure_settings(scene: Scene, flags: Namespace, file_format: str) -> FigureSettings:
    """Return the figure settings that were saved with the scene, overridden by the flags."""
    settings = FigureSettings.from_scene(scene)
    dpi = settings.dpi if flags.dpi is None else check_setting_range("dpi", flags.dpi)
    settings = replace(settings, format=file_format, dpi=dpi, grey=settings.grey or flags.greyscale)
    if flags.size is not None:
        settings = settings.with_size(flags.size, keeps_dpi=flags.dpi is not None)
    return settings
