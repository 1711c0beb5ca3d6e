"""Answers a page's first request, by deciding which scene and lesson it begins with.

The page first gets back the work that its tab saved before a reload, or else the server's start-up scene.
One more thing may then be opened over that, which leaves the tab's own work one undo away. It is the link in
the page's address if there is one, or else the server's start-up file or lesson, if the tab has not seen it.
"""

from contextlib import suppress

from pydantic import ValidationError

from core.errors import InputError
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import AnswerRecord, BuildWithScene, CurrentBuild
from explorer.scene.protocol.messages import OpenReply
from explorer.scene.protocol.startup import StartReply, StartRequest, StoredTab
from explorer.service.links import open_link
from explorer.service.saved_tab import read_saved_tab
from explorer.service.startup_settings import StartupSettings


def start_page(start: StartupSettings, request: StartRequest) -> StartReply:
    """Return all that a page needs to begin. What cannot be read is left out, with a message that says so."""
    problems = [start.reload_lesson()]

    saved_tab = None
    restore_error = ""
    if request.kept:
        try:
            saved_tab = read_saved_tab(request.kept)
        except InputError as error:
            restore_error = str(error)

    # `is_first_visit` says that this tab has not yet seen what the server was started on.
    if saved_tab is None:
        reply = StartReply(config=start.config, scene=start.scene)
        is_first_visit = True
    else:
        reply = _restore_tab(start, saved_tab)
        is_first_visit = start.identity is not None and start.identity != saved_tab.start

    link = request.link
    opened = None
    if is_first_visit and start.lesson:
        link = link or f"#lesson={start.lesson}"
    elif is_first_visit and saved_tab is not None:
        opened = OpenReply(scene=start.scene)

    try:
        opened = _open_unless_current(start, link, reply.lesson) or opened
    except InputError as error:
        problems.insert(0, str(error))

    answers, draft, record_problems = _read_answers_and_draft(request)
    problems += record_problems

    return reply.model_copy(
        update={
            "answers": answers,
            "draft": draft,
            "opened": opened,
            "notice": " ".join(start.notices) if is_first_visit else "",
            "problem": " ".join(problem for problem in problems if problem),
            "unreadable": restore_error,
        }
    )


def _restore_tab(start: StartupSettings, saved_tab: StoredTab) -> StartReply:
    """Return a reply that puts the tab back where it was, as far as its lesson still allows.

    During a lesson, the user's own scene is set aside as `parked`. It comes back if the lesson is gone.
    """
    step = _reopen_lesson(start, saved_tab)
    if step is None:
        scene = saved_tab.parked or saved_tab.scene
        return StartReply(config=start.config, scene=scene, presenting=saved_tab.presenting)

    # The edition changes when the lesson's author changes the step's scene. The new scene then replaces the
    # saved one, and with it any edits that the user made there.
    is_step_unchanged = saved_tab.edition is None or saved_tab.edition == step.lesson.edition
    return StartReply(
        config=start.config,
        scene=saved_tab.scene if is_step_unchanged else step.scene,
        lesson=step.lesson,
        parked=saved_tab.parked,
        own_data=saved_tab.own_data,
        presenting=saved_tab.presenting,
    )


def _reopen_lesson(start: StartupSettings, saved_tab: StoredTab) -> BuildWithScene | None:
    """Return the lesson's step that the tab was on, or None if it was on none or the step is gone."""
    if saved_tab.lesson and saved_tab.parked:
        with suppress(InputError):
            return start.course.open(saved_tab.lesson, saved_tab.own_data or saved_tab.parked)
    return None


def _open_unless_current(
    start: StartupSettings, link: str, current_lesson: CurrentBuild | None
) -> OpenReply | None:
    """Return what a link opens, or None if it opens nothing.

    A link to the step that has just been restored does not open it again, so the user's edits there stay.
    """
    if not link:
        return None
    if current_lesson is not None:
        if link == current_lesson.link:
            return None
        if link == f"{current_lesson.link}&present":
            return OpenReply(presenting=True)
    return open_link(start.course, link)


def _read_answers_and_draft(request: StartRequest) -> tuple[AnswerRecord, LessonDraft, list[str]]:
    """Return the user's saved answers, the lesson that they are drafting, and a message for each bad one."""
    problems = []
    try:
        answers = AnswerRecord.model_validate_json(request.answers or "{}")
    except ValidationError:
        answers = AnswerRecord()
        problems.append("What this browser kept of your answers is damaged, and is left out.")
    try:
        draft = LessonDraft.model_validate_json(request.draft or "{}")
    except ValidationError:
        draft = LessonDraft()
        problems.append("What this browser kept of your lesson is damaged, and is left out.")
    return answers, draft, problems
