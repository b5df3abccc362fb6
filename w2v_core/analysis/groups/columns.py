"""What else sets two groups apart: the table's other columns."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from w2v_core.analysis.groups.design import Design
from w2v_core.corpus.grouping import Column, Grouping

_SMALLEST_GAP = 0.05  # between the groups' shares of documents
_DEVIATIONS = 4  # many values of several columns are tried
_NESTED = 0.8  # of each group's documents are in values that are mostly that group's
_LARGEST_FAMILY = 0.25  # of a group. A larger value is a kind of document, not a source.
_FEWEST_FAMILIES, _MOST_FAMILIES = 12, 100  # in a group: too few to test; so many that they make no odds


class Imbalance(NamedTuple):
    column: str
    value: str  # that shows it most
    shares: tuple[float, float]  # of each group's documents


def imbalances(design: Design, columns: Mapping[str, Column]) -> list[Imbalance]:
    """The largest first."""
    found = (_imbalance(design, name, column) for name, column in columns.items())
    return sorted(filter(None, found), key=lambda one: -abs(one.shares[1] - one.shares[0]))


def family_column(design: Design, columns: Mapping[str, Column]) -> str | None:
    """One such as the speaker: a few dozen values, each of which is nearly all in one group. The coarsest, of several.

    Documents of one speaker are alike, so to take them as separate trials would make any two sets of speakers differ.
    """
    found = {}
    for name, column in columns.items():
        if isinstance(column, Grouping):
            counts = np.stack([column.tally(design.sides == side) for side in (0, 1)])
            shares = counts / design.groups.totals()[:, None]
            own = (counts > counts[::-1]) & (counts.sum(0) > 1)
            nested = (shares * own).sum(1).min() >= _NESTED and shares.max() <= _LARGEST_FAMILY
            if nested and np.count_nonzero(counts, axis=1).min() >= _FEWEST_FAMILIES:
                found[name] = 1 / (shares**2).sum(1).max()
    return min((name for name in found if found[name] <= _MOST_FAMILIES), key=found.__getitem__, default=None)


def _imbalance(design: Design, name: str, column: Column) -> Imbalance | None:
    sizes = design.groups.totals()
    if isinstance(column, Grouping):
        counts = np.stack([column.tally(design.sides == side) for side in (0, 1)])
    else:
        ends = np.unique(column[np.isfinite(column)])
        counts = np.stack([np.sort(column[design.sides == side]).searchsorted(ends, "right") for side in (0, 1)])
    shares, both = counts / sizes[:, None], counts.sum(0) / sizes.sum()
    gaps = np.abs(shares[1] - shares[0])
    # The corrections keep a rare value in a small group from passing by luck.
    gaps *= gaps - 1 / sizes.min() > _DEVIATIONS * np.sqrt(both * (1 - both) * (1 / sizes).sum())
    if gaps.max(initial=0) < _SMALLEST_GAP:
        return None
    at = int(gaps.argmax())
    value = column.names[at] if isinstance(column, Grouping) else f"up to {ends[at]:.12g}"
    return Imbalance(name, value, (float(shares[0, at]), float(shares[1, at])))
