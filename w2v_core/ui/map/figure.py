"""A map as a Plotly figure, flat or in three dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_core.ui import colours
from w2v_core.ui.labels import Points, label_boxes, place_callouts
from w2v_core.ui.map.colouring import Group
from w2v_core.ui.map.layouts import Layout
from w2v_core.ui.text import plotly_literal

CALLOUT_FONT = 15
LEGEND_HEIGHT = 50
_EYE = np.array([0.95, 0.95, 0.6])
_LABEL_ROOM = (0.24, 0.1)  # of the cube's side


@dataclass(frozen=True, eq=False)
class Drawing:
    layout: Layout
    groups: Sequence[Group]
    marked: Sequence[str]  # the chosen word, then its true neighbours
    marked_points: Points

    @cached_property
    def callouts(self) -> Points:
        """t-SNE puts a word's neighbours almost on one spot, so their labels stand back on lines."""
        pixels = self.layout.pixels(self.marked_points)
        return pixels + place_callouts(list(self.marked), pixels, CALLOUT_FONT, self.layout.room)

    @cached_property
    def sides(self) -> list[str | None]:
        """The layout's labels, less those that a callout repeats or would cover."""
        layout, words = self.layout, self.layout.projection.words
        centres, halves = label_boxes(words, layout.pixels(layout.projection.points), layout.sides, layout.font_size)
        boxes = label_boxes(list(self.marked), self.callouts, [None] * len(self.marked), CALLOUT_FONT + 4)[1]
        covered = ((np.abs(centres[:, None] - self.callouts) < halves[:, None] + boxes).sum(2) == 2).sum(1)
        hidden = (hide or word in self.marked for word, hide in zip(words, covered, strict=True))
        return [None if hide else side for side, hide in zip(layout.sides, hidden, strict=True)]

    def fill(self, rank: int) -> str:
        return colours.ORANGE if rank else colours.RED


def map_figure(drawing: Drawing) -> go.Figure:
    figure = _flat(drawing) if drawing.layout.projection.points.shape[1] == 2 else _solid(drawing)
    return figure.update_layout(
        margin={"l": 10, "r": 10, "t": 0, "b": LEGEND_HEIGHT, "autoexpand": True},
        legend={"orientation": "h", "y": 0, "yanchor": "top", "font": {"size": 13}, "itemsizing": "constant"},
    )


def _about(words: Sequence[str]) -> dict[str, Any]:
    return {"hovertext": list(map(plotly_literal, words)), "hoverinfo": "text", "customdata": list(words)}


