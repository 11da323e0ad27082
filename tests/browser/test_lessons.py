import pytest
from playwright.sync_api import expect

from perceptron_core.course.lesson import COURSE, lessons_in

LESSONS, _ = lessons_in([COURSE])


def drag(start, end):
    def act(lab):
        lab.grab(*start)
        lab.drag_to(*end)
        lab.page.mouse.up()

    return act


def add_three(lab):
    lab.press(*["Zoom out"] * 5)
    for x in (0, 0.5, 1):
        lab.click(x, 1.5)
    lab.expect_points(6)


def erase_one(lab):
    lab.press("Erase")
    lab.click(1, 1)
    lab.expect_points(3)


def narrow_the_zigzag(lab):
    for x, y in [(0, 0.5), (1, 0.5), (1, -0.5)]:
        drag((x, y), (x, 0.3 * y))(lab)


def enter(control, text):
    return lambda lab: lab.enter(control, text)


# What a student does in each task, and then answers.
SOLUTIONS = {
    "1-weights": [(None, "-1"), (enter("Start w₀", "1, 1, -2"), None)],
    "2-update": [
        (None, "2, 2, 2"),
        (enter("Start w₀", "-5, -5, 0"), None),
        (enter("Rate η", "0.01"), "12"),
    ],
    "3-or": [(None, "4"), (enter("First point", "3"), None)],
    "4-margin": [(None, "11"), (drag((1, 2), (1.06, 0.1)), None), (add_three, None)],
    "5-why": [(None, "2"), (None, "18"), (None, "27")],
    "6-tight": [(None, "10"), (None, "50")],
    "7-weight-space": [(enter("Start w₀", "2, 3"), None), (None, "No")],
    "8-no-line": [(erase_one, None), (None, "Yes")],
    "challenge": [(narrow_the_zigzag, None)],
}


def answer(lab, text):
    if text in ("Yes", "No"):
        lab.open(text)
    elif text:
        lab.page.get_by_label("Your answer").fill(text)
    lab.press("Check")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_finished_with_a_wrong_answer_first(open_lab, name):
    lab = open_lab(f"lessons?lesson={name}")
    verdict, tasks = lab.page.locator(".st-key-verdict"), LESSONS[name].tasks
    for number, (task, (act, right)) in enumerate(zip(tasks, SOLUTIONS[name], strict=True), 1):
        expect(lab.page.get_by_text(task.ask)).to_be_visible()
        lab.settle()
        answer(lab, {"Yes": "No", "No": "Yes", None: None}.get(right, "77"))
        expect(verdict).to_contain_text(task.wrong)
        if act:
            act(lab)
            lab.settle()
        answer(lab, right)
        expect(verdict).to_contain_text("Right.")
        expect(lab.page.get_by_text(f"{number} of {len(tasks)} done")).to_be_visible()
        if number < len(tasks):
            lab.press("Next task")


def test_progress_survives_a_reload_and_the_users_own_scene_is_left_alone(open_lab):
    lab = open_lab("lessons?example=and")
    answer(lab, "-1")
    lab.press("Next task")
    lab.settle()
    lab.page.reload()
    expect(lab.page.get_by_text("1 of 2 done")).to_be_visible()
    expect(lab.page.get_by_text("Type a start")).to_be_visible()
    lab.press("Progress", "Forget my progress")
    lab.settle()
    lab.page.reload()
    expect(lab.page.get_by_text("0 of 2 done")).to_be_visible()
    lab.go_to("Playground")
    lab.expect_step(0, 18)
