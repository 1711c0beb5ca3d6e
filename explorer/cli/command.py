"""The `svm-explorer` command. It runs a subcommand, such as `fit` or `check`, or serves the app.

Most imports are inside the functions, so that each subcommand loads only what it needs, and --help is fast.
"""

import argparse
import io
import sys
import threading
import webbrowser
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import InputError
from explorer.cli import exit_status
from explorer.cli.flags import Parser, add_choice_flags

if TYPE_CHECKING:
    from explorer.service.startup_settings import StartupSettings

SUBCOMMANDS = ("fit", "check", "figure", "site", "mark", "exercises")
"""Each is a module of this package, with a function `run`."""

_SECONDS_BEFORE_PREPARING_LESSONS = 3  # By then the page has opened, so this work does not slow it down.


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status. Bad input is reported in one line on standard error."""
    if argv is None:
        argv = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The console's encoding may lack characters in a file's names, or symbols such as γ.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _dispatch(argv)
    except InputError as error:
        one_line = " ".join(str(error).split())
        print(f"svm-explorer: {one_line}", file=sys.stderr)
        return exit_status.BAD_INPUT
    except KeyboardInterrupt:
        return exit_status.INTERRUPTED


def _dispatch(argv: list[str]) -> int:
    """Run the subcommand that the first argument names. If it names none, serve the app."""
    if argv and argv[0] in SUBCOMMANDS:
        status: int = import_module(f"explorer.cli.{argv[0]}").run(argv[1:])
        return status

    flags = build_serve_parser().parse_args(argv)
    if flags.version:
        print(f"svm-explorer {_installed_version()}")
    else:
        _serve(flags)
    return exit_status.SUCCESS


def build_serve_parser() -> argparse.ArgumentParser:
    """Return the parser for the command without a subcommand."""
    parser = Parser(
        prog="svm-explorer",
        description="Open the SVM Explorer in your browser.",
        epilog="To fit a file without the page, see: svm-explorer fit --help. "
        "To draw a scene for print: svm-explorer figure --help. "
        "To publish the app for students: svm-explorer site --help. "
        "To mark homework: svm-explorer mark --help. To write exam variants: svm-explorer exercises --help. "
        "To find the mistakes in a lesson: svm-explorer check LESSON.toml",
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="data, a saved scene (.json) or a lesson (.toml)")
    add("--host", help="the address to listen on (default: 127.0.0.1)")
    add("--port", type=int, default=8050, help="default: 8050; 0 takes any free port")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--share", action="store_true", help="let the room's network in, and show the address as a QR code")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a further name, such as a proxy's, by which FILE may be reached; can be repeated",
    )
    add("--sample", action="store_true", help="take a stratified sample of a file that has too many rows")
    add("--version", action="store_true", help="print the installed version and exit")
    add_choice_flags(parser)
    return parser


def _installed_version() -> str:
    from importlib import metadata

    try:
        return metadata.version("svm-explorer")
    except metadata.PackageNotFoundError:  # as with `python -m explorer` in a folder that was only copied
        raise InputError("This copy is not installed, so it has no version. Run: pip install .") from None


def _serve(flags: argparse.Namespace) -> None:
    """Start the web server, tell the user its address, and serve until the process is stopped."""
    from explorer.cli.startup_file import open_startup_file
    from explorer.server import access, serving
    from explorer.service.startup_settings import StartupSettings

    # `start` holds what a newly opened page begins with, and who may see it.
    start = StartupSettings() if flags.file is None else open_startup_file(Path(flags.file), flags)
    default_host = "0.0.0.0" if flags.share else "127.0.0.1"
    listener = serving.listen(flags.host or default_host, flags.port)

    # Tune the process for serving. That is repeated once the solver is loaded.
    serving.tune_process()
    serving.prepare_solver(then=serving.tune_process)

    network_urls = serving.list_network_urls(listener) if flags.share else []
    start.trusted_hosts = serving.trusted_host_names(listener, flags.allow_host)
    start.network_url = network_urls[0] if network_urls else None
    server = serving.make_server(start, listener)

    owner_url = access.owner_address(serving.local_url(listener), start)  # with the token, if there is a file
    _print_welcome(start, owner_url, network_urls)
    if not flags.no_browser:
        threading.Thread(target=webbrowser.open, args=[owner_url], daemon=True).start()
    _prepare_lessons_soon(start)
    server.run()


def _print_welcome(start: "StartupSettings", owner_url: str, network_urls: list[str]) -> None:
    """Print any notices about the opened file, and the addresses at which the app can be reached."""
    for notice in [*start.notices, *start.warnings]:
        print(notice, file=sys.stderr)
    print(f"SVM Explorer is at {owner_url} (Ctrl+C stops it)", flush=True)
    if start.file is not None:
        print("Keep the token to yourself: whoever has it can read every column of the file.", flush=True)
    if network_urls:
        print(f"Anyone on this network can open {' or '.join(network_urls)}", flush=True)
        if sys.stdout.isatty():
            import segno

            qr_code = segno.make(network_urls[0])
            qr_code.terminal(compact=True)


def _prepare_lessons_soon(start: "StartupSettings") -> None:
    """Build the steps of all lessons in the background, so that opening a lesson later is fast."""

    def prepare_lessons() -> None:
        for lesson in start.lessons.values():
            _ = lesson.steps  # The first use of this property builds the steps, and caches them.

    timer = threading.Timer(_SECONDS_BEFORE_PREPARING_LESSONS, prepare_lessons)
    timer.daemon = True
    timer.start()
