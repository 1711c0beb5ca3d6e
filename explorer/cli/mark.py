"""The subcommand `svm-explorer mark`, which marks the files that students have handed in for a homework."""

import sys
from collections.abc import Iterator
from pathlib import Path

from core.errors import InputError
from explorer.cli import exit_status
from explorer.cli.flags import Parser
from explorer.cli.output_files import write_output
from explorer.data.reading.files import read_bytes
from explorer.data.reading.wording import count_phrase, printable, quoted


def run(argv: list[str]) -> int:
    """Run the command on the arguments after `mark`, and return its exit status."""
    parser = Parser(
        prog="svm-explorer mark",
        description="Mark students' files for a homework, and write a CSV table with a row for each student.",
    )
    parser.add_argument("lesson", metavar="LESSON.toml", help="your homework, or the name of a built-in one")
    parser.add_argument("answers", nargs="+", metavar="ANSWERS", help="students' files, zip files or folders")
    parser.add_argument("-o", "--output", metavar="FILE.csv", help="default: standard output")
    flags = parser.parse_args(argv)
    if flags.output and not flags.output.lower().endswith(".csv"):
        raise InputError(f"The table's name must end in .csv; it is {quoted(flags.output)}.")

    # These take a moment to load, which --help and a mistyped flag should not wait for.
    from explorer.lessons.built_in_lessons import built_in_homework
    from explorer.lessons.file_reader import read_lesson
    from explorer.lessons.homework.gradebook import Gradebook
    from explorer.lessons.homework.handed_in_files import read_submissions
    from explorer.lessons.homework.marking import mark_submission, require_markable

    lesson = built_in_homework().get(flags.lesson) or read_lesson(Path(flags.lesson))
    require_markable(lesson)
    unreadable: list[str] = []
    submissions, problems = read_submissions(_read_files(flags.answers, unreadable))
    gradebook = Gradebook.collect(lesson, [mark_submission(lesson, entry) for entry in submissions])
    for problem in [*unreadable, *problems, *gradebook.problems]:
        print(printable(problem), file=sys.stderr)
    if not gradebook.students:
        raise InputError("No file could be marked.")

    if flags.output:
        write_output(Path(flags.output), gradebook.to_csv().encode())
        print(f"{count_phrase(len(gradebook.students), 'student')} in {printable(flags.output)}.")
    else:
        print(gradebook.to_csv().removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n"), end="")
    return exit_status.SUCCESS


def _read_files(arguments: list[str], unreadable: list[str]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of each file, also within folders. Note why any cannot be read."""
    for argument in map(Path, arguments):
        paths = [argument]
        if argument.is_dir():
            paths = sorted(path for path in argument.rglob("*") if path.is_file() and path.name[0] != ".")
        for path in paths:
            try:
                yield str(path), read_bytes(path)
            except InputError as error:
                unreadable.append(str(error))
