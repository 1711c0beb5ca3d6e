"""Navigation through the lessons: which build comes next, and what the page needs to show it.

A lesson is a list of steps, and a step is a list of builds. A build is what one press of Next shows. The
*course* is all the lessons in their order, so Next leads from the end of one lesson into the next.

The server keeps no position. Each request has a `LessonPosition`, with the lesson's name, the step's number
(from 1) and the build's index (from 0). `place.own` says that the lesson runs on the user's data.
A homework, a route, the editor's draft and a lesson that was dropped on the page stand outside the course.
"""

from dataclasses import dataclass
from pathlib import Path

from core.digest import digest
from core.errors import InputError
from explorer.lessons.built_in_lessons import built_in_homework, built_in_routes
from explorer.lessons.dropped_lessons import read_page_lesson
from explorer.lessons.homework.variants import normalise_id
from explorer.lessons.lesson import Build, Lesson, Step
from explorer.lessons.library_files import own_lesson_name
from explorer.lessons.question_keys import describe_question
from explorer.lessons.transitions import make_transition
from explorer.lessons.user_data import adapt_to_user_data
from explorer.scene.protocol.lessons import BuildWithScene, CurrentBuild, LessonPosition
from explorer.scene.protocol.messages import TurnReply, TurnRequest
from explorer.scene.scene import Scene


