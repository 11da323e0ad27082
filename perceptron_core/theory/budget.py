"""The arithmetic that one certificate may use.

Costs are worked out from the sizes of the numbers, not timed, so every computer gives the same
answer. A unit is about a second on an ordinary one.
"""

from perceptron_core import limits, status
from perceptron_core.theory import algebra

_SLOWER = 100
"""About how many times longer a browser's Python takes."""


class OverBudget(Exception):
    """The next piece of work would pass the budget."""


class Budget:
    """Each piece of work is paid for before it is done."""

    def __init__(self) -> None:
        self._left = float(limits.CERTIFICATE_BUDGET)

    def pay_for_floats(self, rows: int, width: int) -> None:
        """Pay for least squares on so many vectors."""
        self._pay(1.2e-9 * rows * width * min(rows, width))

    def pay_for_equations(self, count: int, width: int, bits: int) -> None:
        """Pay for solving so many equations exactly, made from vectors with entries this long."""
        self._pay(1.3e-10 * count**2 * max(count, width) * (bits + 8) * (1 + bits / 80) ** 2)

    def pay_for_products(self, entries: int, bits: int, other_bits: int) -> None:
        """Pay for so many products of long numbers."""
        self._pay(1e-12 * entries * (bits + 200) * (other_bits + 200))

    def _pay(self, cost: float) -> None:
        if cost > self._left:
            raise OverBudget
        self._left -= cost
        status.tell("Finding the margin", ahead=cost * (1 if algebra.HAS_LIBRARIES else _SLOWER))
