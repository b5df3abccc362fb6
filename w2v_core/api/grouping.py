"""Which two groups of a model's documents a question is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.groups.columns import imbalances
from w2v_core.analysis.groups.design import Design
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.texts import PartLike, part_from
from w2v_core.caching import remembered
from w2v_core.corpus.grouping import Column, Grouping, Sides, strata_of, two_parts
from w2v_core.corpus.metadata import year_column
from w2v_core.corpus.parts import documents_meeting, plain_value
from w2v_core.corpus.records import Part
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.workspace.columns import DOCUMENT, column_of, grouping_columns, with_families
from w2v_core.workspace.evidence import Evidence, evidence_of
from w2v_core.workspace.home import Workspace

__all__ = ["DOCUMENT"]

_LEFT_BY_HOLDING = 0.5  # of at least one group, for holding a column to be offered
_HOW = "Choose two groups: give `by`, with either `at`, the number at which the second starts, or one or two `values`."


class Group(Result):
    name: str
    documents: int  # that count: no copies, and none without its like in the column that is held
    tokens: int


class AlsoDiffers(Result):
    column: str
    value: str
    shares: list[float]  # of each group's documents that have it
    can_hold: bool


class AboutGroups(Result):
    """What every answer about two groups says of them."""

    groups: list[Group]
    held: str | None
    unit: str | None  # the column whose documents count as one
    remarks: list[str]
    also_differ: list[AlsoDiffers]


@dataclass(frozen=True, eq=False)
class TwoGroups:
    evidence: Evidence
    design: Design
    parts: list[Part]  # with one, the second group is the rest
    held: str | None
    unit: str | None  # the column whose documents count as one
    remarks: list[str]  # on what was left out, or taken together

    @classmethod
    def of(
        cls,
        evidence: Evidence,
        by: str | None,
        at: float | None,
        values: Sides,
        parts: Sequence[PartLike],
        part: PartLike,
        hold: str | None,
        unit: str | None,
    ) -> "TwoGroups":
        values = [values] if isinstance(values, str | Real) else values
        parts = [parts] if isinstance(parts, Mapping | Part) else parts
        given = [at is not None, len(values) > 0, len(parts) > 0]
        if sum(given) != 1 or (by is None) != given[2] or max(len(values), len(parts)) > 2:
            raise UserError(_HOW)
        chosen = list(filter(None, map(part_from, parts)))
        return _two_groups(evidence, by, at, values, chosen, part_from(part), hold, unit)

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return self.evidence.folders

    @property
    def about(self) -> AboutGroups:
        sizes = zip(self.design.groups.names, self.design.groups.totals(), self.design.tokens, strict=True)
        groups = [Group(name=name, documents=int(documents), tokens=int(tokens)) for name, documents, tokens in sizes]
        return AboutGroups(
            groups=groups, held=self.held, unit=self.unit, remarks=self.remarks, also_differ=self.also_differ
        )

    @property
    def columns(self) -> dict[str, Column]:
        return grouping_columns(self.evidence.table, self.evidence.corpus)

    @cached_property
    def also_differ(self) -> list[AlsoDiffers]:
        chosen = {self.evidence.table.column(one.column) for part in self.parts for one in part.conditions}
        others = {name: column for name, column in self.columns.items() if name not in {*chosen, self.held, self.unit}}
        return [
            AlsoDiffers(column=name, value=value, shares=list(shares), can_hold=self._can_hold(others[name]))
            for name, value, shares in imbalances(self.design, others)
        ]

    def _can_hold(self, column: Column) -> bool:
        try:
            held = Design.of(self.design.corpus, self.design.groups, strata_of(column))
        except UserError:
            return False
        return bool((held.groups.totals() / self.design.groups.totals()).max() >= _LEFT_BY_HOLDING)


def columns_to_group_by(model: Ref, *, workspace: Workspace | None = None) -> list[str]:
    """That of the years first."""
    evidence = evidence_of(entry_of(model, workspace))
    columns = list(grouping_columns(evidence.table, evidence.corpus))
    year = year_column(columns)
    return sorted(columns, key=lambda name: name != year)


@remembered(8, lambda evidence, *choices: (evidence, repr(choices)))
def _two_groups(
    evidence: Evidence,
    by: str | None,
    at: float | None,
    values: Sides,
    parts: list[Part],
    within: Part | None,
    hold: str | None,
    unit: str | None,
) -> TwoGroups:
    table, corpus = evidence.table, evidence.corpus
    parts = parts if by is None else two_parts(table, corpus, by, at, values)
    if not parts:
        raise UserError(_HOW)
    parts = [_as_written(evidence, one) for one in parts]
    documents, names = [documents_meeting(one, table, corpus) for one in parts], list(map(_name, parts))
    blank = _blank(evidence, parts)
    if len(parts) == 1:
        documents, names = [*documents, np.setdiff1d(np.flatnonzero(~blank), documents[0])], [*names, "the rest"]
    kept = documents_meeting(within, table, corpus) if within else np.arange(corpus.documents)
    groups = Grouping.of_two(corpus, [np.intersect1d(own, kept) for own in documents], names)
    design, remarks = Design.of(corpus, groups), []
    if (at is not None or len(parts) == 1) and (blanks := np.count_nonzero(blank[kept])):
        remarks.append(f"Documents with no {parts[0].column} are in neither group: {blanks:,}.")
    if held := table.column(hold) if hold else None:
        before, design = design.groups.totals(), Design.of(corpus, groups, strata_of(column_of(table, corpus, held)))
        lost = zip(before - design.groups.totals(), before, names, strict=True)
        if some := [f"{count:,} of the {whole:,} in {name}" for count, whole, name in lost if count]:
            remarks.append(f"Left out, with no like {held} in the other group: {' and '.join(some)}.")
    design, unit = with_families(table, design, unit)
    if design.leaders is not None:
        first, second = (len(np.unique(design.leaders[design.sides == side])) for side in (0, 1))
        remarks.append(f"Documents with the same {unit} count as one, which makes {first:,} against {second:,}.")
    return TwoGroups(evidence, design, parts, held, unit, remarks)


def _name(part: Part) -> str:
    return (
        f"{part.column} {part.low:.15g}"
        if part.low is not None and part.low == part.high and not part.also
        else str(part)
    )


def _blank(evidence: Evidence, parts: list[Part]) -> NDArray[np.bool_]:
    """The documents of which it isn't known whether they belong."""
    columns = (
        column_of(evidence.table, evidence.corpus, evidence.table.column(one.column)) for one in parts[0].conditions
    )
    return np.asarray(np.any([one.labels < 0 if isinstance(one, Grouping) else np.isnan(one) for one in columns], 0))


def _as_written(evidence: Evidence, part: Part) -> Part:
    """With its values in the file's letter case."""
    column = column_of(evidence.table, evidence.corpus, name := evidence.table.column(part.column))
    written = {plain_value(one): one for one in column.names} if part.values and isinstance(column, Grouping) else {}
    return replace(part, column=name, values=tuple(written.get(plain_value(one), one) for one in part.values))
