from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score

import perceptron_core as pc
from perceptron_core.data.generators import recipe
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings
from tests import naive
from tests.effort import examples
from tests.learning.test_visits import every_visit

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


def envelopes_hold(run):
    path = run.trace.scaled_weights(range(run.updates + 1))
    progress, growth = run.progress, run.growth
    return run.updates <= run.bound and all(
        progress.along(w) >= progress.start + m * progress.slope
        and growth.value(w) <= growth.ceiling(m)
        for m, w in enumerate(path)
    )


@examples(120)
@given(naive.problems(orders=list(ORDERS)))
def test_the_pocket_is_the_first_w_with_the_fewest_errors_of_an_unchanged_run(problem):
    points, labels, options = problem
    plain, pocket = (pc.train(points, labels, **options, rule=r) for r in ("perceptron", "pocket"))
    zs = naive.signed(points, labels, options["bias"])

    def errors(w):
        pairs = zip(zs, labels, strict=True)
        return sum(naive.calls_for_update(naive.dot(w, z), y, options["tie"]) for z, y in pairs)

    best = min((plain.trace.weights(m) for m in range(plain.updates + 1)), key=errors)
    report = pocket.report(steps=True)
    assert (report["path"], report["last_weights"]) == (plain.report(True)["path"], plain.weights)
    assert (pocket.weights, report["training_errors"]) == ([float(w) for w in best], errors(best))


def test_the_worked_average():
    run = pc.train([[2, 0], [3, 0], [-1, 1]], [1, 1, 1], bias="none", rule="averaged", max_passes=1)
    assert run.weights == [5 / 3, 1 / 3]


@examples(120)
@given(naive.problems(orders=list(ORDERS)))
def test_the_average_is_the_mean_of_w_after_every_visit(problem):
    points, labels, options = problem
    run = pc.train(points, labels, **options, rule="averaged")
    after = [run.trace.weights(m + updated) for _, updated, m in every_visit(run)]
    columns = zip(*after or [run.trace.weights(0)], strict=True)
    assert run.weights == [float(sum(column) / len(column)) for column in columns]


def test_an_average_over_so_many_passes_makes_them_all_even_round_a_cycle():
    w, total = [0, 0, 0], np.zeros(3, dtype=object)
    for z in naive.signed(*XOR) * 7:
        w, _ = pc.formal.step(z, w)
        total += w
    assert pc.train(*XOR, rule="averaged", max_passes=7).weights == [float(t / 28) for t in total]


@examples(80)
@given(naive.problems())
def test_a_lifted_run_is_the_plain_run_on_the_products_and_keeps_its_bound(problem):
    points, labels, options = problem
    xs = [[naive.fraction(v) for v in x] for x in points]
    products = [x + [a * b for i, a in enumerate(x) for b in x[i:]] for x in xs]
    options |= {"start": None}
    run = pc.train(points, labels, **options, lift="quadratic")
    assert (
        run.report(True)["rows"]
        == naive.train(products, labels, **options, max_passes=None)["rows"]
    )
    assert run.bound is None or envelopes_hold(run)


@pytest.mark.parametrize("kind", ["xor", "circles"])
def test_the_lift_separates_xor_and_circles(kind):
    data = recipe(kind, 60, 0, 0.08).make()
    assert not pc.Run(data, Settings(max_updates=0)).certificate.separable
    assert pc.Run(data, Settings(lift="quadratic")).trace.outcome == "converged"


def test_the_worked_update_among_three_classes():
    start = [[-2, 2, 1], [0, 3, 4], [1, 4, -2]]
    options = {"rule": "multiclass", "bias": "none", "classes": "abc", "max_updates": 1}
    run = pc.train([[-2, 3, 1]], ["c"], start=start, **options)
    assert run.weights == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]


