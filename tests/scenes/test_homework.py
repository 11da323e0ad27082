import pytest

from perceptron_core import InputError
from perceptron_core.data.dataset import dataset
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.scenes.homework import marked
from perceptron_core.scenes.scene import Scene

OR = Scene(EXAMPLES["or"].make())
IIT = OR.following("iit")
LECTURE = "-1 0 1\n0 0 1\n-1 1 1\n0 1 1\n1 1 1\n0 1 2\n1 1 2\n0 2 2\n1 2 2"


@pytest.mark.parametrize(
    "text",
    [
        "-1 0 1\n0 0 1\n-1 1 1",
        "w0 = (0, 0, 0)\nw1 = (−1, 0, 1)\nw1 = (−1, 0, 1)\n\nw2 = [0, 0, 1]\nw3: -1 1 1",
        "m\ttheta\tw_a\tw_b\n1\t-1\t0\t1\n2\t0\t0\t1\n3\t-1\t1\t1",
        "-1,0; 0; 1\n0; 0; 1,0\n-2/2; 1; 1",
    ],
)
def test_a_right_trace_agrees_however_it_is_written(text):
    result = marked(IIT, text)
    assert result.agrees
    assert result.sentences == [
        "Your trace agrees for all of its 3 updates. The run goes on from there."
    ]


def test_the_end_of_the_run_is_recognised_and_so_is_going_past_it():
    assert marked(IIT, LECTURE).sentences[0].endswith("That is the whole run.")
    assert "ends after 9 updates" in marked(IIT, LECTURE + "\n2 2 2").sentences[1]


@pytest.mark.parametrize(
    ("second", "why"),
    [
        ("-2 0 1", "check the sign"),
        ("-2 1 1", "point 2, which does not call for an update"),
        ("0 0 7", "The slip is in place 3"),
        ("0 1", "It has 2 weights"),
    ],
)
def test_the_first_wrong_row_is_explained(second, why):
    result = marked(IIT, f"-1 0 1\n{second}")
    assert result.sentences[0] == "Line 2, update 2, is the first that differs."
    assert why in " ".join(result.sentences)


def test_another_courses_convention_is_named():
    result = marked(OR, "0 0 0\n-1 0 1\n0 0 1\n-1 1 1\n0 1 1")
    assert result.sentences[-1].endswith("another convention: bias threshold.")
    assert result.instead.settings.bias == "threshold"


def test_a_trace_may_go_on_round_a_cycle():
    assert marked(Scene(EXAMPLES["xor"].make()), "0 0 -1\n0 1 0\n1 1 1\n0 0 0\n" * 3).agrees


@pytest.mark.parametrize(
    ("text", "cause"), [("", "one w a line"), ("1 2 x", "line 1 must be a number")]
)
def test_text_that_is_no_trace_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        marked(OR, text)


def test_a_pass_limit_and_an_update_that_changes_nothing_do_not_fail_a_right_trace():
    assert marked(IIT.adjusted("max_passes", 1), LECTURE).agrees
    assert marked(Scene(dataset([[0, 0], [1, 1]], [1, -1])).following("mit"), "0 0\n-1 -1").agrees
