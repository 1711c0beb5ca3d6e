"""The lesson that the user is writing in the editor. The browser stores it, and sends it with requests."""

import json
from typing import Annotated

from pydantic import Field, model_validator

from explorer.scene.base_types import Name, ValueObject
from explorer.scene.protocol.lessons import DraftText, Files

MAX_UNDO_STEPS = 100


class DraftVersion(ValueObject):
    """The lesson at one moment."""

    text: DraftText = ""  # in TOML. It is empty until the user begins a lesson.
    pictures: Files = ()  # The browser keeps their content, as it does for any file that was opened.
    step: Annotated[int, Field(ge=0)] = 0  # the one that is being edited, counted from 0
    build: Annotated[int, Field(ge=0)] = 0  # 0 for the step's own table, and from 1 for its [[step.build]]


Versions = Annotated[tuple[DraftVersion, ...], Field(max_length=MAX_UNDO_STEPS)]


class LessonDraft(ValueObject):
    """The lesson, with the versions that Undo and Redo lead to. In both lists the nearest is the last."""

    present: DraftVersion = DraftVersion()
    past: Versions = ()
    future: Versions = ()
    last_field: Name = ""  # the field that was last typed in. Further typing there joins that step to undo.

    @model_validator(mode="before")
    @classmethod
    def _migrate_list_of_scenes(cls, stored: object) -> object:
        """Read a draft of version 1.0.0, which had a title and steps with a title, a text and a scene."""
        if not isinstance(stored, dict) or not {"title", "steps"} & stored.keys():
            return stored
        steps = stored.get("steps") or []
        if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
            raise ValueError("the steps are damaged")
        lines = [_toml_line("title", stored.get("title", "My lesson"))]
        for number, step in enumerate(steps, 1):
            lines += ["", "[[step]]", _toml_line("title", step.get("title") or f"Step {number}")]
            lines += [
                _toml_line("text", step.get("text", "")),
                _toml_line("link", f"#scene={step.get('scene')}"),
            ]
            lines.append('controls = ["points", "C", "parameters"]')
        return {"present": {"text": "\n".join(lines) + "\n" if steps else ""}}


def _toml_line(key: str, text: object) -> str:
    # A JSON string is a TOML string too, once its delete characters are escaped.
    return f"{key} = " + json.dumps(str(text), ensure_ascii=False).replace("\x7f", "\\u007f")
