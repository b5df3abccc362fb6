"""Which two groups of a model's documents a question is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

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
from w2v_core.workspace.columns import column_of, grouping_columns
from w2v_core.workspace.evidence import Evidence, evidence_of
from w2v_core.workspace.home import Workspace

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


@dataclass(frozen=True, eq=False)
class TwoGroups:
    evidence: Evidence
    design: Design
    parts: list[Part]  # with one, the second group is the rest
    held: str | None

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
    ) -> "TwoGroups":
        given = [at is not None, len(values) > 0, len(parts) > 0]
        if sum(given) != 1 or (by is None) != given[2] or isinstance(values, str) or max(len(values), len(parts)) > 2:
            raise UserError(_HOW)
        return _two_groups(evidence, by, at, values, list(filter(None, map(part_from, parts))), part_from(part), hold)

    @property
    def groups(self) -> list[Group]:
        sizes = zip(self.design.groups.names, self.design.groups.totals(), self.design.tokens, strict=True)
        return [Group(name=name, documents=int(documents), tokens=int(tokens)) for name, documents, tokens in sizes]

    @property
    def columns(self) -> dict[str, Column]:
        return grouping_columns(self.evidence.table, self.evidence.corpus)

    @cached_property
    def also_differ(self) -> list[AlsoDiffers]:
        chosen = {self.evidence.table.column(one.column) for part in self.parts for one in part.conditions}
        others = {name: column for name, column in self.columns.items() if name not in {*chosen, self.held}}
        return [
            AlsoDiffers(column=name, value=value, shares=list(shares), can_hold=self._can_hold(others[name]))
            for name, value, shares in imbalances(self.design, others)
        ]

    def _can_hold(self, column: Column) -> bool:
        try:
            return bool(Design.of(self.design.corpus, self.design.groups, strata_of(column)))
        except UserError:
            return False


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
) -> TwoGroups:
    table, corpus = evidence.table, evidence.corpus
    parts = parts if by is None else two_parts(table, corpus, by, at, values)
    if not parts:
        raise UserError(_HOW)
    parts = [_as_written(evidence, one) for one in parts]
    documents, names = [documents_meeting(one, table, corpus) for one in parts], [str(one) for one in parts]
    if len(parts) == 1:
        documents, names = [*documents, np.setdiff1d(np.arange(corpus.documents), documents[0])], [*names, "the rest"]
    if within:
        documents = [np.intersect1d(own, documents_meeting(within, table, corpus)) for own in documents]
    held = table.column(hold) if hold else None
    strata = strata_of(column_of(table, corpus, held)) if held else None
    return TwoGroups(evidence, Design.of(corpus, Grouping.of_two(corpus, documents, names), strata), parts, held)


def _as_written(evidence: Evidence, part: Part) -> Part:
    """With its values in the file's letter case."""
    column = column_of(evidence.table, evidence.corpus, name := evidence.table.column(part.column))
    written = {plain_value(one): one for one in column.names} if part.values and isinstance(column, Grouping) else {}
    return replace(part, column=name, values=tuple(written.get(plain_value(one), one) for one in part.values))
