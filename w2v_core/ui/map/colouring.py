"""What the colours of a map's dots mean."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.api import WordMap
from w2v_core.ui import colours


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    colour: str
    members: NDArray[np.intp]
    symbol: str = "circle"


def by_cluster(found: WordMap) -> list[Group]:
    """Shapes differ too, for colours that some readers see as alike."""
    return [
        Group(name, colours.CLUSTERS[at], np.flatnonzero(found.region_of == at), "circle" if at < 4 else "diamond")
        for at, name in enumerate(found.regions)
    ]


def by_frequency(found: WordMap) -> list[Group]:
    """Equal bands, most frequent first. A pretrained file has no counts, only its order."""
    ranks, counts = found.frequencies()
    groups = []
    for colour, members in zip(colours.FREQUENT_TO_RARE, np.array_split(ranks.argsort(), 4), strict=True):
        first, last = members[0], members[-1]
        if counts is None:
            groups.append(Group(f"Rank {ranks[first]:,} to {ranks[last]:,}", colour, members))
        else:
            groups.append(Group(f"{counts[first]:,} to {counts[last]:,} times", colour, members))
    return groups
