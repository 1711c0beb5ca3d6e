"""Answers the requests of the side pane, of dialogs and of the lesson card.

All three show blocks, which are texts, charts and controls. A request's `subject` says whose blocks it wants.
It is either the name of a view, such as the kernel matrix or the Data dialog, or a `LessonPosition` in a
lesson.

The server remembers nothing between requests. So when the user uses a control, the blocks are built again
from the present scene, to find that control and run its handler.
"""

from collections import ChainMap
from collections.abc import Sequence
from functools import partial

from core.errors import InputError
from explorer.data.generated_points import is_example
from explorer.data.uploads import FileNotOnServerError
from explorer.export.dialogs import EXPORT_DIALOGS
from explorer.lessons.card import card_blocks
from explorer.lessons.course import Course
from explorer.lessons.homework.marks_dialog import marks_blocks
from explorer.scene.edits import Edit, SelectPanel, ShowView
from explorer.scene.protocol.blocks import Block, Choice, MainFigure, Note, Row, find_controls
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.messages import (
    ShowViewRequest,
    UseControlRequest,
    ViewReply,
    ViewRequest,
)
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.read_tracking import track_reads
from explorer.service.errors import user_message_for
from explorer.ui.blocks import Blocks, NextColumn
from explorer.views import VIEWS
from explorer.views.context import Context
from explorer.views.restore_example import bring_example_back, set_example_aside
from explorer.views.stage import bare_option, is_pane_closed, stage_option

PANES = ChainMap(EXPORT_DIALOGS, VIEWS)
"""Everything that a request can ask for by name: the dialogs for exporting, and all views."""
# These two are about lessons, which views know nothing of.
MARKS_DIALOG = "marks"
EDITOR = "editor"


def render_pane(course: Course, request: ViewRequest) -> ViewReply:
    """Return the blocks of a view or of a lesson card, and the parts of the scene that they depend on."""
    scene, reads = track_reads(request.scene)
    context = Context(
        scene,
        request.state,
        request.interactive,
        answers=request.answers,
        draft=request.draft,
        open_place=request.open_place,
        marking=request.marking,
        uses_class_pair=_follows_class_pair(request),
    )
    columns = _arrange_in_columns(_build_blocks(course, request.subject, context))
    all_blocks = [block for column in columns for block in column]
    if request.slide is not None:
        columns = [_figure_with_controls(all_blocks, request.slide.keep)]
    elif isinstance(request.subject, str) and bare_option(request.subject).read(scene):
        columns = [_figure_with_controls(all_blocks, keep=())]

    # Building the blocks may have changed the context, so these are read only now.
    changed_answers = None if context.answers == request.answers else context.answers
    return ViewReply(
        columns=columns,
        state=context.state,
        again=context.has_more_to_compute,
        answers=changed_answers,
        reads=list(reads),
    )


def use_control(course: Course, request: UseControlRequest) -> Reaction:
    """Run the handler of the control that the user has used. A control that is gone by now does nothing.

    Blocks are built one at a time, so those that follow the control are never computed.
    """
    context = Context(
        request.scene,
        request.state,
        answers=request.answers,
        draft=request.draft,
        open_place=request.open_place,
        marking=request.marking,
        uses_class_pair=_follows_class_pair(request),
    )
    for control in find_controls(_build_blocks(course, request.subject, context)):
        if control.name == request.control and control.handler:
            return control.handler(request.input)
    return Reaction()


