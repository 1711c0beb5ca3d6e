"""How the time to mark a homework grows with the number of files."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from explorer.lessons.built_in_lessons import built_in_homework
from tests.explorer.lessons.homework.students import handed_in

FILE_COUNTS = (1, 75, 150, 300, 600)


def seconds_to_mark(name: str, files: list[Path], output: Path) -> float:
    """Return the time of the whole command. It runs in a new process, so that nothing is cached."""
    command = [sys.executable, "-m", "explorer", "mark", name, *map(str, files), "-o", str(output)]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    if output.read_text(encoding="utf-8-sig").count(",100.0,") != len(files):
        raise RuntimeError("Some right answers did not get full marks.")
    return seconds


def main() -> None:
    print("| homework | files | seconds | ms for each file after the first |\n|---|---|---|---|")
    for name, lesson in built_in_homework().items():
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"S{number}.json") for number in range(max(FILE_COUNTS))]
            for file in files:
                file.write_text(handed_in(lesson, file.stem), encoding="utf-8")
            times = [seconds_to_mark(name, files[:count], Path(folder, "marks.csv")) for count in FILE_COUNTS]
        for count, seconds in zip(FILE_COUNTS[1:], times[1:], strict=True):
            print(f"| {name} | {count} | {seconds:.1f} | {1000 * (seconds - times[0]) / (count - 1):.0f} |")


if __name__ == "__main__":
    main()
