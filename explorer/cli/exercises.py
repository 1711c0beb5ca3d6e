"""The subcommand `svm-explorer exercises`, which writes numbered variants of an exam and their answer key."""

from pathlib import Path

from core.errors import InputError
from explorer.cli import exit_status
from explorer.cli.flags import Parser
from explorer.cli.output_files import write_output
from explorer.data.reading.wording import quoted
from explorer.data.typed_numbers import parse_typed_integer, parse_typed_seed


def run(argv: list[str]) -> int:
    """Run the command on the arguments after `exercises`, and return its exit status."""
    parser = Parser(
        prog="svm-explorer exercises",
        description="Write variants of an exam to solve by hand, and one answer key. Each variant has a hard "
        "margin, a soft margin and a quadratic feature map.",
    )
    parser.add_argument("--count", default="1", metavar="N", help="the number of variants; default: 1")
    parser.add_argument(
        "--seed", default="0", metavar="N", help="another seed gives other variants; default: 0"
    )
    parser.add_argument("-o", "--output", required=True, metavar="FILE.zip")
    flags = parser.parse_args(argv)
    output = Path(flags.output)
    if output.suffix.lower() != ".zip":
        raise InputError(f"The file's name must end in .zip; it is {quoted(output.name)}.")

    # These take a moment to load, which --help and a mistyped flag should not wait for.
    from explorer.export.exam_variants import MAX_VARIANTS, draw_variants
    from explorer.export.paper.exam_pages import exam_variants_zip

    count = parse_typed_integer(flags.count, "--count", 1, MAX_VARIANTS)
    variants = draw_variants(count, parse_typed_seed(flags.seed, "--seed"))
    write_output(output, exam_variants_zip(variants))
    return exit_status.SUCCESS
