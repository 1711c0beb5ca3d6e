"""Assembles the editor's pane: its toolbar, the list of steps, and the controls of one step or build."""

from functools import partial

from core.errors import InputError
from explorer.data.reading.wording import bullet_list
from explorer.lessons.built_in_lessons import built_in
from explorer.lessons.editor.copying import NEW_STEP_TITLE, add_step, step_of
from explorer.lessons.editor.document import Document, StepText
from explorer.lessons.editor.draft import NEW_LESSON, OpenDraft
from explorer.lessons.editor.question_controls import question_blocks
from explorer.lessons.editor.steps import spelled_out, step_for_scene, with_new_build, with_scene
from explorer.lessons.editor.word_controls import word_blocks
from explorer.lessons.homework.variants import STUDENT_SEED, has_student_seed
from explorer.lessons.runtime_checks import find_typesetting_mistakes
from explorer.lessons.short_texts import short_text
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.protocol.blocks import Button, Choice, Row, Switch
from explorer.scene.protocol.lessons import DRAFT_FILE_NAME
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, heading, note, row
from explorer.ui.controls import action_button, button, choice, switch, text_field, thumbnail
from explorer.views.context import Context
from explorer.views.dialogs.thumbnails import MAX_THUMBNAIL_POINTS, scatter_svg


def editor_blocks(context: Context) -> Blocks:
    draft = OpenDraft(context.draft, context.open_place)
    yield _toolbar(draft)
    yield _lesson_row(draft)
    has_steps = bool(draft.document.steps)
    if has_steps:
        yield row(*(_step_thumbnail(draft, index) for index in range(len(draft.steps))), look="tiles")
        yield _arranging_row(draft)
    yield _adding_row(draft)
    if not has_steps:
        yield note("Add a first step. Or open any lesson, and choose Lessons › Edit a copy.", "quiet")
        return

    yield heading(f"Step {draft.version.step + 1}")
    yield _builds_row(draft)
    yield from word_blocks(draft)
    yield from question_blocks(draft)
    yield _scene_row(draft, context)
    yield note(bullet_list(_mistakes(draft)), "problem list")


def _toolbar(draft: OpenDraft) -> Row:
    is_empty = not draft.document.steps

    def start_anew() -> Reaction:
        return draft.change(Document.parse(NEW_LESSON), step=0, pictures=())

    return row(
        button("Undo", on_press=draft.undo, disabled=not draft.stored.past),
        button("Redo", on_press=draft.redo, disabled=not draft.stored.future),
        button("New", on_press=start_anew, disabled=is_empty),
        action_button("Try it", "try-draft", disabled=is_empty),
        action_button("Save as TOML", "save-draft", look="primary", disabled=is_empty),
        look="toolbar",
    )


def _lesson_row(draft: OpenDraft) -> Row:
    settings = draft.document.settings

    def set_title(title: str) -> Reaction:
        return draft.change(draft.document.with_settings({"title": title}), field="lesson title")

    def set_homework(is_on: bool) -> Reaction:
        return draft.change(draft.document.with_settings({"homework": is_on or None}))

    title = str(settings.get("title", ""))
    return row(
        text_field(
            "lesson-title", "The lesson's title", title, set_title, max_length=MAX_NAME_LENGTH, live=True
        ),
        switch("homework", "Homework", bool(settings.get("homework")), set_homework),
    )


def _mistakes(draft: OpenDraft) -> list[str]:
    lesson, mistakes = draft.lesson_or_mistakes
    if lesson is not None:
        mistakes = [*mistakes, *find_typesetting_mistakes(lesson)]
    return [mistake.removeprefix(f"{DRAFT_FILE_NAME}: ") for mistake in mistakes]


def _step_thumbnail(draft: OpenDraft, index: int) -> Button:
    step = spelled_out(draft.steps[index])
    table = step.text.table(0)
    points = step.start.scene.points
    rows = slice(0 if table.get("plane") is False else None)
    stride = len(points) // MAX_THUMBNAIL_POINTS + 1
    svg = scatter_svg(points.X[rows][::stride], points.targets[rows][::stride])
    title = short_text(str(table.get("title", "")), None).plain
    picture = thumbnail(svg, str(index + 1), title, partial(draft.go_to, index), index == draft.version.step)
    return picture.model_copy(update={"name": f"step {index + 1}"})


