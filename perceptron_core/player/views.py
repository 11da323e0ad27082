"""From a state to what its player shows."""

from collections.abc import Hashable

from perceptron_core.course.answers import judged
from perceptron_core.data.gates import GATES
from perceptron_core.figures.plane import Overlays
from perceptron_core.player.address import address_of
from perceptron_core.player.beyond import FailurePlayback, LiftPlayback, playback_for
from perceptron_core.player.counting import CountsPlayback, DualPlayback
from perceptron_core.player.lecture import LectureNarrator, LecturePlayback
from perceptron_core.player.narration import Narrator
from perceptron_core.player.playback import SMALL_WINDOW, WINDOW, Playback
from perceptron_core.player.proof import ProofPlayback
from perceptron_core.player.question import Question
from perceptron_core.player.shortfall import ShortfallPlayback
from perceptron_core.player.state import State
from perceptron_core.player.weight_space import WeightPlayback
from perceptron_core.protocol import Editing, Frame, Judgement, Notice, PlayerMessage, PlayerReply
from perceptron_core.runs.run import Run
from perceptron_core.scenes.beyond import part_showing
from perceptron_core.scenes.saving import to_code
from perceptron_core.scenes.scene import Scene
from perceptron_core.theory.envelopes import PROOF_VIEWS

_LARGE = 30_000
"""A table with more entries gets few frames at first, so that it is shown sooner."""
_PLAYERS = {"lessons": "lesson", "or-example": "gate"}


def view_of(state: State) -> tuple[str, Hashable]:
    """Name the way in which the page shows its scene, and give what else that view depends on."""
    match state.page:
        case "lessons" if state.task.view in PROOF_VIEWS:
            return "proof", state.task.view
        case "lessons" if state.task.view == "weights":
            return "weights", "walk"
        case "lessons":
            return "playground", Overlays(*[state.task.view == "margin"] * 2)
        case "or-example":
            return "lecture", state.choice("gate")
        case "proof":
            return "proof", state.choice("move")
        case "weight-space":
            return "weights", state.choice("look")
        case "beyond":
            return state.part, None
    return state.choices.get("show", "playground"), Overlays(
        *(bool(state.choices.get(name)) for name in ("separator", "radius"))
    )


def playback_of(scene: Scene, view: str, detail: Hashable, run: Run | None = None) -> Playback:
    """Make the player's content for a scene in one of those views: its whole run, or this much."""
    run = run or scene.run()
    narrator = Narrator(run, scene.style)
    match view:
        case "proof" if "proof" in run.rule.pictures and detail in PROOF_VIEWS:
            return ProofPlayback(Narrator(run), str(detail), scene.own_line)
        case "weights":
            return WeightPlayback(narrator, str(detail))
        case "lecture":
            return LecturePlayback(LectureNarrator(run, GATES[str(detail)]))
        case "fails" | "lift":
            return (FailurePlayback if view == "fails" else LiftPlayback)(narrator)
        case "shortfall" if part_showing(scene) == view and len(run.data):
            return ShortfallPlayback(narrator, scene)
    overlays = detail if isinstance(detail, Overlays) else None
    kind = {"passes": CountsPlayback, "dual": DualPlayback}.get(view)
    playback = kind(narrator, overlays) if kind else playback_for(run, scene.style, overlays)
    if scene.asked_at:
        playback.question = Question(playback.narrator, scene.asked_at)
    return playback


def player_key(state: State) -> str:
    """Name the player. The browser keeps a step and a viewport for each name."""
    return "sample" if state.sample and state.has_own_points else _PLAYERS.get(state.page, "own")


def hidden_parts(state: State) -> list[str]:
    """Give the parts of the player that a link or a task hides."""
    return [*state.hidden, *(state.task.hidden if state.page == "lessons" else ())]


def frames_wanted(state: State, run: Run, message: PlayerMessage | None) -> tuple[int, int, bool]:
    """Give the step around which frames are needed, how many, and whether for slow motion."""
    space = state.workspace
    is_at_end = message and message["atEnd"] and message["place"]["jump"] == space.place["jump"]
    is_large = not run.is_whole or run.problem.z.integers.size > _LARGE
    is_hurried = message["edits"] if message else is_large
    size = SMALL_WINDOW if is_hurried else WINDOW
    return run.updates if is_at_end else space.step, size, space.mode == "slow"


def player_reply(
    state: State, message: PlayerMessage | None, playback: Playback, frames: list[Frame]
) -> PlayerReply:
    """Put together what the player gets in answer to its last message."""
    space, client = state.workspace, message["client"] if message else ""
    judgement: Judgement | None = None
    if message and (guess := message["guess"]):
        row, fault, is_readable = judged(playback.run, guess["step"], guess["text"])
        number, step = guess["number"], guess["step"]
        judgement = Judgement(
            number=number, step=step, row=row, fault=fault, isReadable=is_readable
        )
    return {
        "kind": "player",
        "key": player_key(state),
        "loaded": f"{space.name}:{space.loaded}",
        "place": space.place,
        "acknowledged": (client, *state.received.get(client, (0, 0))),
        "view": playback.view,
        "frames": frames,
        "hidden": hidden_parts(state),
        "editing": None if state.page == "or-example" else _editing(state, playback.view["notice"]),
        "judgement": judgement,
        "address": address_of(state),
    }


def _editing(state: State, notice: Notice | None) -> Editing:
    space, note = state.workspace, None
    title = "" if state.page == "lessons" else space.scene.caption
    if state.sample and state.has_own_points:
        title = f"A sample: your own points do not suit this part, and are kept · {title}"
    elif title and to_code(space.scene) is None:
        title = f"Too large for a link, and kept in this browser · {title}"
    if state.refusal.where in ("player", "choice part"):
        note = Notice(kind="refusal", text=state.refusal.text, offer=None)
    elif state.note and notice:
        note = Notice(
            kind=notice["kind"], text=f"{state.note} {notice['text']}", offer=notice["offer"]
        )
    elif state.note:
        note = Notice(kind="own", text=state.note, offer=None)
    return {
        "canUndo": bool(space.undo or state.waiting),
        "canRedo": bool(space.redo),
        "canMove": not state.is_locked,
        "title": title,
        "note": note,
    }
