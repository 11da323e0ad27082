"""One user's scene with its history. Every change returns a new workspace."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from perceptron_core import limits
from perceptron_core.errors import InputError, whole_number
from perceptron_core.scenes import edits
from perceptron_core.scenes.scene import Scene

UNDO_DEPTH = 200


class Version(NamedTuple):
    """The scene at some moment. `sheet` changes when a whole new set of points is loaded."""

    scene: Scene
    sheet: int


class Cue(NamedTuple):
    """A step that the player is to go to, once. The browser owns the step otherwise."""

    number: int = 0
    step: int = 0


NO_CUE = Cue()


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
    revision: int = 0
    """How many times the scene has changed."""
    client: str = ""
    applied: int = 0
    refusal: str = ""
    cue: Cue = NO_CUE

    def load(self, scene: Scene, origin: object = None) -> "Workspace":
        """With another scene, to be seen from its start. Undo brings back the old."""
        sheet = 1 + max(version.sheet for version in (self._now, *self.undo, *self.redo))
        return replace(self._advanced(Version(scene, sheet)), origin=origin)

    def cued(self, step: int) -> "Workspace":
        """With the player sent to a step."""
        return replace(self, cue=Cue(self.cue.number + 1, step))

    def changed(self, scene: Scene, gesture: int | None = None) -> "Workspace":
        """With a change to the scene, which keeps the user's place in it."""
        if scene == self.scene:
            return self
        version = Version(scene, self.sheet)
        if gesture is not None and gesture == self.gesture:
            return replace(self._showing(version, self.undo, ()), gesture=gesture)
        return replace(self._advanced(version), gesture=gesture)

    def receive(
        self, client: str, numbered: Iterable[Mapping[str, Any]], locked: bool = False
    ) -> "Workspace":
        """With each of a browser's edits applied once, however often it is sent."""
        space = self if client == self.client else replace(self, client=client, applied=0)
        for edit in numbered:
            if edit["number"] > space.applied:
                try:
                    if locked and edit["op"] in edits.ON_POINTS:
                        raise InputError("The points are locked for this exercise.")
                    space = replace(space, applied=edit["number"], refusal="")._edited(edit)
                except InputError as error:
                    space = replace(space, applied=edit["number"], refusal=str(error))
        return space

    def _edited(self, edit: Mapping[str, Any]) -> "Workspace":
        match edit["op"]:
            case "undo" if self.undo:
                return self._showing(self.undo[-1], self.undo[:-1], (*self.redo, self._now))
            case "redo" if self.redo:
                return self._showing(self.redo[-1], (*self.undo, self._now), self.redo[:-1])
            case "pick":
                run = self.scene.run()
                scene = edits.picked(self.scene, run, edit["row"], edit["step"])
                return self.changed(scene).cued(edit["step"] + 1)
            case "more":
                allowance = whole_number("The limit", edit["updates"], 1, limits.PAGE_UPDATES)
                return self.changed(replace(self.scene, allowance=allowance))
        return self.changed(edits.applied(self.scene, edit), edit.get("gesture"))

    @property
    def _now(self) -> Version:
        return Version(self.scene, self.sheet)

    def _advanced(self, version: Version) -> "Workspace":
        return self._showing(version, (*self.undo, self._now)[-UNDO_DEPTH:], ())

    def _showing(
        self, version: Version, undo: tuple[Version, ...], redo: tuple[Version, ...]
    ) -> "Workspace":
        fresh: dict[str, Any] = {"gesture": None, "revision": self.revision + 1, "refusal": ""}
        return replace(self, **version._asdict(), undo=undo, redo=redo, **fresh)
