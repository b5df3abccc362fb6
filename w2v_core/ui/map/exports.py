"""A map to take away: its coordinates, an SVG and a page that opens offline."""

import re
from html import escape

import streamlit as st

from w2v_core.ui import tables
from w2v_core.ui.labels import label_boxes
from w2v_core.ui.map.figure import CALLOUT_FONT, Drawing, map_figure

_LEGEND_COLUMNS = 3
_WIDER = 1.15  # than the app's own font


def download_buttons(drawing: Drawing) -> None:
    tables.csv_button("map", lambda: coordinates(drawing), "Coordinates (CSV)")
    for label, name, mime, make in (
        ("Figure (SVG)", "map.svg", "image/svg+xml", lambda: as_svg(drawing)),
        ("Interactive figure (HTML)", "map.html", "text/html", lambda: as_html(drawing)),
    ):
        st.download_button(label, make, name, mime, on_click="ignore", icon=":material/download:")


def coordinates(drawing: Drawing) -> list[dict[str, object]]:
    projection = drawing.layout.projection
    group_of = {int(at): group.name for group in drawing.groups for at in group.members}
    return [
        {"word": word, **dict(zip("xyz", point, strict=False)), "group": group_of[at]}
        for at, (word, point) in enumerate(zip(projection.words, projection.points.tolist(), strict=True))
    ]


def as_html(drawing: Drawing) -> str:
    figure = map_figure(drawing).update_layout(template="plotly_white", dragmode="zoom")
    figure.update_scenes(dragmode="turntable")
    return str(figure.to_html(include_plotlyjs=True, config={"displaylogo": False}))


def as_svg(drawing: Drawing) -> str:
    """Of a map in three dimensions, the first two. Plotly could make an SVG only by starting a browser."""
    layout, (width, height) = drawing.layout, drawing.layout.room
    words, pixels = layout.projection.words, layout.pixels(layout.projection.points)

    def dot(x: float, y: float, colour: str, symbol: str = "circle") -> str:
        if symbol == "diamond":
            return f'<path d="M{x:.1f} {height - y - 4:.1f}l4 4l-4 4l-4 -4z" fill="{colour}"/>'
        return f'<circle cx="{x:.1f}" cy="{height - y:.1f}" r="3.5" fill="{colour}"/>'

    def text(x: float, y: float, content: str, size: float, style: str = 'text-anchor="middle"') -> str:
        legal = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", content)  # XML can't hold these
        place = f'x="{x:.1f}" y="{height - y + size / 3:.1f}"'
        return f'<text {place} font-size="{size / _WIDER:.1f}" {style}>{escape(legal)}</text>'

    parts = [
        dot(pixels[at, 0], pixels[at, 1], group.colour, group.symbol)
        for group in drawing.groups
        for at in group.members
    ]
    labels = zip(words, label_boxes(words, pixels, drawing.sides, layout.font_size)[0], drawing.sides, strict=True)
    parts += [text(x, y, word, layout.font_size) for word, (x, y), side in labels if side]
    marked = list(zip(drawing.marked, layout.pixels(drawing.marked_points), drawing.callouts, strict=True))
    for rank, (_, (x, y), (to_x, to_y)) in enumerate(marked):
        parts.append(
            f'<path d="M{x:.1f} {height - y:.1f}L{to_x:.1f} {height - to_y:.1f}" stroke="{drawing.fill(rank)}"/>'
        )
        parts.append(f'<circle cx="{x:.1f}" cy="{height - y:.1f}" r="5" fill="none" stroke="{drawing.fill(rank)}"/>')
    halo = 'text-anchor="middle" font-weight="bold" stroke="white" stroke-width="4" paint-order="stroke"'
    parts += [
        text(x, y, word, CALLOUT_FONT, f'{halo} fill="{"black" if rank else drawing.fill(0)}"')
        for rank, (word, _, (x, y)) in enumerate(marked)
    ]
    for at, group in enumerate(drawing.groups):
        left, up = 20 + at % _LEGEND_COLUMNS * width / _LEGEND_COLUMNS, -16 - 20 * (at // _LEGEND_COLUMNS)
        parts += [dot(left, up, group.colour, group.symbol), text(left + 10, up, group.name, 14, "")]
    box = f'viewBox="-30 0 {width + 60} {height + 72}" font-family="Helvetica, Arial, sans-serif"'
    paper = '<rect x="-30" width="100%" height="100%" fill="white"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{paper}{"".join(parts)}</svg>'