def _flat(drawing: Drawing) -> go.Figure:
    layout, figure = drawing.layout, go.Figure()
    words, pixels = layout.projection.words, layout.pixels(layout.projection.points).round(1)
    for group in drawing.groups:
        figure.add_scatter(
            x=pixels[group.members, 0].tolist(),
            y=pixels[group.members, 1].tolist(),
            name=plotly_literal(group.name),
            mode="markers",
            marker={"color": group.colour, "size": 7 if len(words) <= 1000 else 5, "symbol": group.symbol},
            unselected={"marker": {"opacity": 0.5}},
            opacity=0.65 if drawing.marked or len(words) > 500 else 0.9,
            cliponaxis=False,
            **_about([words[at] for at in group.members]),
        )
    labelled = [at for at, side in enumerate(drawing.sides) if side]
    figure.add_scatter(
        x=pixels[labelled, 0].tolist(),
        y=pixels[labelled, 1].tolist(),
        mode="markers+text",  # Plotly sets a label off from its dot only if there is one
        text=[plotly_literal(words[at]) for at in labelled],
        textposition=[drawing.sides[at] for at in labelled],
        textfont={"size": layout.font_size},
        marker={"size": 7, "opacity": 0},
        opacity=0.6 if drawing.marked else 1,
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    middles = label_boxes(words, pixels, drawing.sides, layout.font_size)[0][labelled].round(1)
    figure.add_scatter(  # Plotly's text can't be clicked, so an unseen dot lies under each label
        x=middles[:, 0].tolist(),
        y=middles[:, 1].tolist(),
        mode="markers",
        marker={"size": 16, "opacity": 0},
        selected={"marker": {"opacity": 0}},
        showlegend=False,
        **_about([words[at] for at in labelled]),
    )
    spots = layout.pixels(drawing.marked_points)
    for x, y in spots[1:]:
        line = {"color": colours.RED, "width": 1.5}
        figure.add_shape(type="line", x0=spots[0, 0], y0=spots[0, 1], x1=x, y1=y, line=line, opacity=0.6, layer="below")
    figure.add_scatter(
        x=spots[:, 0].tolist(),
        y=spots[:, 1].tolist(),
        mode="markers",
        marker={
            "color": list(map(drawing.fill, range(len(spots)))),
            "size": 11,
            "line": {"width": 2.5, "color": list(map(drawing.fill, range(len(spots))))},
            "symbol": ["circle" if word in words else "circle-open" for word in drawing.marked],
        },
        showlegend=False,
        **_about(drawing.marked),
    )
    for rank, (word, (x, y), (to_x, to_y)) in enumerate(zip(drawing.marked, spots, drawing.callouts, strict=True)):
        figure.add_annotation(x=x, y=y, ax=to_x - x, ay=y - to_y, standoff=4, **_callout(word, drawing.fill(rank)))
    return figure.update_layout(
        xaxis={"visible": False, "range": [0, layout.room[0]]},
        yaxis={"visible": False, "range": [0, layout.room[1]]},
    )


def _solid(drawing: Drawing) -> go.Figure:
    """Only a few words are labelled: those that stand clear of each other from where the viewer starts."""
    words, points, figure = drawing.layout.projection.words, drawing.layout.projection.points, go.Figure()
    right = np.cross([0, 0, 1], _EYE) / np.linalg.norm(_EYE[:2])
    seen = (
        points / np.ptp(points, axis=0).clip(1e-6) @ np.array([right, np.cross(_EYE, right) / np.linalg.norm(_EYE)]).T
    )
    labelled: list[int] = []
    for at in range(0 if drawing.marked else len(words)):
        if (np.abs(seen[labelled] - seen[at]) > _LABEL_ROOM).any(1).all():
            labelled.append(at)
    for group in drawing.groups:
        figure.add_scatter3d(
            **dict(zip("xyz", points[group.members].T, strict=True)),
            name=plotly_literal(group.name),
            mode="markers",
            marker={"color": group.colour, "size": 4, "symbol": group.symbol, "opacity": 0.7},
            **_about([words[at] for at in group.members]),
        )
    turns = np.linspace(0, 2 * np.pi, len(drawing.marked), endpoint=False)
    callouts = [
        dict(zip("xyz", point, strict=True), ax=130 * np.sin(turn), ay=-70 * np.cos(turn), **_callout(word, fill))
        for word, point, turn, fill in zip(
            drawing.marked, drawing.marked_points, turns, map(drawing.fill, range(len(turns))), strict=True
        )
    ]
    plain = {
        "showarrow": False,
        "yshift": 10,
        "font": {"size": 15, "color": "black"},
        "bgcolor": "rgba(255,255,255,0.75)",
    }
    callouts += [dict(zip("xyz", points[at], strict=True), text=plotly_literal(words[at]), **plain) for at in labelled]
    axis = {"showticklabels": False, "title": "", "showspikes": False}
    camera = {"eye": dict(zip("xyz", _EYE, strict=True)), "center": {"z": -0.12}}
    scene = {"xaxis": axis, "yaxis": axis, "zaxis": axis, "annotations": callouts, "camera": camera}
    return figure.update_layout(scene=scene | {"aspectmode": "cube"})


def _callout(word: str, fill: str) -> dict[str, Any]:
    font = {"size": CALLOUT_FONT, "color": "white" if fill == colours.RED else "black"}
    return {"text": plotly_literal(word), "arrowcolor": fill, "arrowwidth": 1, "bgcolor": fill, "font": font}
