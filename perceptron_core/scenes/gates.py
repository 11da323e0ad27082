"""A gate as a scene, set up as in the IIT Bombay lecture."""

from functools import cache

from perceptron_core.data.gates import Gate, gate_points
from perceptron_core.scenes.scene import Scene


@cache
def lecture_scene(gate: Gate) -> Scene:
    """θ is the first weight, and each search starts at X1."""
    return Scene(gate_points(gate.lecture_order), title=gate.title).following("iit")
