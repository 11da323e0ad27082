from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import perceptron_core as pc
from perceptron_core.data.generators import recipe
from perceptron_core.experiments.folding import Folding
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.settings import Settings
from tests import naive
from tests.effort import examples


def reflected(dimension, seed, order="random", margin=0.05):
    data = recipe("band", 40, seed, margin, dimension).make()
    return pc.Run(data, Settings(rule="reflection", start="random", order=order, seed=seed))


@examples(60)
@given(st.integers(2, 10), st.integers(0, 999), st.sampled_from(list(ORDERS)))
def test_reflection_keeps_its_length_nears_u_fixes_its_point_and_converges(dimension, seed, order):
    run = reflected(dimension, seed, order)
    report = run.report(steps=True)
    path, z = (
        np.array(report["path"]),
        np.array(naive.signed(run.data.points, run.data.labels), float),
    )
    assert (report["outcome"], report["bound"]) == ("converged", None)
    assert np.linalg.norm(path, axis=1) == pytest.approx(np.linalg.norm(path[0]), rel=1e-13)
    assert (np.diff(path @ report["separator"]) > 0).all()
    for (before, after), row in zip(pairwise(path), report["rows"], strict=True):
        assert after @ z[row - 1] == pytest.approx(-before @ z[row - 1])
        assert after @ z[row - 1] > 0
    assert (z @ path[-1] > 0).all()


@examples(150)
@given(naive.problems(orders=list(ORDERS)))
def test_reflection_ends_on_any_points_and_converges_only_with_none_wrong(problem):
    points, labels, options = problem
    run = pc.train(points, labels, **options | {"rule": "reflection", "start": "random", "rate": 1})
    errors = run.problem.errors(run.trace.scaled_weights([run.updates])[0])
    assert (run.trace.outcome == "converged") == (not errors.any())


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("point", [[0, 1], [0, 0]])
def test_a_score_of_zero_stalls(order, point):
    run = pc.train([point], [1], bias="none", rule="reflection", start=[1, 0], order=order)
    assert (run.report()["outcome"], run.updates) == ("stalled", 0)


def test_rounded_mirrors_never_act_on_a_score_that_is_exactly_zero():
    # Two mirrors take (1/3, 0) to (0, −1/3), which lies on the third point's wall.
    points, start = [[-1, 3], [-1, -2]], [Fraction(1, 3), 0]
    run = pc.train([*points, [-1, 0]], [1, 1, 1], bias="none", rule="reflection", start=start)
    exact = start
    for row in run.report(steps=True)["rows"]:
        z = [*points, [-1, 0]][row - 1]
        assert naive.dot(exact, z) < 0
        exact = [
            w - 2 * naive.dot(exact, z) / naive.dot(z, z) * e for w, e in zip(exact, z, strict=True)
        ]
    assert run.weights == pytest.approx(exact)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "cannot start from zero"),
        ({"start": [0, 0]}, "zero"),
        ({"start": [1, 0], "rate": 2}, "no rate"),
    ],
)
def test_what_reflection_cannot_do_is_refused_with_the_reason(options, cause):
    with pytest.raises(pc.InputError, match=cause):
        pc.train([[1]], [1], rule="reflection", **options)


def test_far_steps_replay_to_the_same_weights_in_any_order_of_asking():
    data = recipe("circles", 30, 0, 0.06).make()
    options = Settings(rule="reflection", start="random", order="random", max_updates=900)
    whole = pc.Run(data, options).trace.scaled_weights(range(901))
    steps = [900, 3, 512, 511, 256, 700]
    trace = pc.Run(data, options).trace
    assert [trace.scaled_weights([m])[0] for m in steps] == [whole[m] for m in steps]


@pytest.mark.parametrize("seed", range(5))
def test_the_share_of_a_folded_cloud_in_the_cone_is_counted_rightly_and_never_falls(seed):
    run = reflected(2, seed, margin=0.2)
    folding, z = Folding(run.trace), run.problem.z.integers
    inside = [(folding.cloud(m) @ z.T > 0).all(axis=1) for m in range(run.updates + 1)]
    assert [folding.inside(m).tolist() for m in range(run.updates + 1)] == [
        i.tolist() for i in inside
    ]
    assert all(earlier.sum() <= later.sum() for earlier, later in pairwise(inside))


@examples(120)
@given(naive.problems(separable=True, orders=list(ORDERS)), st.integers(0, 99))
def test_the_perceptron_keeps_its_general_bound_from_random_starts_in_every_order(problem, seed):
    points, labels, options = problem
    run = pc.train(points, labels, **options | {"start": "random", "seed": seed})
    assert run.updates <= run.bound
    for m, w in enumerate(run.trace.scaled_weights(range(run.updates + 1))):
        assert run.progress.along(w) >= run.progress.start + m * run.progress.slope
        assert run.growth.value(w) <= run.growth.ceiling(m)
