"""The player's HTML as lines for Plotly, which knows a few tags and does not break lines itself."""

import re
from collections.abc import Iterator, Sequence

from bs4 import BeautifulSoup, Tag

from perceptron_core.figures.parts import literal
from perceptron_core.protocol import Html

_STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "sub": "sub", "sup": "sup"}
_STYLES |= dict.fromkeys(["h1", "h2", "h3", "h4", "th"], "b")
_BLOCKS = ("p", "li", "tr", "br", "pre", "h1", "h2", "h3", "h4", "mtr")
_SCRIPTS = {"msup": ["sup"], "msub": ["sub"], "msubsup": ["sub", "sup"]}
_SCRIPTS |= {"mover": [""], "munder": ["sub"], "munderover": ["sub", "sup"]}
_SPACED = "=<>≤≥≠≈←→+"
_ACCENTS = {"~": "\u0303", "^": "\u0302", "¯": "\u0304"}
_CHARACTER_EM = 0.52
"""The width of a letter in Helvetica or Arial, with some to spare."""

Piece = tuple[str, tuple[str, ...]]
"""Some text, and the tags around it."""


def lines_of(html: Html, width: float, size: float) -> list[str]:
    """Give lines that fit a width in pixels, in type of this size."""
    room, line, used = width / size / _CHARACTER_EM, "", 0.0
    lines: list[str] = []
    for word in _words(html):
        length = sum(len(text) * (1.13 if "b" in tags else 1) for text, tags in word)
        if line and (not word or used + length > room):
            lines, line, used = [*lines, line], "", 0
        line += " " * bool(line) + "".join(map(_tagged, word))
        used += length + bool(word)
    return [*lines, line] if line else lines


def tables_apart(html: Html) -> tuple[Html, list[list[str]]]:
    """Give the HTML without its table, and the table's rows."""
    soup = BeautifulSoup(html, "html.parser")
    rows = [[literal(cell.get_text()) for cell in row(["th", "td"])] for row in soup("tr")]
    for table in soup("table"):
        table.decompose()
    return str(soup), rows


def _words(html: Html) -> Iterator[list[Piece]]:
    """A word may have several styles. An empty one ends a paragraph."""
    word: list[Piece] = []
    for text, tags in _pieces(BeautifulSoup(f"<p>{html}</p>", "html.parser"), ()):
        for part in re.split(r"( +|\n)", text):
            if part.strip(" \n"):
                word.append((part, tags))
            elif part:
                yield from [word] * bool(word) + [[]] * (part == "\n")
                word = []


def _pieces(node: object, tags: tuple[str, ...]) -> Iterator[Piece]:
    if not isinstance(node, Tag):
        yield str(node).replace("\n", " "), tags
        return
    name, parts = node.name, list(node.children)
    tags += (_STYLES[name],) if name in _STYLES else ()
    if "lab-formula" in node.get_attribute_list("class") and len(node.get_text()) < 30:
        yield node.get_text().replace(" ", "\xa0"), tags
    elif name == "mo" and (sign := node.get_text()) in _SPACED:
        yield f" {sign} ", tags
    elif name == "mover" and parts[1:] and (accent := _ACCENTS.get(parts[1].get_text())):
        yield parts[0].get_text() + accent, tags
    elif name in _SCRIPTS:
        for part, place in zip(parts, ["", *_SCRIPTS[name]], strict=False):
            yield from _pieces(part, (*tags, place) if place else tags)
    elif name in ("mfrac", "msqrt", "mroot"):
        yield from _worked(name, parts, tags)
    elif name != "svg":
        is_numbered = node.parent and node.parent.name == "ol"
        number = len(node.find_previous_siblings("li")) + 1
        yield (f"{number}. " if is_numbered else "• ") * (name == "li"), tags
        for part in parts:
            yield from _pieces(part, tags)
        yield "\n" if name in _BLOCKS else " " * (name in ("td", "th", "mtd")), tags


def _worked(name: str, parts: Sequence[object], tags: tuple[str, ...]) -> Iterator[Piece]:
    """Write a fraction or a root on one line, with brackets where it needs them."""
    each = [list(_pieces(part, tags)) for part in parts]

    def held(pieces: list[Piece]) -> list[Piece]:
        plain = "".join(text for text, own in pieces if own == tags)
        return pieces if len(plain) < 2 or plain.isdigit() else [("(", tags), *pieces, (")", tags)]

    if name == "mfrac" and len(each) == 2:
        yield from [*held(each[0]), ("/", tags), *held(each[1])]
    elif name == "mroot" and len(each) == 2:
        yield from [*((text, (*tags, "sup")) for text, _ in each[1]), ("√", tags), *held(each[0])]
    else:
        yield from [("√", tags), *held([piece for part in each for piece in part])]


def _tagged(piece: Piece) -> str:
    text = literal(piece[0])
    for tag in reversed(piece[1]):
        text = f"<{tag}>{text}</{tag}>"
    return text
