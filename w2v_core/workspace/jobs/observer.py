"""Adding the watched words' neighbours and the test scores to a run's reports."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from w2v_core.analysis.evaluation import Scorer
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import Neighbour, Neighbours, nearest
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry

WATCHED_NEIGHBOURS = 5
_WATCH_SECONDS = 1.0
_MOST_SCORED_EPOCHS = 20


class Observer:
    def __init__(self, plan: Plan, vectors: Callable[[], NDArray[np.float32]], entry: Entry) -> None:
        self._vectors, self._entry = vectors, entry
        self._start = Model.trained("", plan.vocabulary, vectors())
        self._scorer = Scorer(self._start)
        self._score_every = -(-plan.settings.epochs // _MOST_SCORED_EPOCHS)
        self._score_start = bool(plan.settings.warm_start)  # random vectors need no test
        self._pools = ThreadpoolController()
        self._lists: dict[str, Any] = {}
        self._watched_at = -_WATCH_SECONDS

    def __call__(self, progress: Progress) -> Progress:
        watch = progress.ends_stage or progress.seconds - self._watched_at >= _WATCH_SECONDS
        score = progress.ends_stage or (progress.ends_epoch and progress.epoch % self._score_every == 0)
        score = score or (self._score_start and progress.share == 0)
        # After a product, OpenBLAS's threads spin for a while on the cores that training needs.
        with self._pools.limit(limits=1, user_api="blas"):
            if watch:
                self._watched_at, self._lists = progress.seconds, self._watched_lists()
            scores = self._scorer.scores(self._model()) if score else {}
        return replace(progress, scores=dict(scores), **self._lists)

    def _watched_lists(self) -> dict[str, Any]:
        """As fields of a report."""
        if not (words := self._entry.watched_words()):
            return {}
        lists = watched_lists(self._model(), words, Listing(*self._entry.watched_listing()))
        return {
            "neighbours": {word: [(one.word, one.similarity) for one in found] for word, found in lists.items()},
            "counts": {one.word: one.count for found in lists.values() for one in found},
            "floors": {word: found.min_count for word, found in lists.items()},
        }

    def _model(self) -> Model:
        return self._start.with_vectors(self._vectors())


def watched_lists(model: Model, words: list[str], listing: Listing) -> dict[str, Neighbours]:
    """A word that the model lacks has none."""
    forms = {word: form_of(model, word) for word in words}
    return {
        word: nearest(model, form, WATCHED_NEIGHBOURS, listing) if form else Neighbours()
        for word, form in forms.items()
    }


def reported_list(report: Progress, word: str) -> Neighbours | None:
    if word not in report.neighbours:
        return None
    rows = (Neighbour(word=other, similarity=x, count=report.counts.get(other)) for other, x in report.neighbours[word])
    return Neighbours(rows, report.floors.get(word, 1))
