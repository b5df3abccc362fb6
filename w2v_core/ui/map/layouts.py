"""Projections and what is derived from them, computed once for all visitors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import streamlit as st

from w2v_core.analysis.clusters import Clusters, clusters
from w2v_core.analysis.projection import Method, Projection, project
from w2v_core.ui.labels import Points, place_labels
from w2v_core.ui.model_picker import opened
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry

_MARGIN = np.array([0.09, 0.05])  # of the span, on each side
_MOST_LABELS_TRIED = 700


@dataclass(frozen=True, eq=False)
class Layout:
    """A projection fitted into `room`. Labels are laid out for a laptop: the server can't see the real width."""

    projection: Projection
    room: tuple[int, int]

    @property
    def font_size(self) -> int:
        return 16 if len(self.projection.words) <= 100 else 14

    def pixels(self, points: Points) -> Points:
        flat = self.projection.points[:, :2]
        pixels: Points = ((points[:, :2] - flat.min(0)) / np.ptp(flat, axis=0).clip(1e-6) + _MARGIN) / (1 + 2 * _MARGIN)
        return pixels * self.room

    @cached_property
    def sides(self) -> list[str | None]:
        """Where each word's label goes; None if there is no room for it. Earlier words choose first."""
        words = self.projection.words[:_MOST_LABELS_TRIED]
        sides = place_labels(words, self.pixels(self.projection.points)[: len(words)], self.font_size, 0, self.room)
        return sides + [None] * (len(self.projection.words) - len(words))


def layout_of(entry: Entry, words: Sequence[str], method: Method, room: tuple[int, int]) -> Layout:
    # Not a cached function's own work: that would replay the progress bar at every later call.
    made = _layouts(entry.version, tuple(words), method)
    if not made:
        doing = f"Laying out {len(words):,} words with {'PCA' if method.name == 'pca' else 't-SNE'}"
        bar = st.progress(0.0, doing)
        try:
            made[room] = Layout(project(opened(entry), words, method, lambda share: bar.progress(share, doing)), room)
        finally:
            bar.empty()
    return made.setdefault(room, Layout(next(iter(made.values())).projection, room))


def clusters_of(entry: Entry, words: Sequence[str], count: int) -> Clusters:
    return _clusters(entry.version, tuple(words), count, opened(entry))


@st.cache_resource(max_entries=48, show_spinner=False)
def _layouts(key: object, words: tuple[str, ...], method: Method) -> dict[tuple[int, int], Layout]:
    return {}


@st.cache_resource(max_entries=48, show_spinner="Finding clusters")
def _clusters(key: object, words: tuple[str, ...], count: int, _model: Model) -> Clusters:
    return clusters(_model, words, count)
