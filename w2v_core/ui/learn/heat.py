"""Numbers as colour: blue below zero, orange above."""

from collections.abc import Collection, Sequence
from html import escape

import numpy as np


def shade(value: float, reach: float, strongest: float = 1) -> str:
    colour = "230 159 0" if value > 0 else "43 143 208"
    return f"rgb({colour} / {strongest * min(1, abs(value) / (reach or 1)):.0%})"


def signed(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def heat_map(title: str, matrix: np.ndarray, rows: Sequence[str], reach: float, marked: Collection[int] = ()) -> str:
    """A row for each word. Exact zeros are left blank, to show what a step doesn't touch."""
    lines = []
    for at, (word, values) in enumerate(zip(rows, matrix, strict=True)):
        cells = "".join(
            f'<td style="background-color: {shade(x, reach, 0.5)}">{signed(x, 3) if x else ""}</td>' for x in values
        )
        label = f"<th>{escape(word)}</th>" if word else ""
        lines.append(f'<tr class="{"w2v-used" if at in marked else ""}">{label}{cells}</tr>')
    return f'<table class="w2v-heat"><caption>{escape(title)}</caption>{"".join(lines)}</table>'


def strip(word: str, values: np.ndarray) -> str:
    scaled = np.sign(values) * np.sqrt(np.abs(values))  # or one large count would wash out the rest
    cells = "".join(f'<i style="background-color: {shade(x, np.abs(scaled).max())}"></i>' for x in scaled)
    colours = f'<span role="img" aria-label="Its numbers, as colours">{cells}</span>'
    return f'<div class="w2v-strip"><b>{escape(word)}</b>{colours}</div>'
