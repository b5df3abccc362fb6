"""Adding the watched words' neighbours and the test scores to a run's reports."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from w2v_core.analysis.evaluation import Scorer
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import nearest
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.vectors.model import Model

WATCHED_NEIGHBOURS = 5
_WATCH_SECONDS = 1.0
_MOST_SCORED_EPOCHS = 20


class Observer:
    def __init__(
        self,
        words: list[str],
        vectors: Callable[[], NDArray[np.float32]],
        watched: Callable[[], list[str]],
        settings: Settings,
    ) -> None:
        self._vectors, self._watched = vectors, watched
        self._start = Model.of("", words, vectors())
        self._scorer = Scorer(self._start)
        self._score_every = -(-settings.epochs // _MOST_SCORED_EPOCHS)
        self._score_start = bool(settings.warm_start)  # random vectors need no test
        self._pools = ThreadpoolController()
        self._neighbours: dict[str, list[tuple[str, float]]] = {}
        self._watched_at = -_WATCH_SECONDS

    def __call__(self, progress: Progress) -> Progress:
        watch = progress.seconds - self._watched_at >= _WATCH_SECONDS
        score = progress.ends_epoch and (progress.share == 1 or progress.epoch % self._score_every == 0)
        score = score or (self._score_start and progress.share == 0)
        # After a product, OpenBLAS's threads spin for a while on the cores that training needs.
        with self._pools.limit(limits=1, user_api="blas"):
            if watch:
                self._watched_at, self._neighbours = progress.seconds, self._watched_lists()
            scores = self._scorer.scores(self._model()) if score else {}
        return replace(progress, neighbours=self._neighbours, scores=dict(scores))

    def _watched_lists(self) -> dict[str, list[tuple[str, float]]]:
        words = self._watched()
        return watched_lists(self._model(), words) if words else {}

    def _model(self) -> Model:
        return self._start.with_vectors(self._vectors())


def watched_lists(model: Model, words: list[str]) -> dict[str, list[tuple[str, float]]]:
    """Each word's neighbours; none if the model lacks it."""
    lists = {word: nearest(model, form, WATCHED_NEIGHBOURS) if (form := form_of(model, word)) else [] for word in words}
    return {word: [(one.word, one.similarity) for one in found] for word, found in lists.items()}
