"""Whether a setting matters: its values' scores, against how much runs differ by their seed alone."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

from w2v_core.analysis.scoring.marking import FALSE_ALARMS

Cell = tuple[str, ...]  # a value for each setting that is varied


def seed_margin(scores: Mapping[Cell, Sequence[float]]) -> float | None:
    """The largest gap between two cells' means that seeds can explain. None without a repeated cell.

    It is a t-test on the spread within all the cells, with Bonferroni's allowance for looking at every pair.
    """
    from scipy.special import stdtrit

    if (freedom := sum(len(own) - 1 for own in scores.values())) < 1 or len(scores) < 2:
        return None
    variance = sum((one - fmean(own)) ** 2 for own in scores.values() for one in own) / freedom
    t = float(stdtrit(freedom, 1 - FALSE_ALARMS / 2 / math.comb(len(scores), 2)))
    return t * math.sqrt(variance * sum(1 / count for count in sorted(map(len, scores.values()))[:2]))


def widest_gap(scores: Mapping[Cell, Sequence[float]], setting: int) -> tuple[Cell, Cell] | None:
    """Among the cells that differ only in this setting, the two that are furthest apart, the higher first."""
    pairs = [
        (a, b) if fmean(scores[a]) >= fmean(scores[b]) else (b, a)
        for a, b in combinations(scores, 2)
        if a[:setting] + a[setting + 1 :] == b[:setting] + b[setting + 1 :]
    ]
    return max(pairs, key=lambda pair: fmean(scores[pair[0]]) - fmean(scores[pair[1]]), default=None)
