"""The plane and the panels at one step, as whole figures. In a page, the player does this."""

import base64
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.parts import Json
from perceptron_core.figures.sides import outline, side_traces
from perceptron_core.protocol import Frame, PanelFrame, PanelView, PlaneView
from perceptron_core.runs.run import Run
from perceptron_core.theory.polygons import Floats

Size = tuple[float, float]

SIDES = {LIGHT.positive_side: "rgba(0,114,178,0.17)", LIGHT.negative_side: "rgba(230,159,0,0.05)"}
"""On paper the + side is darker, so that the two differ in grey."""
_DASHES = {"pocket": "dash", "averaged": "dashdot", "voted": "longdash", "length": "dash"}
_DASHES |= {"Reflection": "dash"}
_MOST_RINGED = 40
_MOST_WALLS = 12
_ARROW_PX = 46


def plane_at(run: Run, view: PlaneView, frame: Frame, size: Size) -> Json:
    """Draw the plane in an area of so many pixels."""
    assert frame["plane"]
    line, layers = frame["plane"]["line"], view["layers"]
    points, labels = np.column_stack([view["x"], view["y"]]), np.array(view["labels"])
    low, high = _fitted(view["box"], size, 0.2)
    shapes = {name: _through(points[labels == label]) for label, name in view["traces"].items()}
    shapes |= _rings(points, frame, has_begun=any(line))
    if frame["cause"] is not None and frame["cause"] not in view["numbered"]:
        shapes["named"] = shapes["cause"] | {"text": [f"{view['prefix']}{frame['cause'] + 1}"]}
    if band := view["band"]:
        shapes["separator"] = _through(_along(band["line"], 0, low, high))
        edges = [_along(band["line"], way * band["halfWidth"], low, high)[::way] for way in (1, -1)]
        shapes["band"] = _through(np.vstack(edges))
    if view["kind"] == "line":
        shapes["arrow"] = _arrow(line, low, high, (high - low)[0] / size[0])
    shapes["handles"] = _through(np.array(view["handles"] * view["isByHand"]))
    shapes |= {f"grip {grip['name']}": _through(np.array([grip["at"]])) for grip in view["grips"]}
    shapes |= frame["plane"].get("shapes", {})
    others = {name: [[*w, 1.0]] for name, w in frame["plane"]["others"].items() if w and any(w)}
    if "votes" in frame["plane"]:
        others["voted"] = [*view["voters"][: frame["step"]], [*line, frame["plane"]["votes"]]]
    sides = [
        trace
        | (
            {"fillcolor": SIDES[trace["fillcolor"]]}
            if trace.get("fillcolor") in SIDES and not run.data.classes
            else {}
        )
        for trace in side_traces(run, line, low, high)
    ]
    traces = [*sides, *(trace for trace in layers["line"]["data"] if trace["name"] == "arrow")]
    for trace in [*layers["points"]["data"], *map(for_paper, layers["marks"]["data"])]:
        if (voters := others.get(trace["name"])) and (len(voters) > 1 or view["kind"] != "line"):
            style = {key: trace["line"][key] for key in ("color", "width", "dash")}
            traces.append(outline(run, voters, low, high) | {"line": style})
        else:
            traces.append(trace | (_through(_along(voters[0], 0, low, high)) if voters else {}))
    return _figure(traces, shapes, layers["points"]["layout"], (low, high))


def panel_at(view: PanelView, frame: Frame, own: PanelFrame, size: Size) -> Json:
    """Draw one of the charts beside the plane."""
    figure, shapes = view["figure"], dict(own.get("shapes", {}))
    corners = _fitted(view["box"], size, 0.25) if "box" in view else None
    if "points" in view:
        shapes |= _rings(np.array(view["points"]), frame, has_begun=False)
    if corners and "walls" in view:
        wrong = np.flatnonzero(_marked(frame["wrong"], len(view["walls"]))).tolist()
        rows = {"cause wall": [] if frame["cause"] is None else [frame["cause"]]}
        rows["wrong walls"] = wrong if frame["step"] and len(wrong) <= _MOST_WALLS else []
        for name, some in rows.items():
            walls = [[*_along(view["walls"][row], 0, *corners), [np.nan] * 2] for row in some]
            shapes[name] = _through(np.array([place for wall in walls for place in wall]))
    past = sum(m < frame["step"] for m in view.get("steps", ()))
    for series, now in own.get("values", {}).items():
        suffix = f": {series}" if series else ""
        whole: Json = next((t for t in figure["data"] if t.get("name") == f"whole run{suffix}"), {})
        values = dict(zip("xyz", now, strict=False))
        shapes[f"so far{suffix}"] = {k: [*whole.get(k, [])[:past], n] for k, n in values.items()}
        shapes[f"now{suffix}"] = {k: [n] for k, n in values.items()}
    if "bars" in own:
        bars = (
            [[i - 0.4, 0], [i - 0.4, top], [i + 0.4, top], [i + 0.4, 0], [np.nan] * 2]
            for i, top in enumerate(own["bars"])
        )
        shapes["bars"] = _through(np.array(list(bars)))
    return _figure(list(map(for_paper, figure["data"])), shapes, figure["layout"], corners)


