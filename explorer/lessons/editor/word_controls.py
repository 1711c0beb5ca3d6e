"""The editor's fields for the words and formulas of a step or a build. The slide follows each key."""

from explorer.lessons.editor.draft import OpenDraft
from explorer.lessons.quantity_table import QUANTITIES
from explorer.scene.protocol.blocks import Choice, TextField
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import Blocks, row
from explorer.ui.controls import action_button, choice, text_field
from explorer.ui.notation import in_notation
from explorer.ui.typesetting.markdown import MAX_TEXT_LENGTH


def _written(draft: OpenDraft, path: str) -> str:
    """Return the text under a key such as "say" or "question.hint", or "" if there is none."""
    value: object = draft.table
    for key in path.split("."):
        value = value.get(key, "") if isinstance(value, dict) else ""
    return str(value)


def words_field(draft: OpenDraft, path: str, label: str, lines: int = 1) -> TextField:
    """Return a field for the text under this key. An empty one removes the key, unless that is required."""
    is_required = path == "question.text" or (draft.build == 0 and path in ("title", "text"))

    def store(typed: str) -> Reaction:
        return draft.change_keys({path: typed if typed or is_required else None}, field=path)

    written = _written(draft, path)
    lines = max(lines, 2) if "\n" in written else lines  # A field of one line would drop the line breaks.
    # With the position in its name, a late key stroke cannot land in another step.
    name = f"{path} {draft.version.step} {draft.build}"
    return text_field(name, label, written, store, max_length=MAX_TEXT_LENGTH, lines=lines, live=True)


def quantity_titles() -> dict[str, str]:
    return {name: f"{name}: {in_notation(quantity.title)}" for name, quantity in QUANTITIES.items()}


def word_blocks(draft: OpenDraft) -> Blocks:
    if draft.build == 0:
        yield row(words_field(draft, "title", "Title"))
    yield row(words_field(draft, "text", "Words, with $formulas$", lines=7))
    yield row(_live_number_menu(), action_button("Add a picture…", "open-file", "data"))
    yield row(words_field(draft, "say", "Shorter words for the slide, if any", lines=2))
    yield row(words_field(draft, "line", "A line of a derivation, in TeX"))
    if "line" in draft.table:
        yield row(words_field(draft, "why", "Its reason"))
        yield row(words_field(draft, "value", "Its value, such as = {{margin}}"))
    if draft.build == 0:
        yield row(words_field(draft, "try", "Something to try at the end"))


def _live_number_menu() -> Choice:
    """Return the list of live numbers. The page itself types a choice into the field that was last used."""
    titles = {"": "Choose…"} | {f"{{{{{name}}}}}": title for name, title in quantity_titles().items()}
    menu = choice("live-number", "Insert a live number", titles, "", lambda _: Reaction())
    return menu.model_copy(update={"inserts": True})
