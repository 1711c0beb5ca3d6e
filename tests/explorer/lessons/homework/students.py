"""Students who answer a homework. Their right answers come from the app's own solution of each question."""

from explorer.lessons.grading import solve_question
from explorer.lessons.homework.questions import edition_of, list_questions
from explorer.lessons.live_numbers import measure, resolve_reference
from explorer.lessons.question_change import apply_question_change
from explorer.scene.protocol.homework import HandIn, HomeworkAnswer
from explorer.views.context import Context


def right_answer(asked):
    question = asked.question
    scene = apply_question_change(question, asked.scene)
    if question.kind in ("choice", "trend"):
        return HomeworkAnswer(choice=solve_question(question, asked.scene).choice)
    if question.kind == "number":
        quantity = resolve_reference(question.quantity, scene).quantity
        return HomeworkAnswer(number=quantity.format_value(measure(question.quantity, scene)))
    (fit,) = Context(scene).solved_model.machines
    if question.kind == "support":
        return HomeworkAnswer(points=tuple(int(row) + 1 for row in fit.alpha.nonzero()[0]))
    w = (fit.alpha * fit.y) @ scene.points.X
    return HomeworkAnswer(line=(*(-fit.b * w / (w @ w)), -w[1], w[0]))


def handed_in(lesson, student, changed_answers=None):
    """The student's file, with all answers right but those given by number. None leaves one out."""
    questions = list_questions(lesson.for_student(student))
    answers = {asked.number: right_answer(asked) for asked in questions} | (changed_answers or {})
    return HandIn(
        lesson=lesson.title,
        edition=edition_of(questions),
        student=student,
        answers={str(number): answer for number, answer in answers.items() if answer is not None},
    ).model_dump_json(indent=1)
