import sys
from decimal import Decimal, localcontext
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given

import perceptron_core as pc
from benchmarks.table import in_fresh_process
from perceptron_core import limits
from perceptron_core.data.numbers import rounded
from perceptron_core.theory.hull import nearest_to_origin
from tests import naive
from tests.effort import examples
from tests.naive import dot


def naive_path(points, labels, options):
    return naive.train(points, labels, **options, max_passes=None)["path"]


@examples(300)
@given(naive.problems())
def test_the_certificate_is_a_separator_or_a_witness(problem):
    points, labels, options = problem
    zs = naive.signed(points, labels, options["bias"])
    run = pc.train(points, labels, **options)
    certificate = run.certificate
    assert run.radius_squared == max(dot(z, z) for z in zs)
    if witness := certificate.witness:
        chosen = [zs[row] for row in witness.rows]
        assert min(witness.weights) > 0
        assert sum(witness.weights) == 1
        assert not any(dot(witness.weights, column) for column in zip(*chosen, strict=True))
        assert len(chosen) <= len(zs[0]) + 1
    else:
        d = certificate.separator.direction
        least = min(dot(d, z) for z in zs)
        assert least > 0
        assert least**2 / dot(d, d) == certificate.separator.margin_squared


@given(naive.problems(separable=True))
def test_no_separator_has_a_wider_margin(problem):
    """A margin is at most the length of any mixture of z's, so one of length γ settles it."""
    points, labels, options = problem
    run = pc.train(points, labels, **options)
    zs = naive.signed(points, labels, options["bias"])
    mixture = nearest_to_origin(run.problem.z)
    columns = zip(*(zs[row] for row in mixture.rows), strict=True)
    weights = [Fraction(share, mixture.total) for share in mixture.shares]
    p = [dot(weights, column) for column in columns]
    assert min(weights) > 0
    assert sum(weights) == 1
    assert dot(p, p) == run.certificate.separator.margin_squared


@examples(200)
@given(naive.problems(separable=True))
def test_both_envelopes_hold_at_every_update(problem):
    points, labels, options = problem
    run = pc.train(points, labels, **options)
    zs, rate = naive.signed(points, labels, options["bias"]), naive.fraction(options["rate"])
    d, path = run.certificate.separator.direction, naive_path(*problem)
    length = run.certificate.separator.length
    for m, (w, scaled) in enumerate(
        zip(path, run.trace.scaled_weights(range(len(path))), strict=True)
    ):
        floor = dot(d, path[0]) + m * rate * min(dot(d, z) for z in zs)
        ceiling = dot(path[0], path[0]) + m * rate**2 * max(dot(z, z) for z in zs)
        assert dot(d, w) >= floor
        assert dot(w, w) == run.growth.value(scaled) <= run.growth.ceiling(m) == ceiling
        for shown, along in [
            (run.progress.floor(m), floor),
            (run.progress.value(scaled), dot(d, w)),
        ]:
            assert float(shown) == pytest.approx(float(along / Fraction(length)), rel=1e-12, abs=0)


@examples(200)
@given(naive.problems(separable=True))
def test_the_bound_is_the_last_update_that_the_envelopes_allow(problem):
    points, labels, options = problem
    run = pc.train(points, labels, **options)
    d, certificate = run.certificate.separator.direction, run.certificate
    start, rate = naive_path(*problem)[0], naive.fraction(options["rate"])
    least = min(dot(d, z) for z in naive.signed(points, labels, options["bias"]))

    def allowed(m):
        floor = dot(d, start) + m * rate * least
        ceiling = dot(start, start) + m * rate**2 * run.radius_squared
        return floor <= 0 or floor**2 <= dot(d, d) * ceiling

    assert allowed(run.bound)
    assert not allowed(run.bound + 1)
    assert run.updates <= run.bound
    if not any(start):
        assert run.bound == run.radius_squared // certificate.separator.margin_squared


@pytest.mark.parametrize("gap", ["1e-9", "1e-20", "1e-35"])
def test_a_gap_too_thin_for_floats_is_still_decided_rightly(gap):
    with localcontext(prec=50):
        above, below = 1 + Decimal(gap), 1 - Decimal(gap)
    ends = [[0, 0], [2, 2], [2, 0]]
    separable = pc.train([*ends, [1, above]], [-1, -1, -1, 1], max_updates=0).report()
    tangled = pc.train([*ends, [1, below]], [-1, -1, -1, 1], max_updates=0).report()
    assert separable["margin"] == pytest.approx(float(gap) / 8**0.5)
    assert tangled["witness"] == [1, 2, 3, 4]


