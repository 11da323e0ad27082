"""The state of a tab, with no browser and no Streamlit."""

import subprocess
import sys
from functools import reduce
from random import Random

import pytest

from perceptron_core.course.lesson import COURSE, lessons_in
from perceptron_core.data.generators import GENERATORS
from perceptron_core.data.scaling import standardised
from perceptron_core.experiments.starts import rivals
from perceptron_core.learning.presets import PRESETS
from perceptron_core.learning.settings import Settings
from perceptron_core.player import controls, views
from perceptron_core.player.address import address_of, opened, parameters_of
from perceptron_core.player.choices import PAGES, choice_fields
from perceptron_core.player.handle import handle
from perceptron_core.player.messages import (
    Check,
    LoadExample,
    LoadScene,
    OpenFile,
    Press,
    Restore,
    Set,
    Stepped,
    Visit,
)
from perceptron_core.protocol import (
    Add,
    Allow,
    Command,
    Erase,
    Flip,
    Move,
    MoveStart,
    Pick,
    encoded,
)
from perceptron_core.scenes.beyond import PARTS, sample_scene
from tests.effort import scaled

LESSONS, _ = lessons_in([COURSE])
UNDO, CLEAR = Command("undo"), Command("clear")
TABLE = OpenFile("pets.csv", b"a,b,pet\n100,1,cat\n103,2,dog\n101,0,cat\n104,7,dog\n")
WIDE = OpenFile("wide.csv", b"1.5,2.5,3.5,yes\n4.5,1.5,0.5,no\n2.5,2.1,1.5,yes\n")
LARGE = OpenFile(
    "large.csv",
    "".join(f"{i * 7919 % 10007}.5,{i * i % 9973},{i % 2}\n" for i in range(1500)).encode(),
)
TYPED = {
    "start": ["", "random", "1, -2", "-0.2, -0.5, 1/3", "1 2 3 4", "x"],
    "rate": ["1", "0.50", "1/3", "0", ""],
    "max_passes": ["", "3", "-1"],
    "max_updates": [0, 5, 50, 300],
    "knob": [0.1, 0.3, 4.0],
}


def after(*messages, page="", **parameters):
    return reduce(handle, messages, opened(page, parameters, LESSONS))


def setting(name, value):
    return Set("setting", name, value)


def part(name):
    return Set("choice", "part", name)


def shown(state, name):
    return controls.setting_controls(state)[name].value


def every_control(state):
    names = [name for name in choice_fields(state.page, LESSONS) if name != "sample"]
    found = [controls.choice_control(state, name) for name in names]
    found += [controls.choice_control(state, "part")] * 3 if state.page == "beyond" else []
    if state.page == "lessons":
        return found + [
            c for n, c in controls.setting_controls(state).items() if n in state.task.controls
        ]
    if state.page in ("or-example", "margin"):
        return found
    upload = controls.upload_shown(state)
    found += [*controls.setting_controls(state).values(), *controls.recipe_controls(state)]
    return [
        *found,
        controls.fractions_control(state),
        *(controls.reading_controls(upload) if upload else []),
    ]


def any_message(state, rng):
    """Something that a user could do on the page as it is."""
    control, data = rng.choice(every_control(state)), state.scene.data
    options, usual = list(control.field.options or []), control.field.usual
    if isinstance(usual, tuple):
        value = tuple(rng.sample(options, rng.randint(1, len(options))))
    else:
        numbers = (
            [False, True]
            if isinstance(usual, bool)
            else [0.02, 0.3]
            if isinstance(usual, float)
            else [2, 3, 9]
        )
        value = rng.choice(options or TYPED.get(control.name) or numbers)
    place = state.workspace.place | {
        "step": rng.randint(0, 4),
        "mode": rng.choice(["", "slow", "predict"]),
    }
    messages = [Set(control.group, control.name, value)] * 12 + [Visit(rng.choice(PAGES))] * 3
    if state.page != "margin":
        messages += [Stepped(place)] * 2
    if state.page not in ("margin", "or-example"):
        to, row = (
            (rng.randint(-20, 20) / 10, rng.randint(-20, 20) / 10),
            rng.randrange(len(data) or 1),
        )
        at = tuple(data.points[row]) if len(data) else to
        messages += [Add(to, 1), Move(row, at, to, 0), Flip(row, at), Erase(row, at), Pick(row, 0)]
        messages += [UNDO, UNDO, Command("redo"), CLEAR, Allow(500)]
        messages += [MoveStart(to, 0)] if len(state.scene.run().problem.start) in (2, 3) else []
    if state.page not in ("margin", "or-example", "lessons"):
        messages += [LoadExample(rng.choice(["or", "xor", "empty"])), rng.choice([TABLE, WIDE])]
        messages += [Press(rng.choice(["hold out", "join test", "drop test", "generate"]))]
        messages += [LoadScene(sample_scene(rng.choice(list(PARTS))))]
    return rng.choice(messages)


