"""A corpus's documents in groups: two that are set against each other, or a row of periods."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import floor, log10
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.numbers import numbers_of
from w2v_core.corpus.parts import Documents, cells_of, plain_value
from w2v_core.corpus.records import Part
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError

Labels = NDArray[np.intp]  # for each document, its group from 0; or -1 for none
Sides = Sequence[str | Sequence[str]]  # for each of two groups, its value or values

MOST_PERIODS = 300
_USUAL_PERIODS = 8  # at least
_BANDS = 20  # of a column of numbers that is held fixed


@dataclass(frozen=True, eq=False)
class Grouping:
    labels: Labels
    names: list[str]
    starts: list[float] | None = None  # of each range of numbers

    @classmethod
    def of_two(cls, corpus: Corpus, documents: Sequence[Documents], names: Sequence[str]) -> "Grouping":
        if both := len(np.intersect1d(documents[0], documents[1])):
            raise UserError(f"The two groups have documents in common: {both:,}. Give each its own.")
        labels = np.full(corpus.documents, -1)
        labels[documents[0]], labels[documents[1]] = 0, 1
        return cls(labels, list(names))

    def only(self, kept: NDArray[np.bool_]) -> "Grouping":
        return Grouping(np.where(kept, self.labels, -1), self.names, self.starts)

    def taken(self, groups: NDArray[np.intp]) -> "Grouping":
        """Only these, in this order."""
        labels = np.full(len(self.names) + 1, -1)
        labels[groups] = np.arange(len(groups))
        starts = self.starts and [self.starts[at] for at in groups]
        return Grouping(labels[self.labels], [self.names[at] for at in groups], starts)

    def without_copies(self, corpus: Corpus) -> "Grouping":
        """Copies are no further evidence. Of those that are in any group, the first stays."""
        grouped, kept = np.flatnonzero(self.labels >= 0), np.zeros(corpus.documents, np.bool_)
        kept[grouped[np.unique(corpus.originals[grouped], return_index=True)[1]]] = True
        return self.only(kept)

    def totals(self, values: NDArray[np.number] | None = None) -> NDArray[np.int64]:
        """Of a whole number for each document; by default, the documents."""
        return np.bincount(self.labels + 1, values, len(self.names) + 1)[1:].astype(np.int64)

    def tally(self, documents: NDArray[np.integer] | NDArray[np.bool_]) -> NDArray[np.intp]:
        """How many of these each group has. One that is given twice counts twice."""
        return np.bincount(self.labels[documents] + 1, minlength=len(self.names) + 1)[1:]


Column = Grouping | NDArray[np.float64]  # each document's value, or its number


def two_parts(table: Table, corpus: Corpus, column: str, at: float | None, values: Sides) -> list[Part]:
    """Before `at` and from it on; or else a part for each of the `values`, which may be several."""
    column = table.column(column)
    if at is None:
        return [Part(column, tuple(side) if isinstance(side, list | tuple) else (str(side),)) for side in values]
    if not isinstance(at, Real):
        raise UserError(f"`at` can't be {at!r}. Give a number or a year, without quotation marks.")
    numbers = numbers_of(cells_of(table, corpus, column), column)
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    if not low < at <= high:
        raise UserError(f"{column} runs from {low:g} to {high:g}, so {at:g} leaves one side empty. Split inside that.")
    return [Part(column, low=low, high=numbers[numbers < at].max()), Part(column, low=at, high=high)]


def by_value(cells: list[str]) -> Grouping:
    """The commonest first, each named as it is first written. A blank is in no group."""
    plain = {cell: plain_value(cell) for cell in dict.fromkeys(cells)}
    written = {value: " ".join(cell.split()) for cell, value in reversed(plain.items()) if value}
    numbers = {value: number for number, value in enumerate(sorted(written))}
    found = Grouping(np.array([numbers.get(plain[cell], -1) for cell in cells]), [written[one] for one in numbers])
    return found.taken(np.argsort(-found.totals(), kind="stable"))


def by_step(numbers: NDArray[np.float64], step: float | None) -> tuple[Grouping, float]:
    """Ranges that start at multiples of `step`, and the step that was used."""
    known = np.isfinite(numbers)
    whole = bool((numbers[known] % 1 == 0).all())
    step = step or usual_step(numbers[known])
    multiples = np.floor(np.round(numbers / step, 9))
    filled, labels = np.unique(multiples[known], return_inverse=True)
    if len(filled) > MOST_PERIODS:
        raise UserError(f"A `step` of {step:g} makes over {MOST_PERIODS} periods. Take a larger one.")
    starts, span = (
        [float(f"{multiple * step:.12g}") for multiple in filled],
        (numbers[known].min(), numbers[known].max()),
    )
    names = [_range_name(start, step, whole and step % 1 == 0, span) for start in starts]
    groups = Grouping(np.full(len(numbers), -1), names, [int(start) if start % 1 == 0 else start for start in starts])
    groups.labels[known] = labels
    return groups, step


def strata_of(column: Column) -> Labels:
    """Documents that are alike in a column: in its value, or in a narrow band of its numbers. Blanks are alike."""
    if isinstance(column, Grouping):
        return column.labels + 1
    edges = np.unique(column[np.isfinite(column)])
    edges = edges if len(edges) <= _BANDS else np.nanquantile(column, np.arange(_BANDS) / _BANDS)
    return np.where(np.isfinite(column), edges.searchsorted(column, "right"), 0)


def usual_step(numbers: NDArray[np.float64]) -> float:
    """The largest of 1, 5, 10, 50 and so on that makes enough periods."""
    low, high = np.quantile(numbers, [0.03, 0.97], method="nearest")  # a 9999 for "unknown" must not set it
    low, high, whole = *((low, high) if low < high else (numbers.min(), numbers.max())), (numbers % 1 == 0).all()
    steps = (digit * 10.0**power for power in count(floor(log10(high - low or 1)), -1) for digit in (5, 1))
    fine = (one for one in steps if high // one - low // one + 1 >= _USUAL_PERIODS or (whole and one <= 1))
    return 1 if low == high else next(fine)


def _range_name(start: float, step: float, whole: bool, span: tuple[float, float]) -> str:
    if whole and step == 10 and 1000 <= start < 3000:
        return f"{start:.0f}s"
    low, high = max(start, span[0]), min(start + step - whole, span[1])
    return f"{low:.12g}" if low == high else f"{low:.12g} to {high:.12g}"
