"""Defines the context that a view is given for each request.

Some terms:

- The scene is all that the page shows: the points, the panels and the views' options.
- A panel is one plot of the points, with an SVM of its own.
- A view (see `view.py`) explains the selected panel. It fills the side pane with blocks, such as figures and
  text, and may draw an overlay on top of that panel.
- A sheet is a view that opens from the top bar as a dialog.
- A machine is one fitted SVM. A model for more than two classes has several.
"""

from dataclasses import dataclass, field
from functools import cached_property

from core.analysis.sampling import stratified_sample
from core.arrays import Ints
from core.errors import InputError
from core.formulations.c_svm import CSvm
from core.formulations.formulation import Formulation
from core.models.fit import Fit, Status
from core.models.model import Model
from explorer.plane.models import panel_model, panel_svm
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.protocol.blocks import Note
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import AnswerRecord, LessonPosition, Marking
from explorer.scene.protocol.reactions import ViewState
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui.blocks import note
from explorer.ui.notation import remark_in_notation


@dataclass
class Context:
    """The input of one request to a view, with the selected panel's model, which is fitted on first use.

    The server records which parts of the scene the view reads, and the page repeats the request when one of
    them changes. So a view should read only what it needs.

    An `InputError` from a view ends its blocks, and the pane shows the error's message after them.
    """

    scene: Scene
    # What the view remembers outside the scene, such as a table's page. The view may assign a new state.
    state: ViewState = field(default_factory=ViewState)
    # Whether the user is dragging, so that a fast reply matters more than a complete one.
    interactive: bool = False
    # The rectangle of the plane that the selected panel shows. Only a request for an overlay has it.
    window: Window | None = None
    # The width and the height of that rectangle on the screen.
    pixels: tuple[float, float] = (500, 500)
    # The student's answers to a lesson's questions. Only a lesson's card gets them, and it may add to them.
    answers: AnswerRecord = field(default_factory=AnswerRecord)
    # The lesson that the user is writing. Only the editor gets it, and the slide that is on the screen.
    draft: LessonDraft = field(default_factory=LessonDraft)
    open_place: LessonPosition | None = None
    # The files of a homework. Only the dialog that marks them gets them.
    marking: Marking | None = None
    # A view sets this if it has more to compute. The page then repeats the request.
    has_more_to_compute: bool = False
    # Whether `scene` is cut down to two classes if the selected panel shows only one machine of many.
    uses_class_pair: bool = True
    _model: Model | None = None

    def __post_init__(self) -> None:
        if self.uses_class_pair:
            self.scene = scene_for_panel(self.scene, self.scene.active)

    @cached_property
    def formulation(self) -> Formulation:
        """The selected panel's SVM before it is solved: its kind, its points and its parameters."""
        return panel_svm(self.scene, self.scene.active)

    @property
    def svm(self) -> CSvm:
        """The selected panel's two-class C-SVM. For a ν-SVM, it is the C-SVM with the same solution."""
        if isinstance(self.formulation, CSvm):
            return self.formulation
        return CSvm.from_fit(self.fit)

    @property
    def model(self) -> Model:
        """The selected panel's model, even if the solver found no boundary."""
        # This is no cached_property, because in Python 3.11 that has one lock for all instances.
        # One slow fit would then hold up every client.
        if self._model is None:
            self._model = panel_model(self.scene, self.scene.active, self.interactive)
        return self._model

    @property
    def solved_model(self) -> Model:
        """The selected panel's model. Raises an InputError with the reason if there is no boundary."""
        model = self.model
        if model.status == Status.NOT_SEPARABLE or any(fit.w_is_zero for fit in model.machines):
            raise InputError(remark_in_notation(model.remark))
        return model

    @property
    def fit(self) -> Fit:
        """The only machine of a two-class model. Raises an InputError for any other task."""
        # The models for regression, novelty detection and more classes are subclasses of Model.
        if type(self.solved_model) is not Model:
            raise InputError("This needs two classes.")
        return self.model.machine

    def state_with(self, **changes: object) -> ViewState:
        """Return a copy of the view's state in which these fields are changed."""
        return self.state.model_copy(update=changes)

    def remark_note(self) -> Note | None:
        """Return a note with the model's remark, such as that the solver stopped early, if it has one."""
        if self.interactive and self.solved_model.out_of_time:
            return None  # During a drag the solver gets little time, so running out of it is normal.
        return note(remark_in_notation(self.solved_model.remark))

    def sample_rows(self, max_count: int) -> Ints:
        """Return the points' row numbers, ordered by class. Of too many, return a stratified sample."""
        if len(self.scene.points) == 0:
            raise InputError("There are no points yet. Click the plane to add some.")
        return stratified_sample(self.scene.points.targets, max_count)

    def sampling_note(self, rows: Ints) -> Note | None:
        """Return a note which says that these rows are only a sample, or None if they are all the points."""
        total = len(self.scene.points)
        if len(rows) >= total:
            return None
        return note(f"This uses a stratified sample of {len(rows):,} of the {total:,} points.")
