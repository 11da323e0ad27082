"""One Plotly figure of a fixed size, on which charts, words and a table are placed by pixels."""

from typing import NamedTuple

from perceptron_core.figures.palette import LIGHT
from perceptron_core.figures.parts import Json, axis, layout

WIDTH, HEIGHT = 1280, 720
LEADING = 1.3
"""Plotly's distance between lines, as a multiple of the type's size."""
_FONT = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"
_ROW_PX = 29


class Area(NamedTuple):
    """Pixels, from the top left."""

    left: float
    top: float
    width: float
    height: float

    def inside(self, left: float, top: float, right: float, bottom: float) -> "Area":
        """Give the area within these margins."""
        width, height = max(self.width - left - right, 1), max(self.height - top - bottom, 1)
        return Area(self.left + left, self.top + top, width, height)

    def split(self, across: int, down: int) -> list["Area"]:
        """Give equal parts, a row at a time."""
        width, height = self.width / across, self.height / down
        return [
            Area(self.left + i * width, self.top + j * height, width, height)
            for j in range(down)
            for i in range(across)
        ]

    @property
    def domain(self) -> dict[str, list[float]]:
        """The same in shares of the figure, as Plotly has them."""
        x = [self.left / WIDTH, (self.left + self.width) / WIDTH]
        y = [1 - (self.top + self.height) / HEIGHT, 1 - self.top / HEIGHT]
        return {"x": [min(max(n, 0), 1) for n in x], "y": [min(max(n, 0), 1) for n in y]}


class Canvas:
    """`figure` is what has been placed so far."""

    def __init__(self) -> None:
        font = {"family": _FONT, "size": 15, "color": LIGHT.weights}
        frame = layout(0, 0, 0, 0, width=WIDTH, height=HEIGHT, font=font, annotations=[], shapes=[])
        frame |= {"paper_bgcolor": LIGHT.paper, "showlegend": True}
        frame |= {"xaxis": axis(visible=False), "yaxis": axis(visible=False)}
        self.figure: Json = {"data": [], "layout": frame}
        self._charts = 1

    def write(self, lines: list[str], left: float, top: float, size: float) -> None:
        """Write lines of Plotly's text."""
        place = {"x": left / WIDTH, "y": 1 - top / HEIGHT, "xref": "paper", "yref": "paper"}
        style = {"xanchor": "left", "yanchor": "top", "align": "left", "showarrow": False}
        if lines:
            note = {"text": "<br>".join(lines), "font": {"size": size}} | place | style
            self.figure["layout"]["annotations"].append(note)

    def draw(self, chart: Json, area: Area) -> None:
        """Put a chart's axes around an area. It joins the legend only if it has one of its own."""
        self._charts += 1
        frame, own, n = self.figure["layout"], chart["layout"], self._charts
        x, y, domain = f"x{n}", f"y{n}", area.domain
        if "scene" in own:
            frame[f"scene{n}"], home = own["scene"] | {"domain": domain}, {"scene": f"scene{n}"}
        else:
            frame[f"xaxis{n}"] = own["xaxis"] | {"domain": domain["x"], "anchor": y}
            frame[f"yaxis{n}"] = own["yaxis"] | {"domain": domain["y"], "anchor": x}
            frame[f"yaxis{n}"] |= {"scaleanchor": x} if "scaleanchor" in own["yaxis"] else {}
            home = {"xaxis": x, "yaxis": y}
        unlisted = {} if own.get("showlegend") else {"showlegend": False}
        for trace in chart["data"]:
            bar = {"x": domain["x"][1], "y": domain["y"][0], "yanchor": "bottom", "xpad": 2}
            bar |= {"len": area.height / HEIGHT}
            beside = {"colorbar": trace["colorbar"] | bar} if "colorbar" in trace else {}
            self.figure["data"].append(trace | home | unlisted | beside)
        for kind in ("annotations", "shapes"):
            for each in own.get(kind, ()):
                refs = {
                    key: name + " domain" * (each.get(key, name[0]) != name[0])
                    for key, name in (("xref", x), ("yref", y))
                }
                refs |= {key: name for key, name in (("axref", x), ("ayref", y)) if key in each}
                frame[kind].append(each | refs)

    def tabulate(self, rows: list[list[str]], area: Area) -> None:
        """Write as many rows as fit. The first holds the headings."""
        most = max(int(area.height // _ROW_PX), 3)
        rows = rows if len(rows) <= most else [*rows[: most - 1], ["…"] * len(rows[0])]
        head, *body = rows
        style = {
            "height": _ROW_PX - 1,
            "fill": {"color": LIGHT.paper},
            "line": {"color": LIGHT.faint},
        }
        style |= {"font": {"size": 15 if len(head) < 8 and len(rows) < 14 else 12}}
        widths = [max(map(len, column)) + 6 for column in zip(*rows, strict=True)]
        self.figure["data"].append(
            {"type": "table", "domain": area.domain, "columnwidth": widths}
            | {"header": {"values": [f"<b>{cell}</b>" for cell in head], **style}}
            | {"cells": {"values": list(map(list, zip(*body, strict=True))), **style}}
        )

    def explain(self, entries: list[tuple[str, Json]], left: float, top: float) -> None:
        """Add the legend. Each entry is some words, and a trace whose look they explain."""
        for words, trace in entries:
            look = {
                key: trace[key] for key in ("marker", "line", "fill", "fillcolor") if key in trace
            }
            empty = {
                "type": "scatter",
                "mode": trace["mode"].replace("+text", ""),
                "x": [None],
                "y": [None],
            }
            self.figure["data"].append(empty | look | {"name": words, "showlegend": True})
        place = {"x": left / WIDTH, "y": 1 - top / HEIGHT, "xanchor": "left", "yanchor": "top"}
        self.figure["layout"]["legend"] = place | {"orientation": "h", "traceorder": "normal"}
