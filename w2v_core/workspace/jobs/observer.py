"""Adding the watched words' neighbours and the test scores to a run's reports."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from w2v_core.analysis.listing import Listing
from w2v_core.analysis.maps.watched import Place, places_of
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import Neighbour, Neighbours, nearest
from w2v_core.analysis.scoring.standard import quick_tests
from w2v_core.analysis.scoring.word_tests import Test
from w2v_core.training.plan import Plan
from w2v_core.training.progress import Progress
from w2v_core.vectors.model import Model
from w2v_core.workspace.entry import Entry

WATCHED_NEIGHBOURS = 5
_MAPPED_NEIGHBOURS = 7
_WATCH_SECONDS = 0.4
_HEAD_START = 0.08  # seconds, in which the curve gets its first points
_MOST_SCORED_EPOCHS = 10


class Observer:
    def __init__(self, plan: Plan, vectors: Callable[[], NDArray[np.float32]], entry: Entry) -> None:
        self._plan, self._vectors, self._entry = plan, vectors, entry
        self._score_every = -(-plan.settings.epochs // _MOST_SCORED_EPOCHS)
        self._score_start = bool(plan.settings.warm_start)  # random vectors need no test
        self._pools = ThreadpoolController()
        self._lists: dict[str, Any] = {}
        self._watched_at = _HEAD_START - _WATCH_SECONDS

    @cached_property
    def _start(self) -> Model:
        return Model.trained("", self._plan.vocabulary, self._vectors())

    @cached_property
    def _tests(self) -> dict[str, Test]:
        return quick_tests([self._start])

    def __call__(self, progress: Progress) -> Progress:
        watch = progress.ends_stage or progress.seconds - self._watched_at >= _WATCH_SECONDS
        score = progress.ends_stage or (progress.ends_epoch and progress.epoch % self._score_every == 0)
        score = score or (self._score_start and progress.share == 0)
        # After a product, OpenBLAS's threads spin for a while on the cores that training needs.
        with self._pools.limit(limits=1, user_api="blas"):
            if watch:
                self._watched_at, self._lists = progress.seconds, self._watched_lists()
            scores = self._scores() if score else {}
        return replace(progress, scores=scores, **self._lists)

    def _scores(self) -> dict[str, tuple[float, int]]:
        model = self._model()
        return {name: test.marking.score(test.answers(0, model))[:2] for name, test in self._tests.items()}

    def _watched_lists(self) -> dict[str, Any]:
        """As fields of a report."""
        if not (words := self._entry.watched_words()):
            return {}
        model, listing = self._model(), Listing(*self._entry.watched_listing())
        longer = watched_lists(model, words, listing, _MAPPED_NEIGHBOURS)
        lists = {word: Neighbours(found[:WATCHED_NEIGHBOURS], found.min_count) for word, found in longer.items()}
        return {
            "places": _places(model, longer),
            "neighbours": {word: [(one.word, one.similarity) for one in found] for word, found in lists.items()},
            "counts": {one.word: one.count for found in lists.values() for one in found},
            "floors": {word: found.min_count for word, found in lists.items()},
        }

    def _model(self) -> Model:
        return self._start.with_vectors(self._vectors())


def watched_lists(
    model: Model, words: list[str], listing: Listing, k: int = WATCHED_NEIGHBOURS
) -> dict[str, Neighbours]:
    """A word that the model lacks has none."""
    forms = {word: form_of(model, word) for word in words}
    return {word: nearest(model, form, k, listing) if form else Neighbours() for word, form in forms.items()}


def watched_places(model: Model, words: list[str], listing: Listing) -> dict[str, Place]:
    return _places(model, watched_lists(model, words, listing, _MAPPED_NEIGHBOURS))


def _places(model: Model, lists: dict[str, Neighbours]) -> dict[str, Place]:
    forms = ((form_of(model, word), found) for word, found in lists.items())
    return places_of(model, [[form, *(one.word for one in found)] for form, found in forms if form])


def reported_list(report: Progress, word: str) -> Neighbours | None:
    if word not in report.neighbours:
        return None
    rows = (Neighbour(word=other, similarity=x, count=report.counts.get(other)) for other, x in report.neighbours[word])
    return Neighbours(rows, report.floors.get(word, 1))
