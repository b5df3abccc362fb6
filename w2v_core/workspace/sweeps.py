"""Sweeps on disk. A sweep is one item, and of each of its runs, or *trials*, it keeps only the curve and the scores."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from w2v_core.analysis.scoring.marking import Score
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.storage.files import read_json, write_json
from w2v_core.storage.migrations import Kind, Raw
from w2v_core.storage.records import from_stored, stamped
from w2v_core.training.settings import Settings
from w2v_core.workspace import logs, models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Origin, SweepRecord

Point = tuple[float, float]  # the share of a run, and its loss

_PLANNED, _ENDED, _ITEMS = "planned.jsonl", "ended.jsonl", "items.json"

_T = TypeVar("_T")


class Planned(Struct, frozen=True):
    number: int
    values: dict[str, Any]  # of the settings that are varied
    settings: Settings
    text: Origin  # a setting may change the cleaning
    work: float


class Ended(Struct, frozen=True):
    number: int
    seconds: float  # in all
    train_seconds: float
    words: int
    scores: dict[str, float] = {}  # none if it diverged. A search takes them on one half of the items.
    held_back: Score | None = None  # on a search's other half
    neighbours: dict[str, list[str]] = {}


def create(
    workspace: Workspace,
    record: SweepRecord,
    trials: Sequence[Planned],
    items: Sequence[Item],
    save_start: Callable[[Path], object],
) -> Entry:
    def fill(scratch: Path) -> None:
        save_start(scratch)
        write_json(scratch / _ITEMS, items)
        for trial in trials:
            add(scratch, trial)

    return models.create(workspace, record, fill, models.folder_in(workspace.sweeps, record.name))


def add(folder: Path, trial: Planned | Ended) -> None:
    logs.drop_half_line(path := folder / (_PLANNED if isinstance(trial, Planned) else _ENDED))
    logs.append(path, stamped(trial))


def planned(entry: Entry) -> list[Planned]:
    """A grid has all from the start. A search adds one at a time."""
    return _trials(entry, _PLANNED, "planned trial", Planned)


def ended(entry: Entry) -> dict[int, Ended]:
    return {trial.number: trial for trial in _trials(entry, _ENDED, "ended trial", Ended)}


def _trials(entry: Entry, file: str, kind: Kind, shape: type[_T]) -> list[_T]:
    """Each line states its own format, since a later version may have resumed the sweep. A damaged one is left out."""
    trials = []
    for line in logs.read(entry.folder / file, Raw):
        with suppress(ValueError, KeyError, TypeError):
            trials.append(from_stored(line, kind, shape, f'A run of "{entry.name}"'))
    return trials


def own_items(entry: Entry) -> list[Item]:
    return msgspec.convert(read_json(entry.folder / _ITEMS), list[Item])


def trial_folder(entry: Entry, number: int) -> Path:
    return entry.folder / "trials" / str(number)


def curve(entry: Entry, number: int) -> list[Point]:
    """A trial that was killed goes over some ground twice."""
    return sorted(dict(logs.read(curve_path(entry, number), tuple[float, float], 100)).items())


def curve_path(entry: Entry, number: int) -> Path:
    return trial_folder(entry, number) / "curve.jsonl"
