"""What a layer is drawn from."""

from dataclasses import dataclass, field

import numpy as np

from core.analysis.probability import Calibration
from core.arrays import Floats, Ints
from core.kernels import Linear
from core.models.fit import Fit
from core.models.model import Model
from explorer.plane.picture import Picture
from explorer.scene.protocol.frames import Canvas
from explorer.scene.value import Panel, Scene


@dataclass(frozen=True)
class Subject:
    scene: Scene  # as the panel shows it
    canvas: Canvas
    model: Model | None  # None where there is no answer, or it is to stay hidden
    rows: Ints | None = None  # the scene's points that it was fitted on, if not all
    hurried: bool = False
    picture: Picture | None = None
    calibration: Calibration | None = None  # if the probabilities are shown
    taken: list[Floats] = field(default_factory=list)  # pixels that the words of later layers keep clear of

    @property
    def panel(self) -> Panel:
        return self.scene.panels[self.canvas.panel]

    @property
    def is_linear(self) -> bool:
        """Whether it has two classes and the linear kernel."""
        return isinstance(self.panel.k, Linear) and self.scene.mode == "two"

    @property
    def sloped_fit(self) -> Fit | None:
        """The fit, if it is one for two classes, and has a boundary."""
        return self.model.machine if type(self.model) is Model and not self.model.machine.flat else None

    @property
    def corners(self) -> Floats:
        """The window's lower left and upper right, in rows."""
        return np.array([self.canvas.window.x, self.canvas.window.y]).T

    @property
    def scale(self) -> Floats:
        """Pixels per unit, along each axis."""
        return np.array([self.canvas.width, self.canvas.height]) / np.diff(self.corners, axis=0)[0]

    def pixels(self, X: Floats) -> Floats:
        """From the window's lower left."""
        return (X - self.corners[0]) * self.scale

    def stretched(self, direction: Floats, share: float) -> Floats:
        """The vector in this direction that is this share of the canvas's shorter side long."""
        length = share * min(self.canvas.width, self.canvas.height)
        return direction * (length / float(np.hypot(*direction * self.scale)))
