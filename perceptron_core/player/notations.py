"""How each course writes the same things."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from perceptron_core.data.notation import subscript

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_W = re.compile(r"(?<![A-Za-z'])w(?![a-z])")


@dataclass(frozen=True)
class Notation:
    """The product writes w and x̃. A notation renames them."""

    w: str = "w"
    x: str = "x̃"
    index: Callable[[int], str] = subscript
    classes: tuple[str, str] = ("+", "−")
    is_signed: bool = False
    """Whether a point stands for z = y·x̃, so that every update is an addition."""

    def spoken(self, text: str) -> str:
        """The product's own words, in this notation. Never give it a user's text."""
        return _W.sub(self.w, text).replace("x̃", self.x) if self.x != "x̃" else text


NOTATIONS = {
    "novikoff": Notation(),
    "iit": Notation(x="X", index=str, classes=("1-class", "0-class"), is_signed=True),
    "lfd": Notation(x="x", classes=("y = +1", "y = −1")),
    "mit": Notation(
        "θ", "x", lambda i: f"⁽{str(i).translate(_SUPERSCRIPTS)}⁾", ("y = +1", "y = −1")
    ),
    "hagan": Notation("W", "p", classes=("t = 1", "t = 0")),
}