def for_paper(trace: Json) -> Json:
    """Give a dash or a shape of its own to what only its colour sets apart on a screen."""
    if trace.get("name") == "witness":
        return trace | {"marker": trace["marker"] | {"symbol": "square"}}
    dash = _DASHES.get(trace.get("name", "").removeprefix("so far: "))
    return trace | {"line": trace["line"] | {"dash": dash}} if dash else trace


def _figure(
    traces: Sequence[Json],
    shapes: dict[str, Json],
    frame: Json,
    corners: tuple[Floats, Floats] | None,
) -> Json:
    filled = (trace | shapes.get(trace.get("name", ""), {}) for trace in traces)
    if corners:
        for letter, ends in zip("xy", np.transpose(corners).tolist(), strict=True):
            frame = frame | {f"{letter}axis": frame[f"{letter}axis"] | {"range": ends}}
    return {"data": [trace for trace in filled if len(trace.get("x", [0]))], "layout": frame}


def _fitted(box: Sequence[float], size: Size, room: float) -> tuple[Floats, Floats]:
    """Give the corners of a view with equal scales that holds the box, with some room to spare."""
    low, high = np.reshape(box, (2, 2)).T
    pixel = (1 + room) * ((high - low) / size).max() or 4 / min(size)
    return (low + high - pixel * np.array(size)) / 2, (low + high + pixel * np.array(size)) / 2


def _through(places: Floats) -> Json:
    columns = np.reshape(places, (-1, 2)).T.tolist()
    return {
        k: [None if np.isnan(n) else n for n in each] for k, each in zip("xy", columns, strict=True)
    }


def _marked(bits: str, count: int) -> NDArray[np.bool_]:
    packed = base64.b64decode(bits).ljust(count // 8 + 1, b"\0")
    return np.unpackbits(np.frombuffer(packed, np.uint8), count=count).astype(bool)


def _rings(points: Floats, frame: Frame, has_begun: bool) -> dict[str, Json]:
    wrong = _marked(frame["wrong"], len(points)) & (frame["step"] > 0 or has_begun)
    causes = np.arange(len(points)) == frame["cause"]
    causes = _marked(frame["causes"], len(points)) if "causes" in frame else causes
    rows = {"wrong": wrong, "cause": causes}
    return {
        name: _through(points[some & (some.sum() <= _MOST_RINGED)]) for name, some in rows.items()
    }


def _along(line: Sequence[float], away: float, low: Floats, high: Floats) -> Floats:
    """Give two places out of sight on a line, or on its parallel so far to its + side."""
    if not (length := np.hypot(line[0], line[1])):
        return np.zeros((0, 2))
    normal, middle = np.array(line[:2]) / length, (low + high) / 2
    nearest = middle + (away - normal.dot(middle) - line[2] / length) * normal
    return np.asarray(
        nearest + np.outer([-1, 1], [-normal[1], normal[0]]) * np.hypot(*(high - low))
    )


def _arrow(line: Sequence[float], low: Floats, high: Floats, pixel: float) -> Json:
    """Give the label's place, a gap, and an arrow from the line to its + side."""
    if not len(ends := _along(line, 0, low, high)):
        return _through(ends)
    foot, way = complex(*ends.mean(axis=0)), complex(*line[:2]) / np.hypot(line[0], line[1])
    barb = _ARROW_PX - 9 + 5j
    steps = [_ARROW_PX + 13, np.nan, 0, _ARROW_PX, barb, _ARROW_PX, barb.conjugate()]
    places = foot + pixel * way * np.array(steps)
    return _through(np.column_stack([places.real, places.imag]))
