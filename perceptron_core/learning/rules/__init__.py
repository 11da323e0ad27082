"""The rules of update, one file each. docs/architecture.md says how to add one."""

from perceptron_core.learning.rules.multiclass import Multiclass
from perceptron_core.learning.rules.perceptron import Perceptron
from perceptron_core.learning.rules.reflection import Reflection
from perceptron_core.learning.rules.rule import Rule

RULES: dict[str, type[Rule]] = {
    "perceptron": Perceptron,
    "reflection": Reflection,
    "multiclass": Multiclass,
}
