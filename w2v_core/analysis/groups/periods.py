"""One word's figures in each of a row of groups, each with a 95% interval."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.groups.frequency import burst_of, rate_interval
from w2v_core.analysis.groups.portraits import FEWEST_DOCUMENTS
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.grouping import Grouping
from w2v_core.training.blending import Table, unit

_FEWEST_EXPECTED = 5  # uses, at the word's rate in all the groups.


class Rate(NamedTuple):
    uses: int
    having: int  # documents
    low: float  # a token
    high: float
    too_little_text: bool


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def rates_in(corpus: Corpus, groups: Grouping, places: Places) -> Iterator[Rate]:
    """Copies of a document are counted, but make one trial."""
    counts, lengths = np.bincount(places.documents, minlength=corpus.documents), np.diff(corpus.offsets)
    grouped = groups.labels >= 0
    burst, usual = (
        burst_of(counts[grouped].astype(float), lengths[grouped]),
        counts[grouped].sum() / lengths[grouped].sum(),
    )
    for own in (np.flatnonzero(groups.labels == label) for label in range(len(groups.names))):
        trials = np.unique(corpus.originals[own], return_inverse=True)[1]
        uses, tokens = (
            np.bincount(trials, counts[own]).astype(float),
            np.bincount(trials, lengths[own]).astype(np.int64),
        )
        too_little = usual * tokens.sum() < _FEWEST_EXPECTED and np.count_nonzero(uses) < FEWEST_DOCUMENTS
        yield Rate(
            int(uses.sum()), int(np.count_nonzero(counts[own])), *rate_interval(uses, tokens, burst), bool(too_little)
        )


def sense_shares(groups: Grouping, senses: list[Places]) -> list[list[float] | None]:
    counts = np.array([groups.tally(one.documents) for one in senses])
    having = groups.tally(np.unique(np.concatenate([one.documents for one in senses])))
    return [
        (own / own.sum()).tolist() if many >= FEWEST_DOCUMENTS else None
        for own, many in zip(counts.T, having, strict=True)
    ]


def along(points: Table, direction: NDArray[np.float32]) -> Estimate | None:
    """The mean cosine of single uses with a direction. That of their mean would rise with their number."""
    if len(values := points @ unit(direction)) < FEWEST_DOCUMENTS:
        return None
    mean, reach = float(values.mean()), stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / len(values) ** 0.5
    return Estimate(mean, float(mean - reach), float(mean + reach))
