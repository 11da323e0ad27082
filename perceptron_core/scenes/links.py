"""Links to a page of the app, or of a published site."""

from collections.abc import Mapping
from html import escape
from urllib.parse import urlencode, urlsplit

from perceptron_core.errors import InputError, quoted

USUAL_BASE = "http://localhost:8501"


def link_to(base: str, page: str, parameters: Mapping[str, str]) -> str:
    """Give a page's address. A site's front page passes a scene on to its Playground."""
    try:
        parts = urlsplit(base.strip())
    except (ValueError, AttributeError):
        parts = None
    if parts is None or parts.scheme not in ("http", "https") or not parts.netloc:
        raise InputError(
            f"An address must start with https:// or http://, and {quoted(base)} does not."
        )
    folder = parts.path.removesuffix("index.html").rstrip("/")
    return parts._replace(
        path=f"{folder}/{page}", query=urlencode(parameters), fragment=""
    ).geturl()


def embed_tag(link: str) -> str:
    """Give the HTML that shows a link within a course's page."""
    return f'<iframe src="{escape(link)}" width="100%" height="720" allowfullscreen></iframe>'