def _arranging_row(draft: OpenDraft) -> Row:
    index = draft.version.step
    steps = draft.steps
    others = [*steps[:index], *steps[index + 1 :]]

    def move_to(position: int) -> Reaction:
        return draft.change_steps([*others[:position], steps[index], *others[position:]], position)

    def delete() -> Reaction:
        return draft.change_steps(others, max(min(index, len(others) - 1), 0))

    return row(
        button("Move earlier", on_press=partial(move_to, index - 1), disabled=index == 0),
        button("Move later", on_press=partial(move_to, index + 1), disabled=index == len(others)),
        button("Duplicate", on_press=partial(add_step, draft, steps[index])),
        button("Delete", on_press=delete),
        look="toolbar",
    )


def _adding_row(draft: OpenDraft) -> Row:
    def add_words() -> Reaction:
        # It passes on the scene of the step before it, so that the next step need not spell that out.
        start = draft.steps[draft.version.step].start if draft.steps else None
        scene = start.scene.with_changes(view=None, options={}, selected=[]) if start else Scene()
        return add_step(draft, step_for_scene(scene, NEW_STEP_TITLE, shows_plane=False))

    return row(
        action_button("Add this scene as a step", "add-step"),
        button("Add a step of words", on_press=add_words),
        _built_in_step_menu(draft),
    )


def _built_in_step_menu(draft: OpenDraft) -> Choice:
    titles = {"": "Choose…"}
    for name, lesson in built_in().items():
        for number, step in enumerate(lesson.steps, 1):
            titles[f"{name}/{number}"] = f"{lesson.title} › {short_text(step.title, None).plain}"

    def add(key: str) -> Reaction:
        if not key:
            return Reaction()
        name, _, number = key.partition("/")
        return add_step(draft, step_of(built_in()[name], int(number)))

    return choice("built-in-step", "Add a step of a built-in lesson", titles, "", add)


def _builds_row(draft: OpenDraft) -> Row:
    parts = draft.step.text.parts
    build = draft.build
    titles = {str(index): f"Build {index}" if index else "Start" for index in range(len(parts))}

    def add() -> Reaction:
        return draft.change_step(with_new_build(draft.step, build + 1), build + 1)

    def delete() -> Reaction:
        text = StepText((*parts[:build], *parts[build + 1 :]))
        return draft.change_step(draft.step._replace(text=text), build - 1)

    return row(
        choice(
            "build", "Build", titles, str(build), lambda key: draft.go_to(draft.version.step, int(key)), True
        ),
        button("Add a build", on_press=add),
        button("Delete this build", on_press=delete) if build > 0 else None,
    )


def _scene_row(draft: OpenDraft, context: Context) -> Row:
    def use_scene() -> Reaction:
        builds = draft.shown_builds()
        own_builds = [build for build in builds if build.written_index == draft.build]
        earlier_builds = [build for build in builds if build.written_index < draft.build]
        if not own_builds:
            raise InputError("This build is not on the slide. Choose it again.")
        if draft.open_place and builds[min(draft.open_place.build, len(builds) - 1)].shows_answer:
            raise InputError("This slide shows an answer. Press Back first, and set up the question's scene.")
        if has_student_seed(draft.table) and context.scene.points != own_builds[0].scene.points:
            raise InputError(
                "To give all students these points, switch off “Each student gets their own points”."
            )
        before = earlier_builds[-1].scene_for_next if earlier_builds else None
        step = with_scene(draft.step, draft.build, context.scene, own_builds[0].scene, before)
        reaction = draft.change_step(step, draft.build)
        return reaction.model_copy(update={"message": "The slide now has this scene."})

    def show_plane(is_on: bool) -> Reaction:
        return draft.change_keys({"plane": None if is_on and draft.build == 0 else is_on})

    lesson, _ = draft.lesson_or_mistakes
    builds = lesson.steps[draft.version.step].builds if lesson else ()
    shows_plane = next((build.shows_plane for build in builds if build.written_index == draft.build), True)
    return row(
        button("Use the present scene", on_press=use_scene),
        switch("plane", "Show the plane", shows_plane, show_plane),
        _student_seed_switch(draft),
    )


def _student_seed_switch(draft: OpenDraft) -> Switch | None:
    """Return the switch that gives each student their own points, if the step has data with a seed."""
    table = draft.table
    data = table.get("data")
    if not isinstance(data, dict) or not (draft.document.settings.get("homework") or has_student_seed(table)):
        return None

    def set_seed(is_on: bool) -> Reaction:
        return draft.change_keys({"seed": None, "data.seed": STUDENT_SEED if is_on else 0})

    return switch("student-seed", "Each student gets their own points", has_student_seed(table), set_seed)
