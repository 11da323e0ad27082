"""One user's scene with its history. Every change returns a new workspace."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from perceptron_core import limits
from perceptron_core.data.dataset import Dataset
from perceptron_core.errors import InputError, whole_number
from perceptron_core.learning.settings import Settings
from perceptron_core.scenes import edits
from perceptron_core.scenes.scene import Scene

UNDO_DEPTH = 200


class Version(NamedTuple):
    """The points at some moment. `sheet` changes when a whole new set is loaded."""

    data: Dataset
    title: str
    sheet: int


@dataclass(frozen=True)
class Workspace:
    """The scene, what can be undone, and how far the browser's numbered edits have been applied."""

    scene: Scene
    sheet: int = 0
    undo: tuple[Version, ...] = ()
    redo: tuple[Version, ...] = ()
    gesture: int | None = None
    """The drag that made the last change. All its moves are undone together."""
    origin: object = None
    """What the last loaded points came from, so that they are not loaded twice."""
    allowance: int | None = None
    client: str = ""
    applied: int = 0
    refusal: str = ""

    def load(self, data: Dataset, title: str, origin: object = None) -> "Workspace":
        """With a new set of points. Undo brings back the old."""
        sheet = 1 + max(version.sheet for version in (self._now, *self.undo, *self.redo))
        return replace(self._advanced(Version(data, title, sheet)), origin=origin)

    def with_settings(self, settings: Settings) -> "Workspace":
        """With the same points trained another way."""
        if settings == self.scene.settings:
            return self
        return replace(self, scene=replace(self.scene, settings=settings), allowance=None)

    def receive(self, client: str, numbered: Iterable[Mapping[str, Any]]) -> "Workspace":
        """With each of a browser's edits applied once, however often it is sent."""
        space = self if client == self.client else replace(self, client=client, applied=0)
        for edit in numbered:
            if edit["number"] > space.applied:
                try:
                    space = replace(space, applied=edit["number"], refusal="")._edited(edit)
                except InputError as error:
                    space = replace(space, applied=edit["number"], refusal=str(error))
        return space

    def _edited(self, edit: Mapping[str, Any]) -> "Workspace":
        data = self.scene.data
        match edit["op"]:
            case "undo" if self.undo:
                return self._showing(self.undo[-1], self.undo[:-1], (*self.redo, self._now))
            case "redo" if self.redo:
                return self._showing(self.redo[-1], (*self.undo, self._now), self.redo[:-1])
            case "more":
                allowance = whole_number("The limit", edit["updates"], 1, limits.PAGE_UPDATES)
                return replace(self, allowance=allowance)
            case "clear" if len(data):
                return self._changed(edits.erase(data, slice(None)))
            case "add":
                return self._changed(edits.add(data, edit["to"], edit["label"]))
            case "move" | "flip" | "erase" as op:
                row = edits.find(data, edit["row"], edit["at"])
                if row is not None and op == "move":
                    return self._changed(edits.move(data, row, edit["to"]), edit["gesture"])
                if row is not None:
                    return self._changed((edits.flip if op == "flip" else edits.erase)(data, row))
        return self

    @property
    def _now(self) -> Version:
        return Version(self.scene.data, self.scene.title, self.sheet)

    def _changed(self, data: Dataset, gesture: int | None = None) -> "Workspace":
        version = Version(data, self.scene.title.removesuffix(", edited") + ", edited", self.sheet)
        if gesture is not None and gesture == self.gesture:
            return replace(self._showing(version, self.undo, ()), gesture=gesture)
        return replace(self._advanced(version), gesture=gesture)

    def _advanced(self, version: Version) -> "Workspace":
        return self._showing(version, (*self.undo, self._now)[-UNDO_DEPTH:], ())

    def _showing(
        self, version: Version, undo: tuple[Version, ...], redo: tuple[Version, ...]
    ) -> "Workspace":
        settings = self.scene.settings
        if version.data.dimension != self.scene.data.dimension and settings.start != "random":
            settings = replace(settings, start=None)  # typed weights no longer fit
        return replace(
            self,
            scene=Scene(version.data, settings, version.title),
            sheet=version.sheet,
            undo=undo,
            redo=redo,
            gesture=None,
            allowance=None,
            refusal="",
        )
