"""Groups of like words, found in the model's own space and not on a map of it."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_core.vectors.model import Model

MOST_CLUSTERS = 8  # as many colours as can be told apart
_NAMING_WORDS = 3


@dataclass(frozen=True, eq=False)
class Clusters:
    of_word: NDArray[np.intp]  # the largest cluster is 0
    members: list[list[str]]  # of each, most typical first

    @property
    def names(self) -> list[str]:
        return [", ".join(words[:_NAMING_WORDS]) for words in self.members]


def clusters(model: Model, words: Sequence[str], count: int = MOST_CLUSTERS) -> Clusters:
    """k-means on the unit vectors."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    unit = model.units_of(words)
    with threadpool_limits(1), warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        found = KMeans(max(1, min(count, len(words) // 3)), n_init=5, random_state=0).fit_predict(unit)
    sizes = np.bincount(found)
    of_word, listed = np.argsort(np.argsort(-sizes, kind="stable"))[found], []
    for cluster in range(np.count_nonzero(sizes)):
        members = np.flatnonzero(of_word == cluster)
        typical = members[np.argsort(-unit[members] @ (unit[members].mean(0) - unit.mean(0)), kind="stable")]
        listed.append([words[at] for at in typical])
    return Clusters(of_word, listed)
