from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import perceptron_core as pc
from perceptron_core.theory.lemmas import LEMMAS, Case
from tests import naive
from tests.effort import examples

OR = [[-1, 0, 1], [-1, 1, 0], [-1, 1, 1], [1, 0, 0]]
FORMAL = examples(60)


@st.composite
def cases(draw, separable=True):
    """Signed points, a u that is seldom a unit vector, and n from 0."""
    number = draw(st.sampled_from([st.integers(-3, 3), st.fractions(-2, 2, max_denominator=3)]))
    width = draw(st.integers(1, 4))
    vector = st.lists(number, min_size=width, max_size=width)
    u, zs = draw(vector.filter(any)), draw(st.lists(vector, min_size=1, max_size=6))
    if separable:
        zs = [z if naive.dot(u, z) > 0 else [-e for e in z] for z in zs if naive.dot(u, z)] + [u]
    return Case(zs, u, draw(st.integers(0, 8)))


def right_everywhere(w, zs):
    return all(naive.dot(w, z) > 0 for z in zs)


@FORMAL
@given(cases(separable=False), st.integers(-3, 9))
def test_1_the_starting_count_only_shifts_the_final_count(case, start):
    w, k = pc.formal.run(case.zs * case.n, case.u)
    assert pc.formal.run(case.zs * case.n, case.u, start) == (w, start + k)


@FORMAL
@given(cases(separable=False))
def test_2_a_pass_is_clean_exactly_when_it_is_right_on_every_point(case):
    w, _ = pc.formal.run(case.zs * case.n, case.u)
    assert (pc.formal.run(case.zs, w)[1] == 0) == right_everywhere(w, case.zs)


@FORMAL
@given(cases(separable=False))
def test_3_a_run_preserves_both_envelopes(case):
    w, m = case.zero, 0
    for z in case.zs * case.n:
        w, m = pc.formal.step(z, w, m)
        assert m * case.gamma <= naive.dot(case.u, w)
        assert naive.dot(w, w) <= m * case.radius_squared


@FORMAL
@given(cases())
def test_4_and_5_the_count_is_bounded_with_and_without_division(case):
    _, k = pc.formal.run(case.zs * case.n, case.zero)
    reach = naive.dot(case.u, case.u) * case.radius_squared
    assert k * case.gamma**2 <= reach
    assert k <= Fraction(reach) / case.gamma**2


@FORMAL
@given(cases(separable=False))
def test_6_and_7_training_returns_a_separator_or_has_made_n_updates(case):
    w = pc.formal.train(case.zs, case.zero, case.n)
    if w is None:
        assert pc.formal.run(case.zs * case.n, case.zero)[1] >= case.n
    else:
        assert right_everywhere(w, case.zs)


@FORMAL
@given(cases())
def test_8_enough_passes_return_a_separator(case):
    n = naive.dot(case.u, case.u) * case.radius_squared // case.gamma**2 + 1
    assert right_everywhere(pc.formal.train(case.zs, case.zero, n), case.zs)


def test_no_passes_return_nothing_even_from_a_separator():
    assert pc.formal.train(OR, [1, 2, 2], 0) is None
    assert pc.formal.train(OR, [1, 2, 2], 1) == [1, 2, 2]


@FORMAL
@given(cases(separable=False))
def test_the_formal_run_agrees_with_the_engine(case):
    run = pc.train(case.zs, [1] * len(case.zs), bias="none", max_passes=case.n)
    passes = run.trace.passes if run.trace.outcome == "cycle" else case.n
    w, k = pc.formal.run(case.zs * passes, case.zero)
    assert (tuple(w), k) == (run.trace.weights(run.updates), run.updates)


@pytest.mark.parametrize("number", LEMMAS)
@examples(25)
@given(st.booleans().flatmap(cases))
def test_the_pages_check_of_each_result_holds(number, case):
    assert all(comparison.holds for comparison in LEMMAS[number].check(case))


def test_each_check_has_something_to_compare_on_or():
    checks = {n: LEMMAS[n].check(Case(OR, [1, 2, 2], 2 if n == 7 else 28)) for n in LEMMAS}
    assert all(checks.values())
    assert checks[4][0][1::3] == (9, 27)
    assert LEMMAS[8].check(Case(OR, [1, 2, 2], 27)) == []
