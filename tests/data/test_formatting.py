from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core.data.formatting import about, count, decimal, signed, typed, typed_over, vector


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (decimal(-420, 1000), "−0.42"),
        (decimal(1000), "1000"),
        (decimal(0, 7), "0"),
        (decimal(1, 3), "≈0.333333"),
        (decimal(10**20 + 1, 10**20), "≈1"),
        (decimal(3, 10**30), "3e−30"),
        (signed(42, 100), "+0.42"),
        (about(Fraction(2, 3), 3), "0.667"),
        (about(123456.7), "123457"),
        (about(Fraction(10**400)), "1e400"),
        (count(22133), "22,133"),
        (count(123456 * 10**20), "≈1.23e25"),
        (vector([1, -5], 10), "(0.1, −0.5)"),
        (vector(range(9)), "(0, 1, 2, 3, 4, 5, …)"),
    ],
)
def test_a_number_is_written_exactly_or_marked_as_rounded(written, expected):
    assert written == expected


@given(
    st.integers(-(10**45), 10**45) | st.integers(-(10**14), 10**14) | st.integers(-2000, 2000),
    st.sampled_from([1, 3, 8, 250, 10**6, 10**7, 2**20, 10**27, 10**28]),
)
def test_the_quick_way_to_type_many_numbers_types_each_as_the_slow_way_does(numerator, scale):
    assert typed_over(scale)(numerator) == typed(Fraction(numerator, scale))
