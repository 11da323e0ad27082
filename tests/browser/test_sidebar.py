from playwright.sync_api import expect
from sklearn.datasets import load_iris

from benchmarks.harness import generate

IRIS = load_iris()
IRIS_ROWS = list(zip(IRIS.data, IRIS.target_names[IRIS.target], strict=True))


def test_a_clean_csv_of_irises_steps_through(open_lab):
    lab = open_lab()
    lab.upload(
        "sepal,petal,species\n" + "".join(f"{x[0]},{x[2]},{y}\n" for x, y in IRIS_ROWS[:100])
    )
    expect(lab["bound"]).to_have_text("389")
    for step in range(1, 11):
        lab.press("Step")
        lab.expect_step(step, 10)
    expect(lab.status).to_contain_text("(−3.4, 9.1, −2). Converged")


def test_a_file_with_three_classes_asks_and_four_features_get_no_plane(open_lab):
    lab = open_lab()
    lab.upload("".join(f"{','.join(map(str, x))},{y}\n" for x, y in IRIS_ROWS))
    expect(lab.page.get_by_role("alert")).to_contain_text("there are 3")
    lab.expect_points(16)
    lab.choose("The + class", "versicolor")
    lab.expect_points(150)
    lab.choose("The − class", "setosa")
    expect(lab["bound"]).to_have_text("150")
    expect(lab["plane"]).to_be_hidden()
    expect(lab["trace-table"]).to_contain_text("(5.1, 3.5, 1.4, 0.2, 1)")
    lab.press("Undo", "Undo")
    lab.expect_points(16)
    assert len(lab.trace("positive")) == 7


def test_a_bad_file_leaves_the_scene_and_names_in_a_good_one_stay_text(open_lab):
    lab = open_lab()
    lab.upload("a,b,label\n1,2,x\n3,**4**,y\n5,6,x\n")
    expect(lab.page.get_by_role("alert")).to_contain_text("Line 3, column “b”, must be a number")
    expect(lab.page.get_by_role("alert")).to_contain_text("**4**")
    lab.upload("1.5,2.5,a\n2.5,1.5,b\n" * 10_001, "long.csv")
    expect(lab.page.get_by_role("alert")).to_contain_text("at most 20,000 points")
    lab.expect_points(16)
    lab.upload("<i>a</i>,$b$,label\n1,2,<b>x</b>\n3,4,$a$\n5,1,$a$\n", "names.csv")
    lab.expect_points(3)
    for text in ("<i>a</i>", "$b$", "<b>x</b>", "$a$"):
        expect(lab.page.locator(".lab").get_by_text(text, exact=True)).to_be_visible()


def test_a_generated_margin_is_the_one_asked_for_and_can_be_drawn(open_lab):
    lab = open_lab()
    generate(lab.page, 60, 0.25)
    lab.open("Show")
    lab.open("Best separator and its margin")
    expect(lab.page.get_by_text("best separator", exact=True)).to_be_visible()
    assert len(lab.trace("separator")) == 2
    assert min(x * x + y * y for x, y in lab.trace("positive")) == 0.25**2


def test_settings_change_the_run_and_a_bad_one_is_explained(open_lab):
    lab = open_lab("?example=or")
    lab.open("Algorithm")
    lab.enter("Start w₀", "-3, -3")
    expect(lab.page.get_by_role("alert")).to_contain_text("needs 3 weights")
    lab.enter("Start w₀", "-3, -3, 2")
    expect(lab.status).to_contain_text("starts from w = (−3, −3, 2)")
    lab.enter("Rate η", "0.5")
    expect(lab["bound"]).to_have_text("83")
    expect(lab["updates"]).to_have_text("27")
    expect(lab.page.get_by_text("floor ⟨u,w₀⟩ + mηγ")).to_be_visible()
    lab.press("AND")
    expect(lab["margin"]).to_have_text("0.243")
    lab.press("Undo", "Undo")
    expect(lab.page.get_by_label("Rate η", exact=True).last).to_have_value("1")


def test_an_unknown_example_is_named(open_lab):
    lab = open_lab("?example=nope")
    expect(lab.page.get_by_role("alert")).to_contain_text("no example “nope”")
    lab.expect_points(16)
