"""Moving through the lessons, which follow each other."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from core.errors import InputError
from explorer.cache import Cache
from explorer.data.uploads import content_of
from explorer.lessons.format import Lesson, Step, lesson_from
from explorer.scene.protocol.messages import OpenedStep, OpenLesson, Place
from explorer.scene.sources import File
from explorer.scene.value import Scene

_dropped: Cache[Lesson] = Cache(8)


def _dropped_lesson(files: tuple[File, ...]) -> Lesson:
    """The first file is the lesson. The scenes that it names must be among the others, never on our disk."""
    contents = {file.name: content_of(file) for file in files}

    def read_file(path: str) -> bytes:
        if (name := PurePosixPath(path.replace("\\", "/")).name) not in contents:
            raise InputError(f"It needs the scene {name[:60]}. Open the lesson and its scenes together.")
        return contents[name]

    return _dropped.remember(files, lambda: lesson_from(contents[files[0].name], files[0].name, read_file))


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]

    def lesson_at(self, place: Place) -> Lesson:
        if place.files:
            return _dropped_lesson(place.files)
        if place.name not in self.lessons:
            raise InputError(f"There is no lesson named “{place.name[:60]}”. Choose one under Lessons.")
        return self.lessons[place.name]

    def step_at(self, place: Place) -> Step:
        steps = self.lesson_at(place).steps
        if not 1 <= place.step <= len(steps):
            raise InputError(f"There is no step {place.step} in the lesson “{place.name[:60]}”.")
        return steps[place.step - 1]

    def neighbour(self, place: Place, by: int) -> Place | None:
        """The next or the previous step, in the lesson beside this one if need be."""
        if 1 <= place.step + by <= len(self.lesson_at(place).steps):
            return place.model_copy(update={"step": place.step + by})
        names = list(self.lessons)
        if place.files or not 0 <= (index := names.index(place.name) + by) < len(names):
            return None
        step = 1 if by > 0 else len(self.lessons[names[index]].steps)
        return Place(name=names[index], step=step, own=place.own)

    def open(self, place: Place, own_data: Scene | None = None) -> OpenedStep:
        step = self.step_at(place)
        lesson = OpenLesson(
            place=place,
            link="" if place.files else f"#lesson={place.name}&step={place.step}",
            controls=step.controls,
            picking=step.picking,
            keeps_edits=step.question is None,  # a question needs its first scene
        )
        return OpenedStep(
            lesson=lesson, scene=step.scene_on(own_data) if place.own and own_data else step.scene
        )
