"""A link can pare a page down for one exercise."""

from dataclasses import dataclass

from perceptron_core.errors import InputError, one_of
from perceptron_core.web import session

PARTS = {
    "nav": "The other pages",
    "sidebar": "The sidebar and menus",
    "stats": "The figures on top",
    "plane": "The plane",
    "curves": "The charts",
    "words": "The sentence",
    "table": "The table",
}
MODES = {"predict": "Predict", "slow": "Slow motion"}


@dataclass(frozen=True)
class Exercise:
    """The parts to hide, whether the points are locked, and the mode to start in."""

    hidden: tuple[str, ...] = ()
    locked: bool = False
    mode: str = ""
    problem: str = ""

    @property
    def parameters(self) -> dict[str, str]:
        """For a link."""
        named = {"hide": ",".join(self.hidden), "lock": "1" * self.locked, "mode": self.mode}
        return {name: value for name, value in named.items() if value}


def linked_exercise() -> Exercise:
    """What the address asked for."""
    asked = {name: value.strip().casefold() for name, value in session.opening_address().items()}
    try:
        names = asked.get("hide", "").replace(",", " ").split()
        hidden = tuple(one_of("Each name after hide=", name, PARTS) for name in names)
        mode = one_of("mode", asked["mode"], MODES) if asked.get("mode") else ""
    except InputError as error:
        return Exercise(problem=f"{error} The whole page is shown.")
    return Exercise(hidden, asked.get("lock", "0") not in {"0", "false", "no"}, mode)
