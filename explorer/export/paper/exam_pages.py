"""Typesets the variants of an exam as one PDF with a page for each, and their answer key as another.

Positions on a page are shares of its width and height, from its lower left corner.
"""

import io
from collections.abc import Iterable, Iterator

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from explorer.export.exam_variants import Variant
from explorer.export.exercise import Step, answer_lines, question_steps, solved_scene
from explorer.export.paper.exercise_pages import PAGE_SETTINGS, add_plot, new_page, write_steps
from explorer.export.paper.saving import zip_files
from explorer.export.paper.style import print_style
from explorer.export.question_scene import question_scene

_TOP = 0.905  # of the first exercise
_EXERCISE_HEIGHT = 0.29
_CHARACTERS_BESIDE_PLOT = 48
_PLOT_LEFT, _PLOT_WIDTH, _PLOT_HEIGHT = 0.63, 0.31, 0.2
_VARIANTS_ON_A_PAGE_OF_THE_KEY = 3


def exam_variants_zip(variants: list[Variant]) -> bytes:
    """Return a zip file with exam.pdf and answer-key.pdf."""
    with print_style(PAGE_SETTINGS):
        exam = _pdf(_variant_page(number, variant) for number, variant in enumerate(variants, 1))
        answer_key = _pdf(_key_pages(variants))
    return zip_files({"exam.pdf": exam, "answer-key.pdf": answer_key})


def _pdf(pages: Iterable[Figure]) -> bytes:
    file = io.BytesIO()
    with PdfPages(file, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page)
    return file.getvalue()


def _variant_page(number: int, variant: Variant) -> Figure:
    page = new_page(f"Variant {number}")
    for index, exercise in enumerate(variant):
        top = _TOP - index * _EXERCISE_HEIGHT
        first, *others = question_steps(exercise)
        numbered = Step(f"{index + 1}. {first.text}", first.formulas)
        write_steps(page, [numbered, *others], top, _CHARACTERS_BESIDE_PLOT)
        box = (_PLOT_LEFT, top - _PLOT_HEIGHT - 0.005, _PLOT_WIDTH, _PLOT_HEIGHT)
        add_plot(page, question_scene(solved_scene(exercise)), box, legend_is_below=True)
    return page


def _key_pages(variants: list[Variant]) -> Iterator[Figure]:
    for first in range(0, len(variants), _VARIANTS_ON_A_PAGE_OF_THE_KEY):
        steps = []
        for number, variant in enumerate(variants[first : first + _VARIANTS_ON_A_PAGE_OF_THE_KEY], first + 1):
            for index, exercise in enumerate(variant, 1):
                steps.append(Step(f"Variant {number}, exercise {index}", answer_lines(exercise)))
        page = new_page("Answer key")
        write_steps(page, steps, _TOP)
        yield page
