"""Each page's own choices. This one table gives their widgets and their parameters in a link."""

from collections import Counter
from collections.abc import Mapping

from perceptron_core.course.lesson import Lesson
from perceptron_core.data.gates import GATES
from perceptron_core.experiments.gates import USUAL_STARTS
from perceptron_core.experiments.questions import QUESTIONS, Parameters
from perceptron_core.experiments.sweeps import FAMILIES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.scenes.beyond import PARTS
from perceptron_core.scenes.fields import Field, titled
from perceptron_core.theory.lemmas import LEMMAS

HIDEABLE = {
    "nav": "The other pages",
    "sidebar": "The sidebar and menus",
    "stats": "The figures on top",
    "plane": "The plane",
    "curves": "The charts",
    "words": "The sentence",
    "table": "The table",
}
MODES = {"predict": "Predict", "slow": "Slow motion"}


def _first_of(title: str, options: Mapping[str, str]) -> Field:
    return Field(title, next(iter(options)), options)


def _numbered(*titles: str) -> dict[str, str]:
    return {str(number): title for number, title in enumerate(titles)}


_USUAL = Parameters()
_PROOF_VIEWS = {
    "theorem": "Theorem",
    "progress": "1 Progress",
    "growth": "2 Growth",
    "squeeze": "3 Squeeze",
    "minsky": "Minsky's view",
    "formal": "Formal statement",
}
_LOOKS = {
    "walk": "The walk",
    "starts": "Colour the starts",
    "folding": "Folding",
    "rules": "Compare rules",
}
_PREPROCESSING = _numbered("Truth table", "1 Make it strict", "2 Absorb θ", "3 Negate the 0-class")
_SHOWN = {
    "playground": "The theorem's two curves",
    "passes": "Updates by pass and by point",
    "dual": "The dual form",
    "visits": "A table of every visit",
}
_MEASURES = {"updates": "Updates", "prediction_mistakes": "Prediction mistakes"}

# The Margin lab's numbers have no limits here, so that an experiment can say why it refuses one.
_CHOICES: dict[str, dict[str, Field]] = {
    "": {
        "show": _first_of("View", _SHOWN),
        "from": Field("From visit", 1, low=1),
        "separator": Field("Best separator and its margin", False),
        "radius": Field("Radius R", False),
    },
    "or-example": {
        "gate": Field("Gate", "or", {name: gate.title for name, gate in GATES.items()}),
        "gates": Field("All 16 gates", False),
        "starts": Field("Starts (θ, w₁, w₂), with semicolons between", USUAL_STARTS),
        "preprocessed": _first_of("Preprocessing", _PREPROCESSING),
    },
    "proof": {
        "move": _first_of("Move", _PROOF_VIEWS),
        "result": _first_of("Result", {str(n): f"{n}. {each.title}" for n, each in LEMMAS.items()}),
        "passes": Field("Passes n", -1),
    },
    "margin": {
        "question": _first_of("Experiment", {name: q.title for name, q in QUESTIONS.items()}),
        "families": Field("Families", _USUAL.families, {name: name for name in FAMILIES}),
        **{f"trials_{name}": Field("Trials", each.trials) for name, each in QUESTIONS.items()},
        "seed": Field("Seed", _USUAL.seed),
        "smallest": Field("Smallest γ", _USUAL.smallest),
        "largest": Field("Largest γ", _USUAL.largest),
        "margin": Field("Margin γ", _USUAL.margin),
        "points": Field("Points", _USUAL.points),
        "order": Field("Order", _USUAL.order, titled(ORDERS)),
        "measure": _first_of("Count", _MEASURES),
        "against": _first_of("Against", {"margin": "Against γ", "bound": "Against R²/γ²"}),
        "run": Field("Choose a run", 1, low=1),
    },
    "weight-space": {"look": _first_of("Look", _LOOKS)},
    "beyond": {"sample": Field("Part", "", {name: part.title for name, part in PARTS.items()})},
}
PAGES = ("", "lessons", "or-example", "proof", "margin", "weight-space", "beyond")


def choice_fields(page: str, course: Mapping[str, Lesson]) -> Mapping[str, Field]:
    """Give a page's choices, by their names in a link."""
    if page != "lessons":
        return _CHOICES[page]
    # A select box cannot tell two equal titles apart, so those get their file's name.
    uses = Counter(lesson.numbered_title for lesson in course.values())
    titles = {
        name: each.numbered_title + (f" ({name})" if uses[each.numbered_title] > 1 else "")
        for name, each in course.items()
    }
    tasks = {
        f"task_{name}": _first_of(
            "Task", {str(i + 1): f"Task {i + 1}" for i in range(len(each.tasks))}
        )
        for name, each in course.items()
    }
    return {"lesson": _first_of("Lesson", titles), **tasks}
