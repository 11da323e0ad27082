import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT
from perceptron_core.scenes.saving import from_address

TEXT = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LINKS = dict(re.findall(r"\[([^]]*)\]\(http://localhost:8501/([^)]*)\)", TEXT))


@pytest.mark.parametrize("title", LINKS)
def test_a_link_of_the_lecture_opens_its_scene_at_its_step(open_lab, title):
    lab, asked = open_lab(LINKS[title]), dict(parse_qsl(urlsplit(LINKS[title]).query))
    expect(lab.page.locator(".js-plotly-plot").first).to_be_visible()
    expect(lab.page.locator(".lab-problem")).to_have_count(0)
    if asked:
        scene, step = from_address(asked)
        lab.expect_points(len(scene.data))
        lab.expect_step(step, r"\?" if asked.get("mode") == "predict" else scene.run().updates)


@pytest.mark.parametrize("title", ["OR, line by line", "Progress", "The pocket"])
def test_present_mode_leaves_every_chart_room(open_lab, title):
    lab = open_lab(LINKS[title])
    lab.press("Present")
    lab.settle()
    heights = lab.page.evaluate(
        "[...document.querySelectorAll('.lab-chart > div')].map(c => c._fullLayout.yaxis._length)"
    )
    assert min(heights) > 80
