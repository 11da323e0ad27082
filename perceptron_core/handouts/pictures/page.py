"""What a player shows at one step, laid out as a slide."""

from collections.abc import Collection
from html import escape

from perceptron_core.course.markdown import as_html
from perceptron_core.course.task import FIGURES
from perceptron_core.figures.classes import looks
from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.panel import AHEAD
from perceptron_core.figures.parts import Json, literal, scatter
from perceptron_core.figures.plane import Overlays
from perceptron_core.handouts.pictures.canvas import HEIGHT, LEADING, WIDTH, Area, Canvas
from perceptron_core.handouts.pictures.charts import SIDES, for_paper, panel_at, plane_at
from perceptron_core.handouts.pictures.text import lines_of, tables_apart
from perceptron_core.player import headline
from perceptron_core.player.playback import Playback
from perceptron_core.protocol import Frame, Html, View
from perceptron_core.runs.steps import steps

Entry = tuple[str, Json]
"""Some words for the legend, and the trace that they explain."""

_PAGE = Area(30, 20, WIDTH - 60, HEIGHT - 30)
_MOST_WORDS_PX = 250
_LEGEND_PX = 58
_SENTENCE_PX = 66
_TITLE_PX = 46
_TRACES = {"band": "separator", "test": "positive test"}
"""The traces that show these entries of the key. The others have their entries' names."""
_SHADING = {"symbol": "square", "size": 16, "color": SIDES[LIGHT.positive_side]}
_CURVES = {"so far": "the run so far", "whole run": "the whole run"}


def page_figure(playback: Playback, step: int, caption: Html, hidden: Collection[str] = ()) -> Json:
    """Give the caption, the charts, a legend and the step's sentence as one figure."""
    view, canvas = playback.view, Canvas()
    frame = playback.frame(next(steps(playback.run, [min(step, view["total"])])))
    if AHEAD in hidden:  # as in Predict, no point is marked as wrong
        frame["wrong"] = ""
    has_statement = view["layout"] == "proof" and "statement" not in hidden
    area = _written(canvas, caption, _PAGE, 22, _MOST_WORDS_PX)
    area = _written(canvas, view["lead"] * has_statement, area, 17, 100)
    area = _written(canvas, _figures(view, hidden), area, 15, 40)
    if "words" not in hidden:
        foot = area.inside(0, area.height - _SENTENCE_PX, 0, 0)
        _written(canvas, _sentence(view, frame, hidden), foot, 17, _SENTENCE_PX)
        area = area.inside(0, 0, 0, _SENTENCE_PX)
    area = area.inside(0, 0, 0, _LEGEND_PX)

    entries = _charts(canvas, playback, frame, hidden, area)
    if AHEAD in hidden:
        canvas.figure["data"] = [t for t in canvas.figure["data"] if t.get("meta") != AHEAD]
        entries = [each for each in entries if each[1].get("meta") != AHEAD]
    canvas.explain(entries, area.left, area.top + area.height + 2)
    return canvas.figure


