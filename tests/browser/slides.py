from pathlib import Path

SCRIPT = Path(__file__).with_name("slide-faults.js").read_text(encoding="utf-8").replace("export ", "")


def inspected(page):
    """The slide's faults, its count of words, and its type and its figure as shares of the window."""
    return page.js(f"{SCRIPT} return inspect()")
