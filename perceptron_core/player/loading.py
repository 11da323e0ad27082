"""The messages that bring in points: examples, generators, files, the grid and test points."""

from dataclasses import replace

from perceptron_core import status
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.files.formats import read_table
from perceptron_core.data.files.reading import Reading, read_like
from perceptron_core.data.formatting import count
from perceptron_core.data.generators import GENERATORS, Recipe, recipe
from perceptron_core.data.grid import from_grid
from perceptron_core.data.scaling import standardised
from perceptron_core.data.splitting import joined
from perceptron_core.errors import InputError
from perceptron_core.learning.settings import Settings
from perceptron_core.player.controls import recipe_shown, upload_shown
from perceptron_core.player.messages import (
    LoadExample,
    LoadScene,
    Message,
    OpenFile,
    Restore,
    Set,
    UseGrid,
)
from perceptron_core.player.state import Refusal, State
from perceptron_core.protocol import Command, Press
from perceptron_core.runs.run import Run
from perceptron_core.scenes.beyond import with_test_points
from perceptron_core.scenes.saving import from_file, is_scene_file
from perceptron_core.scenes.scene import Scene
from perceptron_core.scenes.upload import Upload
from perceptron_core.work import Follow, awaited

_STANDARDISING_S = 2e-7
_NOT_STORED = (
    "This address names points that were too many for a link, and this browser does not have "
    "them. Ask for the scene as a file. The starter points are shown instead."
)


def loaded(state: State, message: Message, follow: Follow) -> State:
    """Give the state after one of those messages. Undo brings back the points that it replaces."""
    space, scene, upload = state.workspace, state.scene, upload_shown(state)
    match message:
        case Set("points", "source", source):
            return replace(state, source=source)
        case Set("points", "example", name):
            return loaded(state, LoadExample(name), follow)
        case Set("points", name, value):
            values = vars(recipe_shown(state)) | {name: value}
            if name == "kind":
                values["knob"] = getattr(GENERATORS[value].knob, "default", 0)
            return _generated(state, recipe(**values))
        case Press("generate"):
            return _generated(state, recipe_shown(state))
        case LoadExample(name, is_flat):
            scene = scene.with_points(EXAMPLES[name].make(), EXAMPLES[name].title)
            return _with_scene(
                state, scene.adjusted("lift", "none").adjusted("bias", "none") if is_flat else scene
            )
        case LoadScene(other):
            return _with_scene(state, other)
        case UseGrid(rows):
            return state.showing(space.load(scene.edited(from_grid(scene.data, rows))))
        case OpenFile(_, content, "test"):
            reading = awaited(follow, _test_points, content, scene.data)
            state = state.showing(space.changed(replace(scene, test=reading.data)))
            return replace(state, note=" ".join(reading.notes))
        case OpenFile(_, content, "labels") if upload:
            return _offered(state, replace(upload, labels=content, answers={}), follow)
        case OpenFile(_, content, "points") if is_scene_file(content):
            return replace(
                _with_scene(state, *awaited(follow, from_file, content)),
                note="Opened as a saved scene.",
            )
        case OpenFile(name, content, "points"):
            return _offered(
                state, Upload(name, content, scene.settings.rule_type.has_many_classes), follow
            )
        case Set("reading", name, value) if upload:
            return _offered(state, upload.answered(name, value), follow)
        case Press("use table") if upload:
            return _offered(state, replace(upload, needs_a_look=False), follow)
        case Press("hold out"):
            return state.showing(space.changed(with_test_points(scene)))
        case Press("join test" | "drop test" as name) if scene.test:
            scene = scene.edited(joined(scene.data, scene.test)) if name == "join test" else scene
            return state.showing(space.changed(replace(scene, test=None)))
        case Restore(text) if state.wanted:
            return _restored(replace(state, wanted=""), text, follow)
    return state


def replaces_points(message: Message) -> bool:
    """Say whether a message makes it pointless to go on reading an earlier file."""
    is_generated = (
        isinstance(message, Set) and message.group == "points" and message.name != "source"
    )
    loads = isinstance(message, LoadExample | LoadScene | OpenFile | UseGrid)
    return loads or is_generated or message in (Press("generate"), Command("clear"))


def _test_points(content: bytes, like: Dataset) -> Reading:
    return read_like(read_table(content), like)


def _with_scene(state: State, scene: Scene, step: int = 0) -> State:
    return replace(state.owning(state.own.load(scene, step)), upload=None)


def _generated(state: State, made: Recipe) -> State:
    title = f"{GENERATORS[made.kind].title}, seed {made.seed}"
    return replace(
        _with_scene(state, state.scene.with_points(made.make(), title, made)), recipe=made
    )


def _offered(state: State, upload: Upload, follow: Follow) -> State:
    """Load a table's points, unless there is a question, a problem, or a reading to agree to."""
    upload = replace(upload, attempt=(attempt := upload.read(follow)))
    if attempt.reading and upload.needs_a_look is None:
        upload = replace(upload, needs_a_look=attempt.reading.needs_a_look)
    if attempt.reading is None or upload.needs_a_look:
        return replace(state, upload=upload)
    try:
        scene = state.scene.with_points(attempt.data, upload.name)
    except InputError as error:
        return replace(state, upload=upload, refusal=Refusal("file", str(error)))
    return _with_scene(state, replace(scene, upload=upload))


def _restored(state: State, text: str | None, follow: Follow) -> State:
    try:
        if text is None:
            raise InputError(_NOT_STORED)
        scene = awaited(follow, from_file, text.encode()).scene
    except InputError as error:
        return replace(state, own=state.own.at(0), refusal=Refusal("link", str(error)))
    return replace(state, own=replace(state.own, scene=scene))


def effect_of_standardising(data: Dataset, settings: Settings) -> str:
    """Say what it does to the bound, under these settings."""
    status.tell("Standardising", ahead=_STANDARDISING_S * data.numerators.size)
    untrained = replace(settings, max_updates=0)
    before, after = (
        "unknown" if run.certificate.unknown else "none" if run.bound is None else count(run.bound)
        for run in (Run(each, untrained) for each in (data, standardised(data)))
    )
    return f"The bound is {before} as read, and {after} standardised."
