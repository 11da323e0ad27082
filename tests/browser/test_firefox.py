"""A short run in Firefox, which Playwright cannot drive as it is usually installed."""

from tests.browser.firefox import firefox


def test_the_app_steps_takes_a_click_and_marks_a_card(url):
    with firefox() as tab:
        tab.open(f"{url}/?example=or")
        tab.press("Step")
        tab.expect("step-status", "Update 1 of 9")
        tab.click_plane()
        tab.expect("point-count", "5")
        tab.open(f"{url}/lessons?lesson=5-why&task_5-why=3")
        tab.expect("card", "squeezed")
        tab.find("[name=typed]").send_keys("27")
        tab.press("Check")
        tab.expect("card-verdict", "Right.")
        assert tab.find("math").rect["width"] > 100
