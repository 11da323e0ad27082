import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings

import perceptron_core as pc
from perceptron_core.data.dataset import dataset
from perceptron_core.data.reading import Choices, read_dataset
from perceptron_core.data.table import read_table
from perceptron_core.data.writing import from_grid, points_csv
from perceptron_core.learning.orders import ORDERS
from perceptron_core.scenes.exports import python_source, trace_csv, trace_latex
from tests import naive

OR = [[0, 1], [1, 0], [1, 1], [0, 0]], [1, 1, 1, -1]


@settings(max_examples=80)
@given(naive.problems(orders=list(ORDERS)))
def test_the_python_makes_the_same_run_and_the_csv_the_same_points(problem):
    points, labels, options = problem
    run, names = pc.train(points, labels, **options), {"print": lambda _: None}
    exec(python_source(run), names)
    assert names["run"].report(steps=True) == run.report(steps=True)
    again = read_dataset(read_table(points_csv(run.data).encode()), Choices()).data
    assert replace(again, feature_names=(), positive_name="", negative_name="") == run.data


def test_text_that_starts_like_a_formula_stays_text_and_reads_back():
    names = {"feature_names": ("=1+1", "@x"), "positive_name": "+cmd()", "negative_name": "-2+3"}
    text = points_csv(replace(dataset([[-1, 2], [3, 4]], [1, -1]), **names))
    assert list(csv.reader(io.StringIO(text)))[:2] == [
        ["'=1+1", "'@x", "label", "class name"],
        ["-1", "2", "1", "'+cmd()"],
    ]
    assert read_dataset(read_table(text.encode()), Choices()).data.feature_names == ("=1+1", "@x")


def test_the_trace_has_a_row_for_the_start_and_for_each_update():
    run = pc.train(*OR, bias="threshold", order="restart", rate="1/2")
    assert trace_csv(run).splitlines()[1:4] == [
        "0,,,,,0,0,0",
        "1,1,1,1,1,-0.5,0,0.5",
        "2,5,2,4,-1,0,0,0.5",
    ]
    assert r"1 & 1 & $+$ & $(-\frac{1}{2}, 0, \frac{1}{2})$ \\" in trace_latex(run, fractions=True)
    assert trace_latex(pc.train([[1e-20]], [1], rule="reflection", start=[-1, -2])).isascii()


def test_the_grid_moves_adds_and_checks_points():
    data = dataset([[1], [2], [3]], [1, 1, -1])
    rows = [[1, "1", 1], [2, "2", 1], [1, "1/3", -1], [None, "4", 1], [None, None, None]]
    assert from_grid(data, rows).points.ravel().tolist() == [1 / 3, 1, 2, 4]
    assert from_grid(data, [[3, "1", 1], [2, "2", 1], [3, "3", 1]]).points.ravel().tolist() == [
        2,
        3,
        1,
    ]
    pasted = [[None, "1", name] for name in ("+1", "-1", " + ", "−", "-", "0", "1")]
    assert from_grid(data, pasted).labels.tolist() == [1, -1, 1, -1, -1, -1, 1]
    with pytest.raises(pc.InputError, match="Row 1 of the grid needs a class"):
        from_grid(data, [[1, "1", "2"]])
    with pytest.raises(pc.InputError, match="row 2 of the grid must be a number"):
        from_grid(data, [[1, "1", 1], [2, "x", 1]])


def test_the_trace_names_each_weight_as_its_convention_does():
    def headings(run):
        return trace_csv(run).splitlines()[0].split(",")[5:]

    assert headings(pc.train([[1, 2]], [1], bias="threshold")) == ["θ", "w1", "w2"]
    many = pc.train([[1], [2], [3]], ["a", "b", "c"], rule="multiclass")
    assert headings(many) == ["w1 A", "b A", "w1 B", "b B", "w1 C", "b C"]
