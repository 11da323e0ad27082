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


def drag_line(*ends):
    def act(lab):
        for place, end in enumerate(ends):
            drag(lab.trace("handles")[place], end)(lab)
            lab.settle()

    return act


# What a student does at each card that asks, and then answers.
SOLUTIONS = {
    "1-weights": [
        (drag_line((1.5, -1.2), (-1.5, 1.6)), None),
        (None, "-3"),
        (None, 1),
        (None, "-1"),
        (enter("Start w₀", "1, 1, -2"), None),
    ],
    "2-update": [
        (None, 2),
        (None, "2, 2, 2"),
        (enter("Start w₀", "-5, -5, 0"), None),
        (enter("Rate η", "0.01"), "12"),
    ],
    "3-or": [(None, "X4"), (enter("First point", "3"), None)],
    "4-margin": [
        (drag_line((1.6, -1.2), (-1.6, 1.2)), None),
        (None, "11"),
        (drag((1, 2), (1.06, 0.1)), None),
        (add_three, None),
    ],
    "5-why": [(None, "2"), (None, "18"), (None, "27")],
    "6-tight": [(None, "10"), (None, "50")],
    "7-weight-space": [(enter("Start w₀", "2, 3"), None), (None, 2)],
    "8-no-line": [(erase_one, None), (None, 1)],
    "challenge": [(narrow_the_zigzag, None)],
}


def answer(lab, given):
    """A number is the place of a choice."""
    if isinstance(given, int):
        lab.page.locator(".lab-choices input").nth(given - 1).check()
    elif given:
        lab.page.get_by_label("Your answer").fill(given)
    lab.press("Check")


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_lesson_is_finished_with_a_wrong_answer_first(open_lab, name):
    lab, solutions = open_lab(f"lessons?lesson={name}"), iter(SOLUTIONS[name])
    onward, tasks = lab.page.locator("[data-part=onward]"), LESSONS[name].tasks
    for number, task in enumerate(tasks, start=1):
        expect(lab.page.get_by_text(f"Card {number} of {len(tasks)}")).to_be_visible()
        lab.settle()
        assert lab.page.locator(".lab input[autocomplete]:visible:not(.lab-control *)").count() <= 1
        if task.is_question:
            act, right = next(solutions)
            answer(lab, right % 2 + 1 if isinstance(right, int) else right and "77")
            expect(lab["card-verdict"]).to_contain_text(task.wrong)
            if act:
                act(lab)
                lab.settle()
            answer(lab, right)
            expect(lab["card-verdict"]).to_contain_text("Right.")
        for _ in task.moves if number < len(tasks) else ():
            onward.click()
    done = len(SOLUTIONS[name])
    expect(lab.page.get_by_text(f"{done} of {done} question")).to_be_visible()


def test_progress_survives_a_reload_and_forgetting_it_can_be_undone(open_lab):
    lab = open_lab("lessons?example=and&task_1-weights=1")
    answer(lab, "-1")
    lab.press("Next card")
    lab.settle()
    lab.page.reload()
    expect(lab.page.get_by_text("1 of 5 questions done")).to_be_visible()
    expect(lab["card"]).to_contain_text("Type three starting weights")
    lab.press("Progress", "Forget my progress")
    expect(lab.page.get_by_text("0 of 5 questions done")).to_be_visible()
    lab.press("Undo: bring it back")
    expect(lab.page.get_by_text("1 of 5 questions done")).to_be_visible()
    lab.press("Forget my progress")
    lab.settle()
    lab.page.reload()
    expect(lab.page.get_by_text("0 of 5 questions done")).to_be_visible()
    lab.go_to("Playground")
    lab.expect_step(0, 18)


def test_the_first_screen_leads_to_the_guided_path_and_back(open_lab):
    lab = open_lab("?example=and&step=2")
    lab.press("New here? Take the guided path")
    expect(lab["card"]).to_contain_text("Drag the green diamonds")
    lab.page.go_back()
    lab.expect_step(2, 18)


def test_zooming_in_keeps_the_points_that_the_card_asks_about(open_lab):
    lab = open_lab("lessons?lesson=8-no-line&task_8-no-line=2")
    lab.press(*["Zoom in"] * 6)
    (left, right), (bottom, top) = lab.ranges()
    assert left < 1 < right < left + 0.2
    assert bottom < -0.01 < 0.01 < top
