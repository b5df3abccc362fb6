"""A map fitted to the page, with the places of its labels, worked out once for all visitors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, WordMap
from w2v_core.ui.labels import Points, place_labels

_MARGIN = np.array([0.09, 0.05])  # of the span, on each side
_MOST_LABELS_TRIED = 700


@dataclass(frozen=True, eq=False)
class Layout:
    """A map fitted into `room`."""

    projection: WordMap
    room: tuple[int, int]

    @property
    def font_size(self) -> int:
        return 16 if len(self.projection.words) <= 100 else 14

    def pixels(self, points: Points) -> Points:
        flat = self.projection.points[:, :2]
        pixels: Points = ((points[:, :2] - flat.min(0)) / np.ptp(flat, axis=0).clip(1e-6) + _MARGIN) / (1 + 2 * _MARGIN)
        return pixels * self.room

    @property
    def sides(self) -> list[str | None]:
        """Where each word's label goes; None if there is no room for it. Earlier words choose first."""
        words = self.projection.words[:_MOST_LABELS_TRIED]
        pixels = self.pixels(self.projection.points)[: len(words)]
        sides = _sides("\n".join(words), pixels.tobytes(), self.font_size, self.room, words, pixels)
        return sides + [None] * (len(self.projection.words) - len(words))


def layout_of(model: ModelInfo, words: Sequence[str], options: dict[str, Any], room: tuple[int, int]) -> Layout:
    """`options` are those of `api.map`."""
    doing, bar = f"Laying out {len(words):,} words", st.empty()
    try:
        with st.spinner(doing):
            return Layout(api.map(model, words, on_progress=lambda share: bar.progress(share), **options), room)
    finally:
        bar.empty()


@st.cache_resource(max_entries=48, show_spinner=False)
def _sides(
    words: str, places: bytes, font_size: int, room: tuple[int, int], _words: list[str], _pixels: Points
) -> list[str | None]:
    return place_labels(_words, _pixels, font_size, 0, room)
