"""The lesson that a teacher makes in the page. It is kept as the text of a lesson file."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import tomlkit

from perceptron_core import limits
from perceptron_core.course.lesson import MINE, Lesson, document_in, lesson_from
from perceptron_core.data.files.cells import check_size

_UNTITLED = "My lesson"
_EMPTY = lesson_from(
    MINE,
    {
        "title": "A lesson of your own",
        "task": [
            {
                "say": "Set up any page as you want to show it, and press **Add to my lesson**. "
                "Each press makes a card. **My lesson** puts the cards in order, saves them as a "
                "file, and opens one.",
                "show": ["plane"],
            }
        ],
    },
)


def with_draft(course: Mapping[str, Lesson], draft: str) -> dict[str, Lesson]:
    """Give the lessons with the user's own first. While it has no cards, it comes last."""
    others = {name: lesson for name, lesson in course.items() if name != MINE}
    check_size(len(draft.encode()), limits.LESSON_BYTES)
    document = document_in(draft)
    if document.get("task") == [] or not document:
        return others | {MINE: _EMPTY}
    return {MINE: lesson_from(MINE, document)} | others


def contents(draft: str) -> tuple[str, list[str]]:
    """Give the title, and what each card says."""
    document = _document(draft)
    return document["title"], [card.get("say", "") for card in document["task"]]


def with_card(draft: str, card: dict[str, Any]) -> str:
    """Add a card at the end."""
    document = _document(draft)
    taken = {each["id"] for each in document["task"]}
    document["task"].append({"id": next(f"c{n}" for n in count(1) if f"c{n}" not in taken), **card})
    return tomlkit.dumps(document)


def changed(draft: str, number: int | None, change: str, text: str) -> str:
    """Reword, move or remove the card with this number from 0; with no number, retitle."""
    document = _document(draft)
    cards = document["task"]
    if number is None:
        document["title"] = text.strip() or _UNTITLED
    elif number < len(cards) and change == "text":
        cards[number]["say"] = text
    elif number < len(cards):
        card = cards.pop(number)
        if change != "remove":
            cards.insert(max(number + (1 if change == "down" else -1), 0), card)
    return tomlkit.dumps(document)


def _document(draft: str) -> dict[str, Any]:
    """Every card is given its id, so that it keeps its progress when it is moved."""
    document: dict[str, Any] = {"title": _UNTITLED, "task": []} | document_in(draft)
    numbers = count(1)
    for card in document["task"]:
        if "id" not in card:
            card["id"] = str(next(numbers))
    return document
