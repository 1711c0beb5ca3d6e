"""`svm-explorer check`: what is wrong with a lesson file."""

import sys
from pathlib import Path

from explorer.cli.flags import Parser


def run(argv: list[str]) -> int:
    parser = Parser(prog="svm-explorer check", description="Report each mistake in a lesson, with its step.")
    parser.add_argument("lesson", metavar="LESSON.toml")
    path = Path(parser.parse_args(argv).lesson)
    from explorer.data.reading.wording import counted, printable
    from explorer.lessons.format import Mistakes, read_lesson
    from explorer.lessons.rehearsal import rehearsed

    try:
        lesson = read_lesson(path)
        mistakes = [*lesson.warnings, *(f"{printable(path.name)}: {own}" for own in rehearsed(lesson))]
    except Mistakes as found:
        mistakes = found.mistakes
    for mistake in mistakes:
        print(*mistake.split(), file=sys.stderr)
    if not mistakes:
        print(f"{printable(path.name)}: {counted(len(lesson.steps), 'step')}, no mistakes.")
    return 2 if mistakes else 0
