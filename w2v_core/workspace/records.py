"""What is recorded of a model: where it came from, and how the work on it ended."""

from enum import StrEnum
from math import prod
from typing import Any

from msgspec import Struct

from w2v_core.analysis.scoring.measures import Measure
from w2v_core.corpus.readers.choices import Reading
from w2v_core.corpus.records import Part
from w2v_core.training.settings import Device, Settings
from w2v_core.vectors.catalogue import Source


class Kind(StrEnum):
    TRAINED = "trained"
    PRETRAINED = "pretrained"
    SWEEP = "sweep"
    UNKNOWN = "unknown"  # its record can't be read


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    READY = "ready"
    STOPPED = "stopped"  # early, with a usable model
    CANCELLED = "cancelled"  # before the first step
    DIVERGED = "diverged"
    FAILED = "failed"
    INTERRUPTED = "interrupted"  # its process died
    DAMAGED = "damaged"  # its files have changed, or can't be read
    NEWER = "newer"  # a later version of the lab wrote it


class Role(StrEnum):
    MODEL = "model"
    REPEAT = "repeat"  # under another seed, kept inside a model's folder
    LESSON = "lesson"
    WELCOME = "welcome"  # for the start page


class Origin(Struct, frozen=True):
    """The text that a run learns from: enough to describe it, and to cut it afresh from the same file."""

    name: str  # of the file, as it was given for this run
    sha256: str
    in_memory: bool  # it came from a notebook, and from no file
    chosen: Reading
    used: Reading
    table: str
    column: str
    rules: int
    part: Part | None
    corpus: str
    checksum: str | None  # of the corpus
    documents: int
    tokens: int

    def __str__(self) -> str:
        return f'{self.name}, column "{self.column}"' + (f", {self.part.column} {self.part}" if self.part else "")

    def same_source(self, other: "Origin") -> bool:
        return (self.sha256, self.chosen, self.column) == (other.sha256, other.chosen, other.column)

    def same_text(self, other: "Origin") -> bool:
        return self.same_source(other) and self.part == other.part


class WarmStart(Struct, frozen=True):
    name: str  # that the model had then
    fingerprint: str | None  # of its vectors; format 1 kept none


class VectorSource(Struct, frozen=True):
    name: str  # of the file
    words: int | None  # as its header claims
    limit: int | None
    path: str | None  # None for an upload or a download, which lie in the model's folder until they are converted
    offer: Source | None
    encoding: str = "utf-8"


class _Record(Struct, frozen=True, kw_only=True, tag_field="kind"):
    name: str
    created: str
    versions: dict[str, str]
    attempt: int  # how often its work was taken up again


class RunRecord(_Record, frozen=True, kw_only=True, tag=Kind.TRAINED.value):
    text: Origin
    settings: Settings
    warm_start: WarmStart | None
    work: float  # see `training.estimate`
    role: Role
    split: str | None  # the same for the two halves of one split
    began_on: Device | None = None  # the GPU, if it was moved to the CPU part-way


class ImportRecord(_Record, frozen=True, kw_only=True, tag=Kind.PRETRAINED.value):
    source: VectorSource


class SweepRecord(_Record, frozen=True, kw_only=True, tag=Kind.SWEEP.value):
    text: Origin
    settings: Settings  # of its first trial
    warm_start: str  # as NAME@FINGERPRINT
    fixed: list[str]  # the settings that were given, which a search leaves alone
    grid: dict[str, list[Any]]  # empty for a search
    budget: float  # a search's seconds
    measure: Measure | None
    about: str  # the measure and its items, in sentences
    column: str  # to predict
    watched: list[str]
    keep: str

    @property
    def cells(self) -> int:
        return prod(map(len, self.grid.values()))


ModelRecord = RunRecord | ImportRecord | SweepRecord


class Outcome(Struct, frozen=True):
    """How one attempt ended. With no `words`, it left no vectors."""

    status: Status
    message: str = ""
    words: int = 0
    dim: int = 0
    share: float = 1  # of the run
    train_seconds: float = 0
    spelled: bool = False  # the spelling stage went into its vectors
    source_sha256: str | None = None  # of an imported file
