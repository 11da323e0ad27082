"""The figures that are saved as pictures. tests/browser/test_pictures.py has Chrome draw some."""

from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from plotly.graph_objects import Figure

import perceptron_core as pc
from perceptron_core.course.lesson import COURSE, lesson_from, lessons_in
from perceptron_core.course.markdown import rendered
from perceptron_core.data.generators import recipe
from perceptron_core.handouts.pictures import saving
from perceptron_core.handouts.pictures.page import page_figure
from perceptron_core.handouts.pictures.slides import lesson_pages
from perceptron_core.handouts.pictures.text import lines_of
from perceptron_core.player.address import opened
from perceptron_core.player.beyond import playback_for

LESSONS = lessons_in([COURSE])[0]
LI_HANG = pc.train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
NOISY = {"recipe": {"kind": "noise", "size": 30, "seed": 1, "knob": 0.1}}
FLAT = {"example": "origin", "settings": {"bias": "none"}}
CARDS = [
    *({"with": {"show": show}} for show in ("passes", "dual", "visits")),
    *({"view": "weights", "with": {"look": look}, "scene": FLAT} for look in ("starts", "rules")),
    {"view": "weights"},
    {"view": "minsky"},
    {"view": "proof", "with": {"move": "formal"}},
    {"view": "or", "with": {"gates": True}},
    {"view": "beyond", "scene": {"example": "overlap", "gamma": 0.3}},
    {"view": "beyond", "scene": {"example": "xor", "settings": {"lift": "quadratic"}}},
    {"scene": NOISY | {"settings": {"rule": "voted"}}},
    {"scene": NOISY | {"settings": {"kernel": "gaussian"}}},
    {"scene": {"example": "opening", "settings": {"dead_zone": 2}, "predict_at": [1, -1]}},
    {"scene": {"example": "opening", "settings": {"rule": "batch"}}},
    {"scene": {"example": "or", "settings": {"rule": "reflection", "start": "random"}}},
    {"scene": {"example": "irises"}},
    {"scene": {"recipe": {"kind": "band", "size": 50, "knob": 0.1, "dimension": 5}}},
]


def every_view():
    cards = [{"say": f"Card {n}", "step": 3, "until": 3} | card for n, card in enumerate(CARDS)]
    return lesson_from("views", {"title": "Views", "task": cards})


def words_in(figure):
    return " ".join(each["text"] for each in figure["layout"]["annotations"])


@pytest.mark.parametrize("lesson", [LESSONS["lecture"], every_view()], ids=lambda each: each.name)
def test_every_view_is_a_valid_figure_with_its_caption(lesson):
    figures = [page() for page in lesson_pages(lesson)]
    for figure in figures:
        assert Figure(figure).data
    captions = [figure["layout"]["annotations"][0]["text"] for figure in figures]
    assert len(set(captions)) == len(lesson.tasks)


def test_a_page_has_its_own_line_sentence_and_legend():
    figure = page_figure(playback_for(LI_HANG), 5, "")
    line = next(each for each in figure["data"] if each["name"] == "line")
    assert (np.abs(3 * np.add(line["x"], line["y"]) - 1) < 1e-9).sum() >= 2  # w = (3, 3, −1)
    assert "<b>5</b> <b>of</b> <b>7.</b>" in words_in(figure)
    legend = {each["name"]: each for each in figure["data"] if each["showlegend"]}
    assert {"class +", "class −", "the boundary", "old line", "the run so far"} <= set(legend)
    assert legend["class +"]["marker"]["symbol"] != legend["class −"]["marker"]["symbol"]
    curve = next(each for each in figure["data"] if each["name"] == "so far")
    assert curve["x"] == [0, 1, 2, 3, 4, 5]


def test_a_caption_keeps_its_formulas_and_runs_nothing():
    text = "**Bold** $\\frac{R^2}{a+b}$, $\\sqrt{m}$ <a href=x>y</a> costs \\$5"
    assert lines_of(rendered(text), 5000, 10) == [
        "<b>Bold</b> R<sup>2</sup>/(a + b), √m &lt;a href=x&gt;y&lt;/a&gt; costs &#36;5"
    ]
    assert lines_of("aaaa bbbb cccc", 52, 10) == ["aaaa bbbb", "cccc"]


def test_pictures_name_what_they_lack_and_write_nothing(tmp_path, monkeypatch):
    zigzag = recipe("zigzag", 3, 0, 0.05).make()
    with pytest.raises(pc.InputError, match="at most 200 updates"):
        pc.export(pc.train(zigzag.points, zigzag.labels), tmp_path / "a.gif")
    monkeypatch.setattr(saving, "find_spec", lambda name: None)
    with pytest.raises(pc.InputError, match=r"perceptron-lab\[pictures\]"):
        pc.export(LI_HANG, tmp_path / "a.PNG")
    assert not list(tmp_path.iterdir())


def test_export_follows_the_extension_and_any_other_gives_html(tmp_path):
    starts = {
        "a.csv": "update,",
        "a.tex": "\\begin{tabular}",
        "a.jpg": "<!doctype",
        "a": "<!doctype",
    }
    for name, start in starts.items():
        pc.export(LI_HANG, tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_a_link_opens_the_same_run_at_its_step():
    made = recipe("noise", 30, 1, 0.2).make()
    run = pc.train(made.points, made.labels, order="shuffle", rate="1/3")
    link = urlsplit(pc.link(run, step=300, base="https://example.org/lab"))
    state = opened("", dict(parse_qsl(link.query)), LESSONS)
    assert (link.path, state.workspace.step) == ("/lab/", 300)
    assert (state.scene.run().updates, state.scene.run().weights) == (run.updates, run.weights)
    assert pc.link(LI_HANG).startswith("http://localhost:8501/?scene=1.")
    with pytest.raises(pc.InputError, match="from 0 to 7"):
        pc.link(LI_HANG, step=8)
    with pytest.raises(pc.InputError, match="too many for a link"):
        pc.link(pc.train(np.random.default_rng(0).random((900, 2)), [1] * 900))


@pytest.mark.parametrize(
    ("example", "measure", "secret"), [("and", "updates", "18"), ("xor", "separable", "cannot")]
)
def test_a_slide_does_not_answer_its_own_question(example, measure, secret):
    card = {"ask": "Well?", "scene": {"example": example}, "answer": {"measure": measure}}
    (page,) = lesson_pages(lesson_from("quiz", {"title": "Quiz", "task": [card]}))
    names = [each["name"] for each in page()["data"]]
    assert secret not in words_in(page()) + str(names)
    assert not {"whole run", "witness"} & set(names)
