"""One corpus as two halves of equal size."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.parts import documents_in, size_of
from w2v_core.corpus.records import Part
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.training.defaults import choose_settings
from w2v_core.training.devices import Devices
from w2v_core.training.plan import Plan
from w2v_core.workspace import corpora, models, runs
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

_MOST_UNEVEN = 1.25  # whole documents can't always be dealt evenly


def plan_split(
    workspace: Workspace,
    table: Table,
    whole: Corpus,
    parts: Sequence[Part],
    values: Mapping[str, Any],
    devices: Devices,
) -> list[Plan]:
    """Both get the same settings: the defaults are those of the first half."""
    chosen = [documents_in(part, table, whole) for part in parts]
    if len(np.intersect1d(chosen[0], chosen[1])):
        raise UserError("Some documents are on both sides of the split. Give each side its own values.")
    tokens = min(size_of(whole, documents) for documents in chosen)
    parts = [
        replace(part, tokens=tokens) if size_of(whole, own) > tokens else part
        for part, own in zip(parts, chosen, strict=True)
    ]
    halves = [corpora.part_of(workspace, table, whole, part) for part in parts]
    if max(half.tokens for half in halves) > _MOST_UNEVEN * min(half.tokens for half in halves):
        raise UserError("A side has too few documents to make two halves of equal size. Choose more for it.")
    settings = choose_settings(values, halves[0], devices)
    return [Plan(half, settings).checked() for half in halves]


def are_halves(first: Entry, second: Entry) -> bool:
    both = first.is_run and second.is_run and first.folder != second.folder
    return bool(both and first.run.split and first.run.split == second.run.split)


def unfinished_beside(half: Entry) -> list[Entry]:
    """The other half of its split, if it is of one and that ended early."""
    others = models.entries(half.workspace) if half.is_run and half.run.split else []
    return [other for other in others if are_halves(half, other) and other.resumable]


def create(workspace: Workspace, stem: str, table: Table, halves: Sequence[Plan]) -> list[Entry]:
    """The two models, named after their parts."""
    names = [models.free_name(workspace, f"{stem[:30]} {str(plan.corpus.record.part)[:40]}") for plan in halves]
    if names[0] == names[1]:
        names[1] = models.free_name(workspace, f"{names[1]} (other half)")
    runs.admit(workspace, halves)
    mark = uuid.uuid4().hex
    return [runs.create(workspace, name, table, plan, split=mark) for name, plan in zip(names, halves, strict=True)]
