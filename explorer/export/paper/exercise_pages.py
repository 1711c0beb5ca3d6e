"""Typesets an exercise as two A4 pages in PDF: one with the question, and one with the worked solution.

An exercise is a small problem that a student can solve by hand. Positions on a page are
Matplotlib's figure coordinates: shares of the page's width and height, from its lower left corner.
"""

import re
import textwrap

from matplotlib.figure import Figure

from core.analysis.exercise import Exercise
from explorer.export.exercise import Step, question_steps, solution_steps, solved_scene
from explorer.export.paper.legend import add_legend
from explorer.export.paper.pen import Pen
from explorer.export.paper.plane import draw_plane
from explorer.export.paper.saving import figure_bytes, zip_files
from explorer.export.paper.settings import FigureSettings
from explorer.export.paper.style import print_style
from explorer.export.question_scene import question_scene
from explorer.scene.scene import Scene

PAGE_SETTINGS = FigureSettings(width=21, height=29.7, font_size=10.5, grey=True)
_TITLE_FONT_SIZE = 15  # in points
_CHARACTERS_PER_LINE = 82

_INDENT_CHARACTERS = 4

_TITLE_Y = 0.93
_TEXT_X = 0.12
_FORMULA_X = _TEXT_X + 0.04
_PLOT_X = _TEXT_X + 0.05
_PLOT_WIDTH, _PLOT_HEIGHT = 0.52, 0.329
_LINE_HEIGHT = 0.0175
_PARAGRAPH_GAP = _LINE_HEIGHT / 2
_GAP_BELOW_PLOT = 2.6 * _LINE_HEIGHT  # It holds the tick labels and the name of the x axis.


def exercise_zip(generated_exercise: Exercise, seed: int) -> bytes:
    """Return a zip file with the two pages for the exercise that this seed has generated."""
    question = question_steps(generated_exercise)
    solution = solution_steps(generated_exercise)
    scene = solved_scene(generated_exercise)
    question_pdf = _render_page(f"Exercise {seed}", question, question_scene(scene), steps_below=[])
    solution_pdf = _render_page(f"Exercise {seed}: solution", question, scene, steps_below=solution)
    return zip_files({"question.pdf": question_pdf, "solution.pdf": solution_pdf})


def _render_page(title: str, steps_above: list[Step], scene: Scene, steps_below: list[Step]) -> bytes:
    """Return a PDF page with the title, some text, a plot of the scene, and more text."""
    with print_style(PAGE_SETTINGS):
        page = new_page(title)
        text_bottom = write_steps(page, steps_above, top=_TITLE_Y - _LINE_HEIGHT)
        plot_bottom = text_bottom - _PARAGRAPH_GAP - _PLOT_HEIGHT
        add_plot(page, scene, (_PLOT_X, plot_bottom, _PLOT_WIDTH, _PLOT_HEIGHT))
        write_steps(page, steps_below, top=plot_bottom - _GAP_BELOW_PLOT)
        return figure_bytes(page, PAGE_SETTINGS)


def new_page(title: str) -> Figure:
    page = Figure(PAGE_SETTINGS.inches)
    page.text(_TEXT_X, _TITLE_Y, title, fontsize=_TITLE_FONT_SIZE, weight="bold")
    return page


def write_steps(
    page: Figure, steps: list[Step], top: float, characters_per_line: int = _CHARACTERS_PER_LINE
) -> float:
    """Write the steps downwards from `top`, with their formulas indented. Return the y at which they end."""
    y = top
    for step in steps:
        for line in textwrap.wrap(step.text, characters_per_line):
            y -= _LINE_HEIGHT
            page.text(_TEXT_X, y, line)
        for formula in step.formulas:
            for line in _wrap_at_commas(formula, characters_per_line - _INDENT_CHARACTERS):
                y -= _LINE_HEIGHT
                page.text(_FORMULA_X, y, line)
        y -= _PARAGRAPH_GAP
    return y


def _wrap_at_commas(formula: str, width: int) -> list[str]:
    """Break a long list after a point, so that a point's number stays with its coordinates."""
    first, *pieces = re.split(r"(?<=\),) ", formula)
    lines = [first]
    for piece in pieces:
        if len(lines[-1]) + 1 + len(piece) <= width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def add_plot(
    page: Figure, scene: Scene, box: tuple[float, float, float, float], legend_is_below: bool = False
) -> None:
    """Draw the scene's only panel, with its legend. `box` has its left, bottom, width and height."""
    axes = page.add_axes(box, autoscale_on=False)
    pen = Pen(axes, PAGE_SETTINGS)
    draw_plane(pen, scene, panel_index=0)
    legend = add_legend(pen, scene, panel_indices=[0], single_column=True)
    if legend is not None:
        legend.set_bbox_to_anchor((0, -0.17) if legend_is_below else (1.02, 1), axes.transAxes)
