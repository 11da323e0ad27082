from fractions import Fraction

import pytest

from perceptron_core import InputError, Run
from perceptron_core.data.examples import EXAMPLES
from perceptron_core.data.generators import GENERATORS, recipe
from perceptron_core.learning.settings import Settings


@pytest.mark.parametrize("margin", [0.001, 0.005, 0.0123, 0.1, 0.4, 0.95])
@pytest.mark.parametrize("size", [2, 3, 200])
@pytest.mark.parametrize("bias", ["append", "none"])
def test_a_planted_margin_is_measured_exactly(margin, size, bias):
    for seed in range(5):
        run = Run(recipe("band", size, seed, margin).make(), Settings(bias=bias, max_updates=0))
        assert run.certificate.separator.margin_squared == Fraction(str(margin)) ** 2
        assert run.radius_squared <= 1 + (bias == "append")


@pytest.mark.parametrize(
    ("kind", "separable"),
    [
        ("band", True),
        ("uniform", True),
        ("blobs", True),
        ("noise", False),
        ("xor", False),
        ("circles", False),
    ],
)
def test_a_generator_follows_its_size_and_seed(kind, separable):
    knob = getattr(GENERATORS[kind].knob, "default", 0)
    first, again, other = (recipe(kind, 41, s, knob).make() for s in (1, 1, 2))
    assert first == again != other
    assert len(first) == 41
    assert set(first.labels) == {1, -1}
    assert Run(first, Settings(max_updates=0)).certificate.separable == separable


def test_a_margin_beyond_the_radius_is_refused():
    with pytest.raises(InputError, match="radius of 1"):
        recipe("band", 10, 0, 1.5).make()


@pytest.mark.parametrize(
    ("name", "updates", "bound"),
    [("or", 9, 27), ("and", 18, 51), ("xor", 4, None), ("zigzag", 101, 201), ("li-hang", 7, 117),
     ("iris", 10, 389), ("empty", 0, None), ("opening", 12, 87)],
)  # fmt: skip
def test_an_example_has_its_known_answer(name, updates, bound):
    run = Run(EXAMPLES[name].make(), Settings())
    assert (run.updates, run.bound, run.data.dimension) == (updates, bound, 2)
