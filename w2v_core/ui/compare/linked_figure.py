"""Two lists of neighbours and the lines between them, as a figure for paper."""

from collections.abc import Sequence

from w2v_core.api import ComparedWord
from w2v_core.ui import colours
from w2v_core.ui.text import plotly_literal

_ROW = 30  # pixels
_EDGES = (0.36, 0.64)


def linked_lists(found: ComparedWord, names: Sequence[str]) -> object:
    import plotly.graph_objects as go  # the page itself needs none

    figure, rows = go.Figure(), max(len(found.a), len(found.b))
    for first, second in found.links:
        figure.add_scatter(x=_EDGES, y=[first, second], mode="lines", line_color=colours.GREY)
    for ranked, name, x, side, colour in zip(
        (found.a, found.b), names, _EDGES, ("middle left", "middle right"), colours.SIDES, strict=True
    ):
        labels = [plotly_literal(f"{one.word} ({one.similarity:.2f})") for one in ranked]
        places = {"x": [x] * len(labels), "y": list(range(1, len(labels) + 1)), "textposition": [side] * len(labels)}
        figure.add_scatter(
            **places, mode="markers+text", text=labels, textfont_size=17, marker={"size": 9, "color": colour}
        )
        figure.add_scatter(
            x=[x], y=[0], mode="text", text=[plotly_literal(f"In {name}:")], textposition=[side], textfont_size=19
        )
    across, down = {"visible": False, "range": [0, 1]}, {"visible": False, "range": [rows + 0.6, -0.6]}
    return figure.update_layout(xaxis=across, yaxis=down, meta=[720, _ROW * (rows + 1)])
