"""Reads the steps of a lesson in their order, and collects the mistakes in them.

An error, such as an unknown key, keeps the lesson from opening. A warning does not.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from core.errors import InputError
from explorer.lessons.builds import expand_build
from explorer.lessons.file_schema import TomlTable, WrittenBuild, WrittenLesson, WrittenStep
from explorer.lessons.homework import variants
from explorer.lessons.homework.clarity import require_clear_questions
from explorer.lessons.lesson import Build, Step
from explorer.lessons.pictures import PictureCollector
from explorer.lessons.static_checks import collect_texts, find_warnings
from explorer.lessons.step_scene import ReadFile, make_build_scene, make_step_scene
from explorer.lessons.step_start import SOURCE_KEYS, StepStart, resolve_use
from explorer.scene.validation import validated
from explorer.ui.typesetting.markdown import picture_names

_NumberedTables = list[tuple[int, TomlTable]]


class LessonFile(NamedTuple):
    """A lesson's file, and the ways to get the other files that it names."""

    name: str
    text: str
    written: WrittenLesson
    read_scene_file: ReadFile
    pictures: PictureCollector


class StepReader:
    """Reads one lesson once. For a homework, that gives the variant of one student."""

    def __init__(self, file: LessonFile, looks_for_warnings: bool = True) -> None:
        self.file = file
        self.mistakes: list[str] = []  # errors and warnings
        self.has_errors = False
        self._looks_for_warnings = looks_for_warnings
        self._inherited = StepStart()

    def read_steps(self, student: str) -> tuple[Step, ...]:
        """Return the steps. If there are errors, they are incomplete."""
        tables = list(enumerate(self.file.written.step, 1))
        if not self.file.written.homework:
            return tuple(self._read_step(number, table) for number, table in tables)
        steps = [
            step for group in _group_by_points(tables) for step in self._draw_clear_steps(group, student)
        ]
        return tuple(map(variants.without_answers, steps))

    def _draw_clear_steps(self, tables: _NumberedTables, student: str) -> list[Step]:
        """Read steps that share a student's points. Try seed after seed until their questions are clear."""
        inherited = self._inherited
        earlier_mistakes = self.mistakes
        has_own_points = variants.has_student_seed(tables[0][1])
        for attempt in range(variants.MAX_ATTEMPTS):
            self._inherited = inherited
            self.mistakes = list(earlier_mistakes)
            seed = variants.student_seed(self.file.written.title, student, attempt)
            steps = [self._read_step(number, variants.with_seed(table, seed)) for number, table in tables]
            if self.has_errors or not has_own_points:
                return steps
            unclear = _find_unclear_question(tables, steps)
            if not unclear:
                return steps
        self.mistakes.append(
            f"{self.file.name}: {unclear} That happens on all {variants.MAX_ATTEMPTS} draws of the points."
        )
        self.has_errors = True
        return steps

    def _read_step(self, number: int, table: TomlTable) -> Step:
        title = ""
        task = ""
        builds: list[Build] = []
        previous: Build | None = None
        with self._collect_mistakes(f"step {number}", table):
            table, inherited = resolve_use(table, self._inherited)
            _refuse_student_seed(table)
            written = validated(WrittenStep, table)
            scene = make_step_scene(written, inherited.scene, self.file.read_scene_file)
            self._inherited = StepStart(
                scene, inherited.readout if written.readout is None else written.readout
            )
            defaults = Build(scene, readout=inherited.readout, written_index=-1)
            builds, previous = expand_build(written, defaults, scene)
            self._require_right_choice(written)
            title = written.title
            task = written.task

        later_builds = self._read_later_builds(number, table.get("build"), previous)
        return Step(title, task, (*builds, *later_builds))

    def _read_later_builds(self, step_number: int, tables: object, previous: Build | None) -> list[Build]:
        """Return the builds in a step's [[step.build]] tables.

        `previous` is what the first of them inherits from, or None if the step's table has an error. Their
        scenes would then be a guess, so only their keys are checked.
        """
        if not isinstance(tables, list):
            return []
        builds: list[Build] = []
        for number, table in enumerate(tables, 1):
            location = f"step {step_number}, build {number}"
            with self._collect_mistakes(location, table if isinstance(table, dict) else {}):
                written = validated(WrittenBuild, table)
                self._require_right_choice(written)
                if previous is not None:
                    scene = make_build_scene(written, previous.scene, self.file.read_scene_file)
                    new_builds, previous = expand_build(written, previous, scene)
                    builds += new_builds
        return builds

    def _require_right_choice(self, written: WrittenBuild) -> None:
        """Refuse choices without an answer, except in a homework, which is published without its answers."""
        question = written.question
        if question and question.choices and question.answer is None and not self.file.written.homework:
            raise InputError(
                f"answer must be the number of the right choice, from 1 to {len(question.choices)}."
            )

    @contextmanager
    def _collect_mistakes(self, location: str, table: TomlTable) -> Iterator[None]:
        """Record the table's warnings, and catch and record an InputError from the `with` block."""
        prefix = f"{self.file.name}: {location}: "
        if self._looks_for_warnings:
            warnings = [*find_warnings(table, self.file.text), *self._load_pictures(table)]
            self.mistakes += [prefix + warning for warning in dict.fromkeys(warnings)]
        try:
            yield
        except InputError as error:
            self.mistakes.append(prefix + str(error))
            self.has_errors = True

    def _load_pictures(self, table: TomlTable) -> Iterator[str]:
        """Load the pictures in the table's texts, and yield a warning for each that cannot be shown."""
        for text in collect_texts(table):
            for name in picture_names(text):
                try:
                    self.file.pictures.load(name)
                except InputError as error:
                    yield str(error)


def _group_by_points(tables: _NumberedTables) -> list[_NumberedTables]:
    """Start a new group at each step that draws a student's points. Later steps may inherit those."""
    groups: list[_NumberedTables] = []
    for number, table in tables:
        if not groups or variants.has_student_seed(table):
            groups.append([])
        groups[-1].append((number, table))
    return groups


def _find_unclear_question(tables: _NumberedTables, steps: list[Step]) -> str:
    """Return a sentence on the first question that is unclear, with its step, or "" if none is."""
    has_drawn_points = True
    for (number, table), step in zip(tables, steps, strict=True):
        if "use" in table or any(key in table for key in SOURCE_KEYS):
            has_drawn_points = variants.has_student_seed(table)
        if has_drawn_points:  # Another draw cannot help a step that has other points.
            try:
                require_clear_questions(step)
            except InputError as error:
                return f"step {number}: {error}"
    return ""


def _refuse_student_seed(table: TomlTable) -> None:
    if variants.has_student_seed(table):
        raise InputError('seed = "student" needs homework = true at the top of the lesson.')
    if "seed" in table:
        raise InputError('Beside the key data, seed can only be "student". Write any other seed within data.')
