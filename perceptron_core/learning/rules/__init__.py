"""The rules of update, one file each. docs/architecture.md says how to add one."""

from perceptron_core.learning.rules.batch import Batch
from perceptron_core.learning.rules.kernel import Kernel
from perceptron_core.learning.rules.margin import Margin
from perceptron_core.learning.rules.multiclass import Multiclass
from perceptron_core.learning.rules.perceptron import Perceptron
from perceptron_core.learning.rules.reflection import Reflection
from perceptron_core.learning.rules.rule import Rule
from perceptron_core.learning.rules.threshold import FixedThreshold

RULES: dict[str, type[Rule]] = {
    "perceptron": Perceptron,
    "reflection": Reflection,
    "multiclass": Multiclass,
    "batch": Batch,
}
VARIATIONS: dict[str, type[Rule]] = {
    "dead_zone": Margin,
    "fixed_threshold": FixedThreshold,
    "kernel": Kernel,
}
"""Rules that take the plain rule's place when the setting of this name is given."""
