"""What the colours of a map's dots mean."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.clusters import Clusters
from w2v_core.ui import colours
from w2v_core.vectors.model import Model


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    colour: str
    members: NDArray[np.intp]
    symbol: str = "circle"


def by_cluster(found: Clusters) -> list[Group]:
    """Shapes differ too, for colours that some readers see as alike."""
    return [
        Group(name, colours.CLUSTERS[at], np.flatnonzero(found.of_word == at), "circle" if at < 4 else "diamond")
        for at, name in enumerate(found.names)
    ]


def by_frequency(model: Model, words: Sequence[str]) -> list[Group]:
    """Equal bands, most frequent first. A pretrained file has no counts, only its order."""
    rows = np.array([model.rows[word] for word in words])
    groups = []
    for colour, members in zip(colours.FREQUENT_TO_RARE, np.array_split(rows.argsort(), 4), strict=True):
        first, last = rows[members[0]], rows[members[-1]]
        if model.counts is None:
            groups.append(Group(f"Rank {first + 1:,} to {last + 1:,}", colour, members))
        else:
            groups.append(Group(f"{model.counts[first]:,} to {model.counts[last]:,} times", colour, members))
    return groups
