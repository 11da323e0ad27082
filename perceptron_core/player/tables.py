"""Tables and messages as HTML, the same for both hosts. A user's text in them stays text."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

from perceptron_core.course.markdown import as_html
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.splitting import subset
from perceptron_core.data.writing import typed_points
from perceptron_core.learning.visits import every_visit
from perceptron_core.protocol import Html
from perceptron_core.runs.run import Run
from perceptron_core.runs.visit_table import cells, headings, visit_count

_PREVIEW_ROWS = 3
_PREVIEW_FEATURES = 3
_ROWS = 200
_NUMBERS = 10_000


def table_html(name: str, rows: Sequence[Sequence[str]], marked: Collection[int] = ()) -> Html:
    """Write a table whose first row holds its headings. The `marked` rows stand out."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        ('<tr class="lab-marked">' if i in marked else "<tr>")
        + "".join(f"<td>{escape(cell)}</td>" for cell in row)
        + "</tr>"
        for i, row in enumerate(rows[1:])
    )
    return (
        f'<div class="lab-sheet" tabindex="0" role="region" aria-label="{escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def visits_at_a_time(run: Run) -> int:
    """Give the rows in one part of the table of visits. A run with many weights has fewer."""
    return min(_ROWS, _NUMBERS // (len(run.problem.start) + 1) + 1)


def visits_html(run: Run, first: int, fractions: bool, w: str = "w") -> Html:
    """Write the visits from this one on. Those that updated stand out."""
    wanted = range(first, min(first + visits_at_a_time(run), visit_count(run) + 1))
    visits = list(every_visit(run.trace, run.settings, wanted))
    updates = [i for i, visit in enumerate(visits) if visit.is_update]
    rows = [cells(run, visit, fractions) for visit in visits]
    return table_html("Every visit", [headings(run, w), *rows], updates)


def preview_html(data: Dataset) -> Html:
    """Write the first points as they were understood."""
    top = subset(data, slice(_PREVIEW_ROWS))
    more = ["…"] if data.dimension > _PREVIEW_FEATURES else []
    rows = [[*data.axis_names[:_PREVIEW_FEATURES], *more, "class"]] + [
        [*point[:_PREVIEW_FEATURES], *more, data.signs[label]]
        for point, label in zip(typed_points(top), top.labels.tolist(), strict=True)
    ]
    html = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(["th"] + ["td"] * len(top), rows, strict=True)
    )
    return f'<table class="lab-preview" aria-label="The first points">{html}</table>'


def cards_html(items: Iterable[tuple[str, str]]) -> Html:
    """Write short findings side by side, each under a few words in bold."""
    inside = (f"<p><b>{escape(head)}</b> <span>{as_html(text)}</span></p>" for head, text in items)
    return f'<div class="lab-cards">{"".join(inside)}</div>'


def remark_html(*sentences: str) -> Html:
    """Write something in small type, one sentence a line."""
    return f'<p class="lab-remark">{"<br>".join(map(as_html, sentences))}</p>'


def problem_html(message: str) -> Html:
    """Write what is wrong with some input."""
    return f'<p role="alert" class="lab-problem">{escape(message)}</p>'


def verdict_html(is_right: bool, message: str) -> Html:
    """Write whether an answer is right, and why."""
    return f'<p role="status" class="lab-verdict {"lab-right" * is_right}">{as_html(message)}</p>'
