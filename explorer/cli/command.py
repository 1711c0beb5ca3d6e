"""The `svm-explorer` command."""

import argparse
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from core.errors import InputError
from explorer.cli.flags import add_choice_flags

if TYPE_CHECKING:
    from explorer.server.routes import Start


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see svm-explorer --help.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svm-explorer",
        description="Open the SVM Explorer in your browser.",
        epilog="To fit a file without the page, see: svm-explorer fit --help",
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="data, a saved scene (.json) or a lesson (.toml)")
    add("--host", help="the address to listen on (default: 127.0.0.1)")
    add("--port", type=int, default=8050, help="default: 8050; 0 takes any free port")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--share", action="store_true", help="let the room's network in, and show the address as a QR code")
    add("--sample", action="store_true", help="take a stratified sample of a file that has too many rows")
    add_choice_flags(parser)
    return parser


def _start(flags: argparse.Namespace) -> "Start":
    from explorer import lessons
    from explorer.cli.flags import choice_from_flags, table_from_flags
    from explorer.data import loading
    from explorer.data.reading import scales_differ, select
    from explorer.data.reading.files import read_bytes
    from explorer.scene import formats as saving
    from explorer.scene.value import MAX_POINTS
    from explorer.server.routes import Start

    start = Start(loading.example(), lessons.built_in())
    if flags.file is None:
        return start
    path = Path(flags.file)
    if path.suffix.lower() == ".toml":
        start.lesson = f"own-{lessons.slug(path)}"
        start.lessons = {start.lesson: lessons.read_lesson(path)} | start.lessons
    elif path.suffix.lower() == ".json":
        start.scene = saving.scene_from_file(read_bytes(path))
    else:
        table = table_from_flags(flags.file, flags)
        choice = choice_from_flags(table, flags)
        dataset = select(table, choice)
        start.notices = [*table.notices, *dataset.notices]
        if len(dataset.X) > MAX_POINTS and not flags.sample:
            raise InputError(f"{loading.too_many(len(dataset.X))} Add --sample to show a stratified sample.")
        start.notices += loading.sampling_notice(len(dataset.X))
        if not choice.standardise and scales_differ(table, choice):
            start.notices.append("The columns' scales will not suit most kernels; consider --standardise.")
        start.scene = loading.from_dataset(dataset)
    return start


def _serve(argv: list[str]) -> int:
    flags = _parser().parse_args(argv)
    from explorer.server import serving

    start = _start(flags)
    listener = serving.listen(flags.host or ("0.0.0.0" if flags.share else "127.0.0.1"), flags.port)
    serving.prepare()
    serving.own_the_process()
    rooms = serving.room_addresses(listener) if flags.share else []
    start.room = rooms[0] if rooms else None
    server = serving.make_server(start, listener)
    for notice in start.notices:
        print(notice, file=sys.stderr)
    print(f"SVM Explorer is at {serving.address(listener)} (Ctrl+C stops it)", flush=True)
    if start.room:
        print(f"Anyone on this network can open {' or '.join(rooms)}", flush=True)
        if sys.stdout.isatty():
            import segno

            segno.make(start.room).terminal(compact=True)
    if not flags.no_browser:
        threading.Thread(target=webbrowser.open, args=[serving.address(listener)], daemon=True).start()
    server.run()
    return 0


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        if argv[:1] == ["fit"]:
            from explorer.cli.fit import run

            return run(argv[1:])
        return _serve(argv)
    except InputError as refusal:
        print("svm-explorer:", *str(refusal).split(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