@dataclass(frozen=True)
class Course:
    """The lessons that a server offers. A place with an unknown lesson or step raises an InputError."""

    lessons: dict[str, Lesson]  # by their names in links, in the order in which they follow each other

    @property
    def by_name(self) -> dict[str, Lesson]:
        """All that a link can name: the course's lessons, and the built-in homework and routes."""
        return built_in_homework() | built_in_routes() | self.lessons

    def written_lesson(self, place: LessonPosition) -> Lesson:
        """Return the place's lesson as its author wrote it."""
        if place.is_from_page:
            return read_page_lesson(place)
        lesson = self.by_name.get(place.name)
        if lesson is None:
            raise InputError(f"There is no lesson named “{place.name[:60]}”. Choose one under Lessons.")
        return lesson

    def lesson_at(self, place: LessonPosition) -> Lesson:
        """Return the place's lesson, with the student's points or the user's data if it runs on those."""
        lesson = self.written_lesson(place)
        if lesson.is_homework:
            return lesson.for_student(normalise_id(place.student))
        return adapt_to_user_data(lesson) if place.own else lesson

    def stands_alone(self, place: LessonPosition) -> bool:
        """Tell whether the place's lesson is outside the course, so that it leads into no other."""
        return place.is_from_page or place.name not in self.lessons or self.lessons[place.name].is_homework

    def needs_student_id(self, place: LessonPosition) -> bool:
        """Tell whether the place is in a homework, and the student has yet to say who they are."""
        return not place.student and self.written_lesson(place).is_homework

    def step_at(self, place: LessonPosition) -> Step:
        """Return the place's step."""
        steps = self.lesson_at(place).steps
        if not 1 <= place.step <= len(steps):
            raise InputError(f"There is no step {place.step} in the lesson “{place.name[:60]}”.")
        return steps[place.step - 1]

    def build_at(self, place: LessonPosition) -> Build:
        """Return the place's build, or the step's last build if the index is beyond that."""
        return self.step_at(place).builds[self.clamp_build(place).build]

    def clamp_build(self, place: LessonPosition) -> LessonPosition:
        """Return the place with its build's index limited to that of the step's last build."""
        return place.model_copy(update={"build": min(place.build, self._last_build_index(place))})

    def _last_build_index(self, place: LessonPosition) -> int:
        return len(self.step_at(place).builds) - 1

    def neighbour(self, place: LessonPosition, direction: int) -> LessonPosition | None:
        """Return where Next (direction 1) or Back (−1) leads, or None at either end of the course.

        That may be in another step or lesson. Builds that are marked as skipped are passed over.
        """
        if self.needs_student_id(place):
            return None
        adjacent = self._adjacent_build(place, direction)
        while adjacent is not None and self.build_at(adjacent).is_skipped:
            adjacent = self._adjacent_build(adjacent, direction)
        return adjacent

    def _adjacent_build(self, place: LessonPosition, direction: int) -> LessonPosition | None:
        """Return the place of the next or the previous build, whether or not that is skipped."""
        place = self.clamp_build(place)
        build_index = place.build + direction
        if 0 <= build_index <= self._last_build_index(place):
            return place.model_copy(update={"build": build_index})

        adjacent_step = self._adjacent_step(place, direction)
        if adjacent_step is None:
            return None
        build_index = 0 if direction > 0 else self._last_build_index(adjacent_step)
        return adjacent_step.model_copy(update={"build": build_index})

    def _adjacent_step(self, place: LessonPosition, direction: int) -> LessonPosition | None:
        """Return the start of the next or the previous step, which may be in another lesson."""
        step_number = place.step + direction
        if 1 <= step_number <= len(self.lesson_at(place).steps):
            return place.model_copy(update={"step": step_number, "build": 0})
        if self.stands_alone(place):
            return None

        names = list(self.lessons)
        lesson_index = names.index(place.name) + direction
        if not 0 <= lesson_index < len(names):
            return None
        name = names[lesson_index]
        step_number = 1 if direction > 0 else len(self.lessons[name].steps)
        return place.model_copy(update={"name": name, "step": step_number, "build": 0})

    def open(self, place: LessonPosition, user_data: Scene | None = None) -> BuildWithScene:
        """Return the build's scene, and the settings with which the page shows it.

        If the lesson runs on the user's data, the scene's points come from `user_data`.
        """
        place = self.clamp_build(place)
        lesson = self.lesson_at(place)
        build = self.build_at(place)
        if lesson.is_homework:
            place = place.model_copy(update={"own": False})
        if self.needs_student_id(place):  # Until then there are no points to show.
            build = Build(Scene(), readout=False, shows_plane=False)
        asked_kind = build.question.kind if build.question and build.asks else None
        # The page treats a homework's question like any text, since no answer follows it.
        question = None if lesson.is_homework else build.question
        open_lesson = CurrentBuild(
            place=place,
            link="" if place.is_from_page else _link_to(place),
            published_link=_link_to(place),
            controls=build.controls,
            view=build.scene.view,
            keep=build.keep,
            readout=build.readout and asked_kind != "number",  # The panels' numbers could give it away.
            needs=self.step_at(place).room_needed(build),
            picking=asked_kind in ("support", "removable"),
            asks=question is not None and build.asks,
            question=describe_question(lesson, place, question, build.scene) if question else None,
            edition=digest(build.scene.model_dump_json()).hex()[:16],
            keeps_answer=lesson.is_homework and asked_kind in ("support", "removable", "line"),
            shows_plane=build.shows_plane,
            symbols=lesson.extras.symbols,
            pictures={name: picture.digest for name, picture in lesson.extras.pictures.items()},
        )
        return BuildWithScene(
            lesson=open_lesson, scene=build.scene_with_data(user_data if place.own else None)
        )

    def turn(self, request: TurnRequest) -> TurnReply:
        """Answer a press of Next, Back or Reset, for which `request.by` is 1, −1 or 0.

        Within a step, the reply has edits that change only what differs between the two builds, so the user's
        other changes stay. Otherwise it has no edits, and the page replaces its whole scene.
        """
        origin = request.place
        if request.by == 0:
            return TurnReply(step=self.open(origin, request.own_data))
        destination = self.neighbour(origin, request.by)
        if destination is None:
            return TurnReply(step=None)
        opened = self.open(destination, request.own_data)
        if destination.name != origin.name or destination.step != origin.step:
            return TurnReply(step=opened)

        origin_scene = self.build_at(origin).scene_with_data(request.own_data if origin.own else None)
        # A question is about the lesson's kernel and C, so the picture must show those and not the user's.
        has_question = self.build_at(destination).question is not None
        transition = make_transition(request.scene, origin_scene, opened.scene, reset_panels=has_question)
        return TurnReply(step=opened, edits=transition.edits, glide=transition.frames)


def _link_to(place: LessonPosition) -> str:
    """Return the URL fragment that opens this place. A dropped lesson has it only once it is published."""
    name = own_lesson_name(Path(place.name)) if place.is_from_page else place.name
    link = f"#lesson={name}&step={place.step}"
    if place.build > 0:
        link += f"&build={place.build}"
    return link
