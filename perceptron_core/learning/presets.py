"""Settings that belong together, because a course or a text uses them so."""

from dataclasses import dataclass

from perceptron_core.learning.rules import VARIATIONS
from perceptron_core.learning.settings import Settings


@dataclass(frozen=True)
class Preset:
    """A row of the table of presets. It leaves alone the settings that it does not name."""

    title: str
    about: str
    settings: dict[str, str | None]


_PLAIN: dict[str, str | None] = {"rule": "perceptron"} | dict.fromkeys(VARIATIONS)


def _course(bias: str = "append", **changes: str) -> dict[str, str | None]:
    return _PLAIN | {"bias": bias, "tie": "update", "order": "cyclic"} | changes


PRESETS = {
    "novikoff": Preset(
        "Novikoff", "The theorem's usual form: a trailing 1, and each point in turn.", _course()
    ),
    "iit": Preset(
        "IIT CS621",
        "The threshold θ is the first weight, and the first vector X that fails is added.",
        _course("threshold", order="restart"),
    ),
    "lfd": Preset(
        "Learning From Data",
        "A leading x₀ = 1, and a wrong point picked at random.",
        _course("prepend", order="random-mistake"),
    ),
    "mit": Preset(
        "MIT (no bias)", "The weights are called θ, and there is no offset.", _course("none")
    ),
    "hagan": Preset(
        "Hagan",
        "Inputs p, targets 1 and 0, and the bias b as the last entry of W. A score of 0 outputs 1.",
        _course(tie="positive"),
    ),
    "fausett": Preset(
        "Fausett",
        "The unit answers 0 within a dead zone of 0.2 round its line, and that too updates.",
        _course(dead_zone="0.2"),
    ),
    "negnevitsky": Preset(
        "Negnevitsky",
        "The threshold stays at 0.2, the rate is 0.1, and a score of 0 outputs 1.",
        _course("none", tie="positive", fixed_threshold="0.2", rate="0.1"),
    ),
    "duda-hart": Preset(
        "Duda and Hart (batch)",
        "A leading 1, and one update a pass, which adds all the wrong points together.",
        _course("prepend", rule="batch"),
    ),
    "freund-schapire": Preset(
        "Freund and Schapire (voted)",
        "There is no bias, and every w votes with the number of visits that it lasted.",
        _course("none", rule="voted"),
    ),
    "mit-averaged": Preset(
        "MIT 6.036 (averaged)",
        "Exactly 100 passes, and the answer is the mean of the weights after every visit.",
        _course(rule="averaged", epochs="100"),
    ),
    "delta": Preset(
        "Fixed step (“delta”)",
        "The perceptron rule from a random start, with a fixed step. It is not the Widrow–Hoff "
        "rule, which is also called the delta rule.",
        _PLAIN | {"start": "random", "order": "random", "rate": "0.5"},
    ),
    "reflection": Preset(
        "Reflection",
        "From a random start, w is mirrored in the wall of each wrong point that it meets.",
        _PLAIN | {"rule": "reflection", "start": "random", "order": "random", "rate": "1"},
    ),
}


def preset_of(settings: Settings) -> str | None:
    """Give the preset that these settings follow, if any."""
    for name, preset in PRESETS.items():
        wanted = Settings().checked(**preset.settings)
        if all(getattr(wanted, key) == getattr(settings, key) for key in preset.settings):
            return name
    return None