def open_view(request: ShowViewRequest) -> Reaction:
    """Return the edits that open a view in the side pane, or that close the pane if no view is named.

    If the selected panel does not suit the view, the first panel that does is selected. If none does and the
    points are only the app's example, the view may change the scene to suit itself.
    """
    scene = request.scene
    if request.view is None:
        return react_with_edits(ShowView(view=None), *bring_example_back(scene))

    opening_edits: list[Edit] = [ShowView(view=request.view)]
    if is_pane_closed(scene, request.view):
        opening_edits.append(stage_option(request.view).reset())
    if bare_option(request.view).read(scene):
        opening_edits.append(bare_option(request.view).reset())

    view = VIEWS.get(request.view)
    if view is None or view.suits(scene):
        return react_with_edits(*opening_edits)
    for index in range(len(scene.panels)):
        if view.suits(scene.model_copy(update={"active": index})):
            return react_with_edits(SelectPanel(panel=index), *opening_edits)

    requirement = view.requirement
    if requirement and requirement.remedy_for_example and is_example(scene) and scene.mode == "two":
        if requirement.shows_view_example:
            # The view loads points of its own. The example is kept, and comes back when the pane closes.
            opening_edits.append(set_example_aside(scene))
        return react_with_edits(*requirement.remedy_for_example(scene).edits, *opening_edits)
    return react_with_edits(*opening_edits)


def _open_tab(context: Context, view: str) -> Reaction:
    plain_scene = context.scene.whole.model_copy()  # A request takes no scene that records what is read.
    return open_view(ShowViewRequest(scene=plain_scene, view=view))


def _follows_class_pair(request: ViewRequest) -> bool:
    """Return whether the subject sees only the pair of classes that the selected panel shows, if it has one.

    Dialogs and lesson cards do not. They are about the whole scene, and suit any task.
    """
    if not isinstance(request.subject, str):
        return False
    view = VIEWS.get(request.subject)
    return view is not None and view.modes is not None


def _build_blocks(course: Course, subject: str | LessonPosition, context: Context) -> Blocks:
    """Yield the subject's blocks. If an error stops them, yield a last block that explains it to the user."""
    try:
        if isinstance(subject, LessonPosition):
            yield from card_blocks(course, subject, context)
        elif subject == MARKS_DIALOG:
            yield from marks_blocks(course, context)
        elif subject == EDITOR:
            from explorer.lessons.editor.pane import editor_blocks  # late, since only authors need it

            yield from editor_blocks(context)
        elif subject in PANES:
            yield PANES[subject].tab_control(subject, partial(_open_tab, context))
            yield from PANES[subject].blocks(context)
        else:
            raise InputError("There is no such view. Choose one under Explore.")
    except FileNotOnServerError:
        raise  # The server lacks the scene's file. The page must learn that, so that it sends the file again.
    except Exception as error:
        yield Note(text=user_message_for(error), look="problem")


def _arrange_in_columns(blocks: Blocks) -> list[list[Block]]:
    """Split the blocks into columns at each `NextColumn`, and drop each None."""
    columns: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, NextColumn):
            columns.append([])
        elif isinstance(block, MainFigure):
            # A view yields its controls before the work that may fail, but its figure is shown first.
            # Only a view's tabs stay above it.
            has_tabs = bool(columns[-1]) and isinstance(columns[-1][0], Choice)
            columns[-1].insert(1 if has_tabs else 0, block)
        elif block is not None:
            columns[-1].append(block)
    return columns


def _is_figure(block: Block) -> bool:
    return isinstance(block, MainFigure) or (isinstance(block, Row) and block.is_figure)


def _shows_prediction(block: Block) -> bool:
    items = block.items if isinstance(block, Row) else [block]
    return any(isinstance(item, Note) and item.look == "prediction" for item in items)


def _figure_with_controls(blocks: list[Block], keep: Sequence[str] | None) -> list[Block]:
    """Return the blocks that a slide or a bare view shows: the main figure, and one row of controls.

    The row has the controls that `keep` names. By default it is the view's first row. The SVM's prediction
    for what the user has drawn or typed stays with the figure.
    """
    figures = [block for block in blocks if _is_figure(block)]
    if not figures:
        return blocks  # They say why the view has no figure just now.
    figures += [block for block in blocks if _shows_prediction(block)]
    rows = [block for block in blocks if isinstance(block, Row) and not block.is_figure]
    if keep is None:
        return figures + rows[:1]

    items = [item for row in rows for item in row.items]
    kept_controls = [item for item in items if getattr(item, "name", None) in keep]
    if not kept_controls:
        return figures
    return [*figures, Row(items=kept_controls)]