@pytest.mark.parametrize("noise", [0, 1])
def test_the_answer_does_not_depend_on_the_float_guess(noise, monkeypatch):
    rng = np.random.default_rng(3)
    points = rng.normal(size=(300, 6))
    labels = np.sign(points[:, 0] + noise * rng.normal(size=300))
    expected = pc.train(points, labels, max_updates=0).report()
    monkeypatch.setattr("scipy.optimize.nnls", lambda *_: (np.ones(300), 0))
    report = pc.train(points, labels, max_updates=0).report()
    assert report["separable"] == expected["separable"] == (not noise)
    assert report["margin"] == expected["margin"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory from /proc")
def test_a_thread_that_certifies_leaves_no_memory_behind():
    work = """
import threading
def certify():
    pc.train([[0.123456, 1], [1.654321, 0], [0, -0.987654]], [1, 1, -1]).report()
for _ in range({}):
    thread = threading.Thread(target=certify)
    thread.start()
    thread.join()
"""
    few, many = (in_fresh_process(work.format(threads), "")[1] for threads in (5, 300))
    assert many - few < 20


def assert_certified(run):
    """Check a witness or a widest margin from its definition, in fractions."""
    zs = [[Fraction(int(n), run.problem.z.scale) for n in z] for z in run.problem.z.integers]
    if witness := run.certificate.witness:
        columns = zip(*(zs[row] for row in witness.rows), strict=True)
        assert min(witness.weights) > 0
        assert not any(dot(witness.weights, column) for column in columns)
    else:
        d, square = run.certificate.separator.direction, run.certificate.separator.margin_squared
        assert min(dot(d, z) for z in zs) ** 2 / dot(d, d) == square


def test_a_table_of_low_rank_in_floats_needs_a_tenth_of_the_budget():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(300, 10)) @ rng.normal(size=(10, 100))
    with patch.object(limits, "CERTIFICATE_BUDGET", limits.CERTIFICATE_BUDGET / 10):
        run = pc.train(points, rng.integers(2, size=300), max_updates=0)
        assert run.report()["separable"] is False
    assert_certified(run)


@pytest.mark.parametrize("noise", [0, 0.02])
def test_working_through_a_few_rows_at_a_time_finds_the_same_margin(noise):
    rng = np.random.default_rng(1)
    points = rng.normal(size=(1500, 12)).round(3)
    labels = points[:, 0] + noise * rng.normal(size=1500) > 0
    whole = pc.train(points, labels, max_updates=0).report()
    with patch("perceptron_core.theory.guesses._AT_ONCE", 1):
        run = pc.train(points, labels, max_updates=0)
        assert (run.report()["separable"], run.report()["margin"]) == (not noise, whole["margin"])
    assert_certified(run)


def test_past_the_budget_the_run_stands_and_the_margin_is_unknown():
    with patch.object(limits, "CERTIFICATE_BUDGET", 0):
        gate = pc.train([[0, 1], [1, 0], [1, 1], [0, 0]], [1, 1, 1, -1])
        tied = pc.train([[0], [0]], [-1, -1], bias="none", tie="negative")
        report = gate.report()
        assert (report["updates"], report["separable"], report["margin"]) == (9, True, None)
        assert report["left_out"].startswith("The margin is unknown")
        assert (tied.report()["outcome"], tied.report()["separable"]) == ("converged", None)


@pytest.mark.parametrize("digits", [30, 1300, 4000])
def test_a_very_long_fraction_is_rounded_to_the_same_digits(digits):
    value = Fraction(-(7**digits) * 10**digits - 1, 3 ** (2 * digits))
    with localcontext(prec=34):
        assert rounded(value) == Decimal(value.numerator) / Decimal(value.denominator)


def test_perpendicular_points_have_the_margin_that_pythagoras_gives():
    points = np.diag(np.arange(1, 11))
    run = pc.train(points, [1, -1] * 5, bias="none")
    inverse = sum(Fraction(1, n * n) for n in range(1, 11))
    assert run.certificate.separator.margin_squared == 1 / inverse
    with_origin = pc.train([*points, [0] * 10], [1, -1] * 5 + [1], bias="none", max_updates=20)
    assert with_origin.certificate.witness.rows == (10,)