def wander(seed):
    rng = Random(seed)
    state = after(
        page=rng.choice(PAGES), **rng.choice([{}, {}, {"example": "or", "hide": "table"}])
    )
    for _ in range(25):
        state = handle(state, any_message(state, rng))
        yield state


def visible(state):
    """All of a state but its history, its messages and the choices of other pages."""
    space, choices = state.workspace, choice_fields(state.page, LESSONS)
    own = (state.own.scene, state.own.step, state.has_own_points, state.hidden, state.locked)
    return own, space.scene, space.step, space.mode, {name: state.choice(name) for name in choices}


@pytest.mark.parametrize("seed", range(scaled(40)))
def test_the_address_reopens_an_equal_state(seed):
    for state in wander(seed):
        again = opened(state.page, parameters_of(state), LESSONS)
        assert (visible(again), again.refusal.text) == (visible(state), "")


@pytest.mark.parametrize("seed", range(40, 40 + scaled(40)))
def test_every_control_shows_the_value_that_the_run_used(seed):
    for state in wander(seed):
        playback = views.playback_of(state.scene, *views.view_of(state))
        run, typed = playback.run, {n: c.value for n, c in controls.setting_controls(state).items()}
        if preset := typed.pop("preset", None):
            assert run.settings.checked(**PRESETS[preset].settings) == run.settings
        values = {name: None if value == "" else value for name, value in typed.items()}
        unseen = {name: getattr(run.settings, name) for name in ("picks", "seed")}
        rule = {"rule": "multiclass"} if run.data.classes else {}
        assert Settings().checked(**unseen | rule | values) == run.settings
        assert (
            playback.narrator.fractions == controls.fractions_control(state).value
            or state.page == "proof"
        )
        if (upload := state.scene.upload) and not state.scene.is_edited and not state.scene.test:
            read, is_scaled = (
                upload.attempt.reading.data,
                upload.attempt.questions["standardise"][1],
            )
            assert run.data == (standardised(read) if is_scaled else read)
        if state.scene.recipe and GENERATORS[state.scene.recipe.kind].is_random:
            assert controls.recipe_shown(state).make() == run.data
        if example := controls.example_shown(state):
            assert example.make() == run.data or state.scene.test
        for control in every_control(state):
            chosen = control.value if isinstance(control.value, tuple) else [control.value]
            assert not control.field.options or set(chosen) <= {None, *control.field.options}


@pytest.mark.parametrize("seed", range(80, 80 + scaled(20)))
def test_any_state_can_be_played_and_no_look_at_a_page_or_a_part_changes_the_users_points(seed):
    *_, state = wander(seed)
    scene = state.own.scene
    for message in [*map(Visit, PAGES), *map(part, PARTS), part("fails")]:
        state = handle(state, message)
        playback = views.playback_of(state.scene, *views.view_of(state))
        encoded(views.player_reply(state, None, playback, playback.frames(0, 2)))
        assert (state.own.scene.data, state.own.scene.test) == (scene.data, scene.test)


def test_a_typed_start_follows_the_bias_and_the_box_and_a_note_say_so():
    refused = after(setting("start", "-0.2, -0.5"), example="or")
    assert (shown(refused, "start"), refused.refusal.where) == ("", "setting start")
    assert handle(refused, setting("bias", "none")).refusal.text == ""
    state = after(setting("start", "1, 2, 3"), setting("bias", "none"), example="or")
    assert (shown(state, "start"), state.note) == ("1, 2", "Start w₀ was 1, 2, 3, and is now 1, 2.")
    assert after(setting("start", "1, 2, 3"), WIDE).note == "Start w₀ was 1, 2, 3, and is now zero."


