import io
import re
import zipfile
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from core.analysis.exercise import generate_exercise
from explorer.export.exercise import solution_steps, solved_scene
from explorer.export.paper.exercise_pages import exercise_zip
from tests.explorer.export.readers import pdf_text
from tests.explorer.scenes import fit_of

TASKS = [generate_exercise(seed) for seed in range(120)]


def test_the_fractions_are_simple_and_are_the_solvers_answer():
    for task in TASKS:
        fit = fit_of(solved_scene(task))
        exact = (*task.w, task.b, task.margin, *task.alpha)
        assert 4 <= len(set(task.X)) == len(task.X) <= 8 and max(own.denominator for own in exact) <= 25
        np.testing.assert_allclose([*fit.w, fit.b, fit.margin, *fit.alpha], np.array(exact, float), atol=1e-9)


def test_a_seed_gives_one_exercise_and_seeds_differ():
    assert generate_exercise(7) == TASKS[7] and len(set(TASKS)) == len(TASKS)
    assert {len(task.support) for task in TASKS} == {2, 3} and any(all(task.w) for task in TASKS)


def test_the_exact_check_notices_the_smallest_error():
    task, tiny = TASKS[0], Fraction(1, 10**30)
    wrong = {
        "b": task.b + tiny,
        "margin": task.margin + tiny,
        "alpha": tuple(a * (1 + tiny) for a in task.alpha),
    }
    assert task.is_optimal and not any(replace(task, **{name: own}).is_optimal for name, own in wrong.items())


@pytest.mark.parametrize("step", [0, 2])
def test_the_equations_of_the_worked_solution_hold_and_settle_their_unknowns(step):
    for task in TASKS:
        known = {"w₁": task.w[0], "w₂": task.w[1], "b": task.b}
        if step:
            known = {f"α{'₁₂₃₄₅₆₇₈'[row]}": task.alpha[row] for row in task.support}
        rows = []
        for line in solution_steps(task)[step][1][: -1 if step else None]:
            left, right = line.partition(",")[0].replace("−", "-").replace(" ", "").split("=")
            terms = {
                name: int(f"{sign}{size or 1}")
                for sign, size, name in re.findall(r"([-+]?)(\d*)([^-+]+)", left)
            }
            assert sum(by * known[name] for name, by in terms.items()) == Fraction(right)
            rows.append([terms.get(name, 0) for name in known])
        assert np.linalg.matrix_rank(rows) == len(known)


def test_only_the_solutions_page_has_the_answer():
    pair, task = zipfile.ZipFile(io.BytesIO(exercise_zip(TASKS[3], 3))), TASKS[3]
    question, answer = (pdf_text(pair.read(f"{name}.pdf")) for name in ("question", "solution"))
    assert all(f"({x}, {y})" in question for x, y in task.X)
    assert (
        f"the margin is {task.margin}" in answer and "margin is" not in question and "f = 0" not in question
    )
