"""A lesson's Markdown and formulas, as HTML that can run nothing and fetches nothing."""

import html
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from perceptron_core.protocol import Html

_ATTRIBUTES = frozenset(
    [
        "display",
        "displaystyle",
        "mathvariant",
        "stretchy",
        "fence",
        "form",
        "accent",
        "notation",
        "linethickness",
        "columnalign",
        "width",
        "minsize",
        "maxsize",
        "movablelimits",
    ]
)
_VECTOR = re.compile(r"\([^()]{1,12},[^()]{1,24}\)")


@lru_cache(maxsize=256)
def rendered(text: str) -> Html:
    """Give paragraphs. Markup in the text stays text, and an image becomes a link."""
    return str(_parser().render(text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default").disable("image")
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    for name in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(name, _formula)
    parser.add_render_rule("text", _text)
    parser.add_render_rule("link_open", _link)
    return parser


def as_html(text: str) -> Html:
    """Give plain text as HTML in which no short vector, such as (1, 0, −1), breaks across lines."""
    return _VECTOR.sub(r'<span class="lab-formula">\g<0></span>', html.escape(text))


def _text(_renderer: Any, tokens: Sequence[Token], i: int, *_: Any) -> Html:
    return as_html(tokens[i].content)


def _link(renderer: Any, tokens: Sequence[Token], i: int, *rest: Any) -> Html:
    tokens[i].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return str(renderer.renderToken(tokens, i, *rest))


def _formula(_renderer: Any, tokens: Sequence[Token], i: int, *_: Any) -> Html:
    source, display = tokens[i].content, "inline" if tokens[i].type == "math_inline" else "block"
    try:
        return _written(convert_to_element(source, display=display))
    except Exception:  # the converter's errors have no common class
        return f"<code>{html.escape(source)}</code>"


def _written(element: Element) -> Html:
    """The converter's own writer would let tags through from \\text, and links from \\href."""
    tag = element.tag if re.fullmatch("m[a-z]+", element.tag) else "mrow"
    kept = (each for each in element.attrib.items() if each[0] in _ATTRIBUTES)
    attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in kept)
    inside = html.escape(html.unescape(element.text or "")) + "".join(map(_written, element))
    return f"<{tag}{attributes}>{inside}</{tag}>"
