import csv

import pytest

from explorer.classroom.answers_csv import answers_csv
from explorer.lessons import built_in
from explorer.scene.protocol.lessons import AnswerRow
from explorer.ui.typesetting.plain_text import plain_text


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        (r"What is its $\alpha$?", "What is its α?"),
        (r"**Find** $\lVert w\rVert$ and $\langle x, z\rangle^2$.", "Find ‖w‖ and ⟨x, z⟩²."),
        (r"We raise $\gamma$ to $10^4$, and $\lambda_{12}$.", "We raise γ to 10⁴, and λ₁₂."),
        (r"$k(\text{cat}, \text{bar})$", "k(cat, bar)"),
        (r"$\tfrac12 \le \frac{a+b}{\sqrt{2}}$", "1/2 ≤ (a+b)/(√2)"),
        (r"$\max(0, e^{-\varepsilon x})$", "max(0, e^(-ε x))"),
        ("<b>1 < 2</b> & `x_1`", "<b>1 < 2</b> & x_1"),
        (r"$x^{2$ and $\frac$", "x² and ()/()"),
        (r"$\frac{a}{b}c$", "(a/b)c"),
        (r"$\frac12\lVert w\rVert^2 + \frac{a}{b} - c$", "(1/2)‖w‖² + a/b - c"),
        (r"$2\frac12$ and ${\frac{a}{b}}^2$", "2(1/2) and (a/b)²"),
        (r"$0 \lt \alpha$ and $C \gt 1$", "0 < α and C > 1"),
        (r"$\left. f \right|_0$ and $\left(\frac{a}{b}\right).$", " f |₀ and (a/b)."),
        ("", ""),
    ],
)
def test_markup_becomes_what_it_shows(markdown, plain):
    assert plain_text(markdown) == plain


def test_deeply_nested_braces_do_not_stop_the_table():
    assert plain_text("$" + "{" * 990 + "x$").endswith("x")


def question_cell(lesson, question):
    row = AnswerRow(
        student="A",
        lesson=lesson,
        step=1,
        question=question,
        given="1",
        right=True,
        tries=1,
        right_at_first=True,
    )
    return next(csv.DictReader(answers_csv([row]).splitlines()))["question"]


def test_no_built_in_question_reaches_the_table_with_tex():
    builds = [build for lesson in built_in().values() for step in lesson.steps for build in step.builds]
    cells = [question_cell("A lesson", build.question.text) for build in builds if build.asks]
    assert any("α" in cell for cell in cells)
    assert [cell for cell in cells if "$" in cell or "\\" in cell or "Vert" in cell] == []


def test_a_question_that_the_teacher_typed_stays_as_it_is():
    assert question_cell("", "Is 2*3*4 worth $5 or $6?") == "Is 2*3*4 worth $5 or $6?"
