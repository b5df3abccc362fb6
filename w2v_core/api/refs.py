"""Naming a model to a verb."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.training.settings import Settings
from w2v_core.training.stages import Stages
from w2v_core.workspace import models, pretrained
from w2v_core.workspace.derived import key_of
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Kind, Origin, Status


@dataclass(frozen=True)
class Run:
    """How a trained model is made."""

    text: Origin
    settings: Settings
    work: float  # in proportion to the time that it takes
    share: float  # of the run that its vectors have had

    def place_at(self, share: float) -> str:
        return Stages(self.settings).place_at(share)


class ModelInfo(Result, unlisted=("id", "version", "own", "usable", "active", "resumable")):
    """A model as it stood when it was listed."""

    name: str
    kind: Kind
    status: Status
    words: int | None
    dim: int | None
    problem: str | None  # why it has no vectors, or why resuming did not finish
    source: str | None  # the file that it comes from
    column: str | None
    id: str  # the same for its whole life, and never another model's
    version: str  # changes when its vectors do
    own: bool
    usable: bool
    active: bool
    resumable: bool
    _entry: Entry

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return self._entry.folders

    @property
    def trained(self) -> bool:
        return self.kind is Kind.TRAINED

    @property
    def is_sweep(self) -> bool:
        return self.kind is Kind.SWEEP

    @property
    def created(self) -> str:
        return self._entry.created

    @property
    def run(self) -> Run:
        record = self._entry.run
        return Run(record.text, record.settings, record.work, self._entry.outcome.share)

    @property
    def cut_short(self) -> bool:
        """Whether only the start of its file of vectors was taken."""
        return pretrained.cut_short(self._entry)

    @property
    def file_stem(self) -> str:
        """Safe in a file's name."""
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in self.name.lower())
        return "-".join(kept.split())[:30] or "model"


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Ref = str | _Named  # a name, a `ModelInfo`, a loaded model, or what `train` returned


def info_of(entry: Entry) -> ModelInfo:
    source = entry.training.text if entry.trains else pretrained.source_of(entry)
    return ModelInfo(
        name=entry.name,
        kind=entry.kind,
        status=entry.status,
        words=entry.outcome.words or None,
        dim=entry.outcome.dim or None,
        problem=None if entry.active else entry.problem or None,
        source=source.name if source else None,
        column=entry.training.text.column if entry.trains else None,
        id=key_of(str(entry.folder), entry.created),
        version=entry.version,
        own=entry.own,
        usable=entry.usable,
        active=entry.active,
        resumable=entry.resumable and entry.own,
        _entry=entry,
    )


def entry_of(model: Ref, workspace: Workspace | None = None) -> Entry:
    """An object stands for the very model that it came from, and never for a later one of the same name."""
    if isinstance(entry := getattr(model, "_entry", None), Entry):
        return entry.again()
    if not isinstance(name := getattr(model, "name", model), str):
        raise UserError(f"A model is given by its name, and this is of type {type(model).__name__}.")
    return models.find(workspace or Workspace.default(), name)