@examples(100)
@given(naive.problems(), st.integers(3, 5), st.data())
def test_many_classes_agree_with_a_naive_loop_and_keep_twice_the_bound(problem, count, choose):
    points, _, options = problem
    labels = [choose.draw(st.integers(0, count - 1)) for _ in points]
    chosen = {"bias": options["bias"], "rate": options["rate"], "classes": range(count)}
    run = pc.train(points, labels, rule="multiclass", max_updates=60, **chosen)
    xs, rate = (
        naive.signed(points, [1] * len(points), options["bias"]),
        naive.fraction(options["rate"]),
    )
    w, rows = np.full((count, len(xs[0])), Fraction(0)), []
    for row in list(range(len(xs))) * run.trace.passes:
        scores = w.dot(xs[row]).tolist()
        rival = max((j for j in range(count) if j != labels[row]), key=scores.__getitem__)
        if scores[labels[row]] <= scores[rival] and len(rows) < 60:
            w[labels[row]] += rate * np.array(xs[row])
            w[rival] -= rate * np.array(xs[row])
            rows.append(row)
    assert (run.trace.rows.tolist(), run.weights) == (rows, w.astype(float).tolist())
    if separator := run.certificate.separator:
        assert run.bound == 2 * max(naive.dot(x, x) for x in xs) // separator.margin_squared
        assert envelopes_hold(run)
    else:
        rows = run.witness
        alone = pc.train(
            [points[i] for i in rows],
            [labels[i] for i in rows],
            rule="multiclass",
            max_updates=0,
            **chosen,
        )
        assert not alone.certificate.separable


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("count", [3, 6])
def test_generated_classes_converge_within_their_bound_in_every_order(count, order):
    data = recipe("classes", 40, count, count).make()
    run = pc.Run(data, Settings(rule="multiclass", order=order, start="random"))
    assert run.trace.outcome == "converged"
    assert envelopes_hold(run)


def test_the_three_irises_are_not_separable_and_the_estimator_still_learns_them():
    iris = load_iris()
    names = iris.target_names[iris.target]
    assert not pc.train(iris.data, names, rule="multiclass", max_updates=0).report()["separable"]
    model = pc.Perceptron(order="shuffle", max_updates=2000)
    assert cross_val_score(model, iris.data, names, error_score="raise").mean() > 0.8
    scores = model.fit(iris.data, names).decision_function(iris.data)
    assert scores == pytest.approx(iris.data @ model.coef_.T + model.intercept_)
    assert model.predict(iris.data).tolist() == model.classes_[scores.argmax(axis=1)].tolist()


def test_test_points_share_the_training_points_classes():
    run = pc.train(
        [[0], [2]], ["no", "yes"], rule="pocket", test=([[-1], [-2], [5], [0]], ["no"] * 4)
    )
    assert run.report()["test_error"] == 0.25
    assert pc.train([[0]], [1], test=([[1]], [2])).weights == pc.train([[0]], [1]).weights


def test_the_figure_of_an_averaged_run_draws_the_average():
    run = pc.train([[1, 0], [2, 0], [3, 0]], [-1, -1, 1], rule="averaged")
    side = next(trace for trace in pc.plane_figure(run).data if trace.name == "side")
    assert min(side.x) == pytest.approx(-run.weights[2] / run.weights[0])


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ("abca", {"rule": "pocket"}, "needs two classes"),
        ("abca", {"rule": "multiclass", "tie": "positive"}, "only the tie rules update and first"),
        ("abca", {"rule": "multiclass", "start": [1, 2, 3]}, "9 weights"),
        ("abca", {"rule": "multiclass", "classes": "ab"}, "no class “c”"),
        ("aaaa", {"rule": "multiclass"}, "2 to 100 classes"),
        ("abba", {"classes": "ab"}, "rule multiclass"),
        ("abba", {"lift": "quadratic", "start": [1, 2, 3]}, "6 weights"),
        ("abba", {"order": "shuffle", "first": 2}, "no first point"),
        ("abba", {"test": [[0, 0]]}, "must be a pair"),
        ("abba", {"test": ([[0, 0]], ["c"])}, "In test: The class “c”"),
        ("abba", {"picks": [9]}, "no point 9"),
    ],
)
def test_a_combination_that_makes_no_sense_is_refused_with_the_reason(labels, options, cause):
    with pytest.raises(pc.InputError, match=cause):
        pc.train(XOR[0], labels, **options)
