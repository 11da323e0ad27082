"""The sixteen gates with two inputs."""

from dataclasses import dataclass

from perceptron_core.data.dataset import Dataset, dataset

INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))


@dataclass(frozen=True)
class Gate:
    """A gate's output for each of `INPUTS`."""

    title: str
    outputs: tuple[int, int, int, int]

    @property
    def truth_table(self) -> list[tuple[tuple[int, int], int]]:
        """Each input with its output."""
        return list(zip(INPUTS, self.outputs, strict=True))

    @property
    def lecture_order(self) -> list[tuple[tuple[int, int], int]]:
        """The truth table in the order of X1 to X4: the 1-class, then the 0-class."""
        return sorted(self.truth_table, key=lambda row: -row[1])


def gate_points(rows: list[tuple[tuple[int, int], int]]) -> Dataset:
    """Give rows of a truth table as points, where an output of 1 is the label +1."""
    return dataset([inputs for inputs, _ in rows], [2 * output - 1 for _, output in rows])


GATES = {
    "or": Gate("OR", (0, 1, 1, 1)),
    "and": Gate("AND", (0, 0, 0, 1)),
    "nand": Gate("NAND", (1, 1, 1, 0)),
    "nor": Gate("NOR", (1, 0, 0, 0)),
    "xor": Gate("XOR", (0, 1, 1, 0)),
    "xnor": Gate("XNOR", (1, 0, 0, 1)),
    "x1": Gate("x₁", (0, 0, 1, 1)),
    "x2": Gate("x₂", (0, 1, 0, 1)),
    "not-x1": Gate("NOT x₁", (1, 1, 0, 0)),
    "not-x2": Gate("NOT x₂", (1, 0, 1, 0)),
    "x1-and-not-x2": Gate("x₁ AND NOT x₂", (0, 0, 1, 0)),
    "x2-and-not-x1": Gate("x₂ AND NOT x₁", (0, 1, 0, 0)),
    "x1-implies-x2": Gate("x₁ IMPLIES x₂", (1, 1, 0, 1)),
    "x2-implies-x1": Gate("x₂ IMPLIES x₁", (1, 0, 1, 1)),
    "false": Gate("Always 0", (0, 0, 0, 0)),
    "true": Gate("Always 1", (1, 1, 1, 1)),
}