def test_the_update_limit_is_the_one_in_its_box_on_points_that_no_line_separates():
    tangled = [setting("order", "random")]
    for more, limit in [
        ([], 200),
        ([setting("max_updates", 1000)], 1000),
        ([setting("max_updates", 50), Allow(500)], 500),
    ]:
        state = after(*tangled, *more, example="xor")
        assert shown(state, "max_updates") == state.scene.run().updates == limit
    assert shown(after(setting("max_updates", 100_000), example="xor"), "max_updates") == 100_000


def test_reflection_says_what_it_changes_and_the_perceptron_gets_it_back_even_after_a_reload():
    before = after(setting("rate", "0.5"), example="or")
    mirrored = handle(before, setting("rule", "reflection"))
    assert (shown(mirrored, "order"), shown(mirrored, "start")) == ("cyclic", "random")
    assert "cannot start from zero" in mirrored.note
    reloaded = opened("", parameters_of(mirrored), LESSONS)
    assert handle(reloaded, setting("rule", "perceptron")).scene == before.scene
    counts = [each.scene.run().updates for each in (before, mirrored)]
    assert [run.updates for run in rivals(before.scene).values()] == counts


def test_undo_takes_back_a_files_choices_and_its_description():
    state = after(TABLE, Set("reading", "standardise", True), UNDO)
    assert controls.reading_controls(controls.upload_shown(state))[-1].value is False
    assert controls.upload_shown(handle(state, UNDO)) is None


def test_clear_leaves_an_empty_plane_with_no_test_points_and_no_description():
    for first in (WIDE, LoadScene(sample_scene("pocket")), LoadExample("opening")):
        state = after(first, CLEAR)
        assert (state.scene.data.numerators.shape, state.scene.test) == ((0, 2), None)
        assert controls.example_shown(state) is controls.upload_shown(state) is None


def test_a_part_that_cannot_show_the_users_classes_shows_its_sample_and_keeps_them():
    mine = after(part("classes"), Add((0, 3), 3), page="beyond")
    looked = handle(mine, part("fails"))
    assert (looked.sample, looked.own.scene) == ("fails", mine.scene)
    assert len(handle(looked, part("classes")).scene.data.classes) == 4
    assert len(after(part("pocket"), Visit(""), page="beyond").scene.data) == 16


def test_a_scene_too_large_for_a_link_comes_back_from_the_browser_or_is_said_to_be_missing():
    state = after(LARGE)
    address = address_of(state, with_scene=True)
    waiting = opened("", address["parameters"] | {"step": "3"}, LESSONS)
    assert parameters_of(waiting)["stored"] == waiting.wanted
    back = handle(waiting, Restore(address["stored"]))
    assert (back.scene, back.own.step, parameters_of(back)["stored"]) == (
        state.scene,
        3,
        waiting.wanted,
    )
    assert "this browser does not have" in handle(waiting, Restore(None)).refusal.text


def test_a_refused_value_in_a_lesson_is_never_marked_right():
    task = {"page": "lessons", "lesson": "1-weights", "task_1-weights": "2"}
    solved = after(setting("start", "1, 1, -2"), Check(""), **task)
    assert (solved.verdict.is_right, list(solved.scores)) == (True, ["1-weights/2"])
    refused = reduce(handle, [setting("start", "1, x"), Check("")], solved)
    assert (refused.verdict, "nothing was checked" in refused.refusal.text) == (None, True)


def test_a_pages_choices_are_in_its_own_address_and_in_no_other():
    state = after(
        Set("choice", "families", ("band",)), Set("choice", "against", "bound"), page="margin"
    )
    assert parameters_of(state) == {"families": "band", "against": "bound"}
    assert parameters_of(handle(state, Visit("proof"))) == {}
    assert after(Visit("margin", parameters_of(state))).choice("against") == "bound"


def test_locked_points_cannot_be_changed():
    state = after(Add((0, 0), 1), CLEAR, example="or", lock="1")
    assert (len(state.scene.data), "locked" in state.refusal.text) == (4, True)


def test_the_package_and_its_state_need_no_streamlit():
    code = "import sys, perceptron_core.player.handle, perceptron_core.player.views"
    assert (
        subprocess.run(
            [sys.executable, "-c", f"{code}; sys.exit('streamlit' in sys.modules)"]
        ).returncode
        == 0
    )
