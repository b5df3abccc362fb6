"""Figures for paper. Each is described once, for the screen, and Matplotlib draws that description again.

The browser's own export would depend on the window's size and theme, and cut off what the window cuts off.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

FORMATS = ("svg", "png")

Source = Callable[[], Any]  # gives the options of an ECharts chart, a Plotly figure, or the lessons' SVG


@dataclass(frozen=True)
class Printable:
    title: str
    models: list[str]
    source: Source

    @property
    def byline(self) -> str:
        return f"Model{'s' * (len(self.models) > 1)}: {', '.join(self.models)}" if self.models else ""

    def file(self, suffix: str) -> bytes:
        from w2v_core.ui.printing.paper import printed  # Matplotlib takes half a second to load

        return printed(self.source(), self.title, self.byline, suffix)