def _charts(
    canvas: Canvas, playback: Playback, frame: Frame, hidden: Collection[str], area: Area
) -> list[Entry]:
    """Draw the plane, and beside it a board or the panels. Give their entries for the legend."""
    view = playback.view
    figures: list[Json] = []
    words, table = _board(playback, frame, hidden)
    panels = [
        place
        for place, panel in enumerate([] if words or table else view["panels"])
        if ("plane" if panel.get("replacesPlane") else "curves") not in hidden
    ]
    if plane := None if "plane" in hidden else view["plane"]:
        is_alone = not (panels or words or table)
        own, area = (area.inside(150, 0, 150, 0), area) if is_alone else area.split(2, 1)
        own = own.inside(56, 4, 20, 44)
        canvas.draw(plane_at(playback.run, plane, frame, own[2:]), own)
        figures += plane["layers"].values()
    area = _written(canvas, words, area, 20, area.height / 2)
    if table:
        canvas.tabulate(table, area)
    is_stacked = plane and len(panels) < 3 and area.height > 380
    across = 1 if is_stacked or not panels else min(len(panels), 2 if plane else 3)
    cells = area.split(across, -(-len(panels) // across) or 1)
    for place, cell in zip(panels, cells, strict=False):
        _panel(canvas, view, frame, place, cell)
    figures = [view["panels"][place]["figure"] for place in panels] + figures
    traces = (trace for figure in figures for trace in figure["data"])
    flat = {trace.get("name", ""): trace for trace in traces if trace["type"] == "scatter"}
    return _key(playback, flat, hidden)


def _written(canvas: Canvas, html: Html, area: Area, size: float, room: float) -> Area:
    """Write at the top of an area, in smaller type if need be, and give what is left of it."""
    while len(lines := lines_of(html, area.width, size)) * size * LEADING > room and size > 9:
        size -= 1
    most = int(room / size / LEADING)
    lines = lines if len(lines) <= most else [*lines[: most - 1], "…"]
    canvas.write(lines, area.left, area.top, size)
    return area.inside(0, len(lines) * size * LEADING + 8 * bool(lines), 0, 0)


def _figures(view: View, hidden: Collection[str]) -> Html:
    stats = [
        f"{escape(each['label'])} is <b>{escape(each['value'])}</b>"
        for each in view["stats"]
        if each["id"] in FIGURES and not {each["id"], "stats"} & set(hidden)
    ]
    return " \u2003·\u2003 ".join(stats)


def _sentence(view: View, frame: Frame, hidden: Collection[str]) -> Html:
    step, total = frame["step"], view["total"]
    of = "" if AHEAD in hidden else f" of {total:,}"
    head = f"<b>Update {step:,}{of}.</b> " * (view["isPlayed"] and "steps" not in hidden)
    return head + as_html(
        f"{frame['sentence']} {view['ending'] if step == total and AHEAD not in hidden else ''}"
    )


def _board(
    playback: Playback, frame: Frame, hidden: Collection[str]
) -> tuple[Html, list[list[str]]]:
    """Give the words and the table that stand beside the plane, if any do."""
    view = playback.view
    if view["layout"] == "lecture" and frame["step"]:
        every = steps(playback.run, range(frame["step"] + 1))
        rows = [
            [
                cell if isinstance(cell, str) else cell["text"]
                for cell in playback.narrator.cells(each)
            ]
            for each in every
        ]
        return "", [list(map(literal, row)) for row in [view["columns"], *rows]]
    if not view["board"] and "rule" not in hidden and "curves" in hidden and view["rule"]:
        return "<ol>" + "".join(f"<li>{escape(line)}</li>" for line in view["rule"]) + "</ol>", []
    return tables_apart(view["board"])


def _panel(canvas: Canvas, view: View, frame: Frame, place: int, cell: Area) -> None:
    panel, own = view["panels"][place], frame["panels"][place]
    title = (
        f"<p><b>{escape(panel.get('title', ''))}</b></p><p>{escape(' '.join(own['caption']))}</p>"
    )
    _written(canvas, title, cell.inside(30, 0, 0, 0), 16, _TITLE_PX)
    margin = panel["figure"]["layout"]["margin"]
    area = cell.inside(margin["l"] + 10, _TITLE_PX, margin["r"], margin["b"] + 4)
    canvas.draw(panel_at(panel, frame, own, area[2:]), area)


def _key(playback: Playback, traces: dict[str, Json], hidden: Collection[str]) -> list[Entry]:
    """Give the legend for those of the usual marks that are among these traces."""
    view, data = playback.view, playback.run.data
    traces = traces | {"side": scatter("side", "markers", marker=_SHADING)}
    key = {look.name: f"class {data.signs[label]}" for label, look in looks(data).items()}
    for name in key.keys() & traces.keys():  # however small the points are drawn
        traces[name] = scatter(name, "markers", marker=traces[name]["marker"] | {"size": 12})
    has_line = "steps" not in hidden or bool(view["plane"] and view["plane"]["isByHand"])
    if has_line and "line" in traces:
        key |= {"line": "the boundary"} | ({} if data.classes else {"side": "its + side"})
    usual = [] if view["plane"] else headline.key(playback.run, Overlays(), has_band=False)
    for each in [*view["key"], *usual]:
        if has_line or each["mark"] not in ("wrong", "cause", "ghost"):
            key[_TRACES.get(each["mark"], each["mark"])] = each["label"]
    if view["layout"] == "proof" and "separator" in key:
        key["separator"] = "the proof's line"  # on a screen it says to drag it
    drawn = ((words, traces[name]) for name, words in (key | _CURVES).items() if name in traces)
    return [(literal(words), for_paper(trace)) for words, trace in drawn]
