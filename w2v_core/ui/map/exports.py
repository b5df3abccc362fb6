"""A map to take away: its coordinates, and a page that opens offline."""

from w2v_core.ui import downloads, tables
from w2v_core.ui.map.figure import Drawing, map_figure


def download_buttons(drawing: Drawing) -> None:
    tables.csv_button("map", lambda: coordinates(drawing), "Coordinates (CSV)")
    downloads.download_button("Interactive figure (HTML)", "map.html", lambda: as_html(drawing))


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
