from fractions import Fraction

import pytest

from perceptron_core.data.formatting import about, count, decimal, signed, vector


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
