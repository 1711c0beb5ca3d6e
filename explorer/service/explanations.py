"""Answers the request to explain a label or a word on the page from the glossary."""

from explorer.lessons.library_files import built_in_step_table
from explorer.scene.protocol.glossary import ExplainReply, Explanation
from explorer.scene.protocol.messages import ExplainRequest
from explorer.ui.glossary import entry_for_label
from explorer.ui.notation import in_notation


def explain(request: ExplainRequest) -> ExplainReply:
    entry = entry_for_label(in_notation(request.label), request.view, in_notation)
    if entry is None:
        return ExplainReply(explanation=None)
    lesson, _, number = entry.step.partition("/")
    title = in_notation(entry.title)
    explanation = Explanation(
        title=title[0].upper() + title[1:] if title[0].isascii() else title,
        text=in_notation(entry.text),
        mark=entry.mark,
        lesson=lesson,
        step=int(number),
        step_title=built_in_step_table(entry.step)["title"],
    )
    return ExplainReply(explanation=explanation)
