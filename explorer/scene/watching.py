"""Finds out which parts of a scene an answer depends on, by noting what is read to make it."""

from typing import Any, cast

from pydantic import BaseModel

from explorer.scene.value import Panel, Scene

Path = tuple[str | int, ...]


class _Watcher:
    """Stands in for a model. Its properties and methods run on the stand-in, so their reads count too."""

    def __init__(self, model: BaseModel, path: Path, reads: set[Path]) -> None:
        self._model, self._path, self._reads = model, path, reads

    def __getattr__(self, name: str) -> Any:
        kind, path = type(self._model), (*self._path, name)
        if name in kind.model_fields:
            return self._field(getattr(self._model, name), path)
        if name == "changed" or hasattr(BaseModel, name):  # these copy the whole
            self._reads.add(self._path)
            return getattr(self._model, name)
        return getattr(kind, name).__get__(self)

    def _field(self, value: Any, path: Path) -> Any:
        if path == ("options",):
            return _Options(value, self._reads)
        if path == ("panels",):
            self._reads.add(("panels", "length"))
            return tuple(
                cast(Panel, _Watcher(panel, (*path, n), self._reads)) for n, panel in enumerate(value)
            )
        self._reads.add(path)
        return value


class _Options:
    def __init__(self, options: dict[str, object], reads: set[Path]) -> None:
        self._options, self._reads = options, reads

    def get(self, name: str, default: object = None) -> object:
        self._reads.add(("options", name))
        return self._options.get(name, default)


def watched(scene: Scene) -> tuple[Scene, set[Path]]:
    """A stand-in for the scene, and the paths of what is read from it from now on."""
    reads: set[Path] = set()
    return cast(Scene, _Watcher(scene, (), reads)), reads
