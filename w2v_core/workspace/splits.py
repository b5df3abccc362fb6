"""One corpus as two halves of equal size, with the same documents dealt at random as the measure of chance."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.numbers import numbers_of
from w2v_core.corpus.parts import cells_of, documents_in, drawn, size_of
from w2v_core.corpus.records import Part
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.training.defaults import choose_settings
from w2v_core.training.plan import Plan
from w2v_core.training.settings import Device
from w2v_core.workspace import corpora, models, runs
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Role

_MOST_UNEVEN = 1.25  # whole documents can't always be dealt evenly


@dataclass(frozen=True)
class Split:
    halves: tuple[Plan, Plan]
    shuffled: tuple[Plan, Plan]


def either_side(table: Table, whole: Corpus, column: str, at: float) -> tuple[Part, Part]:
    """Before `at`, and from `at` on."""
    numbers = numbers_of(cells_of(table, whole, column), column)
    if not (low := np.nanmin(numbers)) < at <= (high := np.nanmax(numbers)):
        raise UserError(f"{column} runs from {low:g} to {high:g}, so {at:g} leaves one side empty. Split inside that.")
    return Part(column, low=float(low), high=float(numbers[numbers < at].max())), Part(column, low=at, high=float(high))


def plan_split(
    workspace: Workspace,
    table: Table,
    whole: Corpus,
    parts: Sequence[Part],
    values: Mapping[str, Any],
    devices: Sequence[Device],
) -> Split:
    """All four runs get the same settings: the defaults are those of the first half."""
    chosen = [documents_in(part, table, whole) for part in parts]
    if len(np.intersect1d(chosen[0], chosen[1])):
        raise UserError("Some documents are on both sides of the split. Give each side its own values.")
    tokens = min(size_of(whole, documents) for documents in chosen)
    parts = [
        replace(part, tokens=tokens) if size_of(whole, own) > tokens else part
        for part, own in zip(parts, chosen, strict=True)
    ]
    halves = [corpora.part_of(workspace, table, whole, part) for part in parts]
    pool = np.concatenate([documents_in(part, table, whole) for part in parts])
    first = drawn(whole, pool, size_of(whole, pool) // 2)
    dealt = [np.sort(first), np.setdiff1d(pool, first)]
    sizes = [*(half.tokens for half in halves), *(size_of(whole, documents) for documents in dealt)]
    if max(sizes) > _MOST_UNEVEN * min(sizes):
        raise UserError("A side has too few documents to make two halves of equal size. Choose more for it.")
    shuffled = [corpora.some_documents(workspace, table, whole, documents) for documents in dealt]
    settings = choose_settings(values, halves[0], devices)
    a, b, c, d = (Plan(corpus, settings).checked() for corpus in [*halves, *shuffled])
    return Split((a, b), (c, d))


def unfinished_beside(half: Entry) -> list[Entry]:
    """The other runs of its split, if it is of one, that ended early."""
    for other in models.entries(half.workspace) if half.is_run and half.run.split else []:
        if shuffled := half.shuffled_with(other):
            return [run for run in [other, *shuffled] if run.resumable]
    return []


def create(workspace: Workspace, stem: str, table: Table, split: Split) -> list[Entry]:
    """The two models, named after their parts, then the two shuffled runs, which live inside the first."""
    names = [models.free_name(workspace, f"{stem[:30]} {str(plan.corpus.record.part)[:40]}") for plan in split.halves]
    if names[0] == names[1]:
        names[1] = models.free_name(workspace, f"{names[1]} (other half)")
    runs.admit(workspace, [*split.halves, *split.shuffled])
    mark = uuid.uuid4().hex
    created = [
        runs.create(workspace, name, table, plan, split=mark) for name, plan in zip(names, split.halves, strict=True)
    ]
    for number, plan in enumerate(split.shuffled, start=1):
        name, folder = f"{stem}, shuffled half {number}", created[0].folder / "shuffled" / str(number)
        created.append(runs.create(workspace, name, table, plan, role=Role.REPEAT, folder=folder, split=mark))
    return created
