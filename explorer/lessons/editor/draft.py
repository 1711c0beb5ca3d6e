"""The draft as the editor sees it in one request, and the reactions that change it, undo and redo."""

from dataclasses import dataclass
from functools import cached_property

from core.errors import InputError
from explorer.lessons.dropped_lessons import read_page_lesson
from explorer.lessons.editor.document import Changes, Document, StepText
from explorer.lessons.editor.steps import MovableStep, movable_steps, spelled_out, with_steps
from explorer.lessons.file_reader import InvalidLessonError
from explorer.lessons.file_schema import TomlTable
from explorer.lessons.lesson import Build, Lesson
from explorer.scene.protocol.drafts import MAX_UNDO_STEPS, DraftVersion, LessonDraft
from explorer.scene.protocol.lessons import DRAFT_FILE_NAME, MAX_DRAFT_LENGTH, Files, LessonPosition
from explorer.scene.protocol.reactions import Reaction

PREVIEW_STUDENT = "PREVIEW"  # the ID with which the editor shows a homework
NEW_LESSON = "title = 'My lesson'\n"

_MAX_UNDO_CHARACTERS = 1_000_000  # A browser's local storage holds a few million.


def _place_of(version: DraftVersion, build_index: int = 0) -> LessonPosition:
    return LessonPosition(
        name=DRAFT_FILE_NAME,
        step=version.step + 1,
        build=build_index,
        files=version.pictures,
        draft_text=version.text,
        student=PREVIEW_STUDENT,
    )


def _read(version: DraftVersion) -> Lesson:
    return read_page_lesson(_place_of(version)).for_student(PREVIEW_STUDENT)


def preview_place(version: DraftVersion) -> LessonPosition | None:
    """Return the slide that shows what is being edited, or None if the lesson cannot be opened."""
    try:
        builds = _read(version).steps[version.step].builds
    except (InputError, IndexError):
        return None
    index = next((index for index, build in enumerate(builds) if build.written_index == version.build), 0)
    return _place_of(version, index)


@dataclass(frozen=True)
class OpenDraft:
    stored: LessonDraft
    open_place: LessonPosition | None  # the slide that is on the screen

    @cached_property
    def document(self) -> Document:
        return Document.parse(self.stored.present.text or NEW_LESSON)

    @cached_property
    def lesson_or_mistakes(self) -> tuple[Lesson | None, list[str]]:
        """The lesson, unless it cannot be opened, and all its errors and warnings."""
        if not self.document.steps:
            return None, []
        try:
            lesson = _read(self.stored.present)
            _ = lesson.steps
        except InvalidLessonError as error:
            return None, error.mistakes
        except InputError as error:
            return None, [str(error)]
        return lesson, list(lesson.warnings)

    @property
    def is_on_screen(self) -> bool:
        """Whether the slide on the screen is from the draft as it is now."""
        return self.open_place is not None and self.open_place.draft_text == self.stored.present.text != ""

    @cached_property
    def version(self) -> DraftVersion:
        """The present version. Its position follows the slide, which the user may have turned."""
        present = self.stored.present
        step, build = present.step, present.build
        lesson, _ = self.lesson_or_mistakes
        if (
            lesson
            and self.open_place
            and self.is_on_screen
            and 1 <= self.open_place.step <= len(lesson.steps)
        ):
            step = self.open_place.step - 1
            builds = lesson.steps[step].builds
            build = builds[min(self.open_place.build, len(builds) - 1)].written_index
        steps = self.document.steps
        step = min(step, max(len(steps) - 1, 0))
        return present.model_copy(update={"step": step, "build": build if steps else 0})

    @cached_property
    def steps(self) -> list[MovableStep]:
        return movable_steps(self.document)

    @cached_property
    def step(self) -> MovableStep:
        """The step that is being edited."""
        return spelled_out(self.steps[self.version.step])

    @property
    def build(self) -> int:
        """The index of the part of that step which is being edited."""
        return min(self.version.build, len(self.step.text.parts) - 1)

    @property
    def table(self) -> TomlTable:
        """The keys of that part."""
        return self.step.text.table(self.build)

    def shown_builds(self) -> tuple[Build, ...]:
        """Return the builds of the step that is being edited. Raise an InputError if it cannot be read."""
        lesson, _ = self.lesson_or_mistakes
        if lesson is None:
            raise InputError("Correct the mistakes that are listed above first.")
        return lesson.steps[self.version.step].builds

    # Reactions

    def go_to(self, step: int, build: int = 0) -> Reaction:
        version = self.version.model_copy(update={"step": step, "build": build})
        return _react(self.stored.model_copy(update={"present": version, "last_field": ""}))

    def change(
        self,
        document: Document,
        step: int | None = None,
        build: int | None = None,
        field: str = "",
        pictures: Files | None = None,
    ) -> Reaction:
        """Make this the draft, and go to this step and build. Typing in one `field` is one step to undo."""
        if len(document.text) > MAX_DRAFT_LENGTH:
            raise InputError(f"The editor takes a lesson of {MAX_DRAFT_LENGTH:,} characters at most.")
        before = self.version
        if build is None:
            build = before.build if step is None else 0
        version = DraftVersion(
            text=document.text,
            pictures=before.pictures if pictures is None else pictures,
            step=before.step if step is None else step,
            build=build,
        )
        field = f"{version.step} {version.build} {field}" if field else ""
        joins_last_step = bool(field) and field == self.stored.last_field
        past = self.stored.past if joins_last_step else _trimmed((*self.stored.past, before))
        return _react(LessonDraft(present=version, past=past, last_field=field))

    def change_steps(self, steps: list[MovableStep], step: int, pictures: Files | None = None) -> Reaction:
        return self.change(with_steps(self.document, steps), step, pictures=pictures)

    def change_step(
        self, step: MovableStep, build: int, field: str = "", pictures: Files | None = None
    ) -> Reaction:
        """Replace the step that is being edited."""
        index = self.version.step
        old = self.steps[index]
        if step.start is old.start and "use" not in old.text.table(0):  # No step begins differently.
            document = self.document.with_step(index, step.text)
        else:
            document = with_steps(self.document, [*self.steps[:index], step, *self.steps[index + 1 :]])
        return self.change(document, index, build, field, pictures)

    def change_keys(self, changes: Changes, field: str = "", pictures: Files | None = None) -> Reaction:
        """Change keys of the part that is being edited. They must not change how a step begins."""
        text: StepText = self.step.text.with_changes(self.build, changes)
        return self.change_step(self.step._replace(text=text), self.build, field, pictures)

    def undo(self) -> Reaction:
        *past, version = self.stored.past
        return _react(
            LessonDraft(
                present=version, past=tuple(past), future=_trimmed((*self.stored.future, self.version))
            )
        )

    def redo(self) -> Reaction:
        *future, version = self.stored.future
        return _react(
            LessonDraft(
                present=version, past=_trimmed((*self.stored.past, self.version)), future=tuple(future)
            )
        )


def _react(draft: LessonDraft) -> Reaction:
    """Store the draft, and show its slide. While it has errors, the last slide that worked stays."""
    return Reaction(draft=draft, place=preview_place(draft.present))


def _trimmed(versions: tuple[DraftVersion, ...]) -> tuple[DraftVersion, ...]:
    """Return as many of the last versions as the browser has room for, and at least one."""
    versions = versions[-MAX_UNDO_STEPS:]
    while len(versions) > 1 and sum(len(version.text) for version in versions) > _MAX_UNDO_CHARACTERS:
        versions = versions[1:]
    return versions
