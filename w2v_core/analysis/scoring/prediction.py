"""A column as a test: how well the mean vector of a document's words predicts it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.labels import Bags, equal_classes
from w2v_core.analysis.scoring.marking import Answers, Marking
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.numbers import numbers_in
from w2v_core.vectors.model import Model

_MOST_DOCUMENTS = 1250
_FEWEST_NUMBERS = 10  # distinct ones. Fewer are classes.
_STRENGTHS = np.geomspace(0.01, 10, 7)  # of the ridge, for each document


class Prediction:
    """By ridge regression, with each document left out in turn. Values get an accuracy, and numbers a correlation."""

    def __init__(self, cells: list[str], column: str, models: Sequence[Model], corpora: Sequence[Corpus]) -> None:
        """The `cells` are by document. Copies are left out, since each would give the other away."""
        cells = [
            cell if original else "" for cell, original in zip(cells, corpora[0].is_original.tolist(), strict=True)
        ]
        random, numbers = np.random.default_rng(0), numbers_in(cells, column)
        if numbers is not None and len(set(numbers[np.isfinite(numbers)])) > _FEWEST_NUMBERS:
            documents = random.permutation(np.flatnonzero(np.isfinite(numbers)))[:_MOST_DOCUMENTS]
            truth, self.classes = numbers[documents], []
            self._targets = np.searchsorted(np.sort(truth), truth)[:, None] / len(truth)  # so that no outlier leads
        else:
            classes = equal_classes(cells, column, random)
            documents, truth, self.classes = np.concatenate(list(classes.values())), None, list(classes)
            self._targets = np.repeat(np.eye(len(classes)), len(documents) // len(classes), axis=0)
        self.marking = Marking(np.arange(len(documents))[None], truth)
        self._averaging = [
            Bags(corpus, documents).averaging(model) for model, corpus in zip(models, corpora, strict=True)
        ]

    def answers(self, side: int, model: Model) -> Answers:
        shares, rows = self._averaging[side]
        guesses = _left_out(shares @ model.unit_vectors(rows), self._targets)
        return (guesses.argmax(1) == self._targets.argmax(1)).astype(float) if self.classes else guesses[:, 0]


def _left_out(features: NDArray[np.float64], targets: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each row's prediction from all the others, under the ridge that makes those best."""
    targets, features = targets - targets.mean(0), features - features.mean(0)
    directions, sizes, _ = np.linalg.svd(features / features.std(0).clip(1e-12), full_matrices=False)

    def guesses(strength: float) -> NDArray[np.float64]:
        shrunk = directions * (sizes**2 / (sizes**2 + strength * len(features)))
        own = (shrunk * directions).sum(1, keepdims=True)
        return np.asarray((shrunk @ (directions.T @ targets) - own * targets) / (1 - own))

    return min(map(guesses, _STRENGTHS), key=lambda found: ((found - targets) ** 2).sum())
