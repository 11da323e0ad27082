"""The perceptron in exact arithmetic, with the certificate of its convergence theorem."""

from perceptron_core.course.checker import check
from perceptron_core.course.function_checker import check_function
from perceptron_core.errors import InputError
from perceptron_core.experiments.sweeps import sweep
from perceptron_core.experiments.trials import trial
from perceptron_core.figures.public import growth_figure, plane_figure, progress_figure
from perceptron_core.handouts.export import export
from perceptron_core.runs.estimator import Perceptron
from perceptron_core.runs.run import Run
from perceptron_core.runs.train import train
from perceptron_core.scenes.links import link
from perceptron_core.theory import formal

__all__ = [
    "InputError",
    "Perceptron",
    "Run",
    "check",
    "check_function",
    "export",
    "formal",
    "growth_figure",
    "link",
    "plane_figure",
    "progress_figure",
    "sweep",
    "train",
    "trial",
]
