"""Making trained models: in this process, or in one of their own."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any, cast

import msgspec

from w2v_core.analysis.diagnosis import Finding
from w2v_core.api.arguments import OnNote, OnProgress, silent, verb
from w2v_core.api.machine import devices
from w2v_core.api.pretrained import Imported, imported
from w2v_core.api.refs import ModelInfo, Ref, entry_of, info_of
from w2v_core.api.runs import check_all_finished, diagnosis_of
from w2v_core.api.sweep_results import Sweep, finished_sweep
from w2v_core.api.texts import Data, PartLike, Selection, checked, select
from w2v_core.corpus import sample
from w2v_core.corpus.grouping import Sides, two_parts
from w2v_core.errors import Remedy, UserError
from w2v_core.results import Result
from w2v_core.training.defaults import choose_settings, with_preset
from w2v_core.training.devices import Devices, found_devices
from w2v_core.training.plan import Plan
from w2v_core.training.settings import Device, EngineKind, Settings
from w2v_core.workspace import models, runs, splits
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs import control
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.jobs.life_cycle import Ended, carry_out
from w2v_core.workspace.jobs.moving import move_to_cpu
from w2v_core.workspace.records import Status


class Trained(Result):
    name: str
    status: Status  # ready, or stopped
    device: Device
    engine: EngineKind
    tokens: int
    vocabulary: int
    train_seconds: float
    loss: list[float | None]  # for each epoch
    held_out_loss: list[float | None]
    scores: dict[str, float]
    settings: dict[str, Any]
    diagnosis: list[Finding]
    _entry: Entry


class Preview(Result):
    """What a run would be."""

    name: str  # a free one, after the text
    vocabulary: int
    device: str  # in words
    device_reason: str
    estimate: str


@verb
def train(
    file: Data = None,
    *,
    name: str,
    column: str | None = None,
    part: PartLike = None,
    workspace: Workspace | None = None,
    on_progress: OnProgress = silent,
    on_note: OnNote = silent,
    **settings: Any,
) -> Trained:
    """Train in this process and store the model. Ctrl-C keeps what was learned, and can be resumed.

    `file` is a path, a DataFrame, a list of strings or a list of token lists; None is the sample. `part` is such as
    `{"column": "Genre", "values": ["horror"]}` or `{"column": "Year", "low": 1950, "high": 1969}`.
    """
    settings = checked_settings(settings, workspace)  # these two are refused before the file is read
    models.new_name(workspace or Workspace.default(), name)
    chosen = select(file, column, part, settings, workspace)
    plan = plan_for(chosen, present := devices_here(chosen, on_note))
    for note in chosen.notes:
        on_note(note)
    on_note(
        f'Column "{plan.corpus.column}": {plan.corpus.tokens:,} tokens, {len(plan.vocabulary):,} words. '
        f"Epochs: {plan.settings.epochs}. Device: {present.found[plan.settings.device].label}. "
        f"Engine: {plan.settings.engine}."
    )
    if reason := _reason(chosen, present):
        on_note(reason)
    on_note(str(runs.estimate_for(chosen.workspace, plan)))
    (ended,) = carry_out([_create(chosen, name, plan)], on_note, on_progress)
    if ended.error and not (ended.entry.resumable and (ended.entry.curve or ended.gpu_failed)):
        models.delete(ended.entry)  # the caller gets the reason now, and can try again under the same name
        raise ended.error
    return _trained(ended)


def start_training(
    file: Data, *, name: str = "", column: str | None = None, part: PartLike = None, **settings: Any
) -> ModelInfo:
    """With no name, it gets one after its text."""
    chosen = select(file, column, part, settings, None)
    entry = _create(chosen, name.strip() or _free_name(chosen), plan_for(chosen, devices(workspace=chosen.workspace)))
    launch([entry])
    return info_of(entry)


def preview(file: Data, *, column: str | None = None, part: PartLike = None, **settings: Any) -> Preview:
    """Refuses what `train` would refuse."""
    chosen = select(file, column, part, settings, None)
    plan = plan_for(chosen, present := devices(workspace=chosen.workspace))
    return Preview(
        name=_free_name(chosen),
        vocabulary=len(plan.vocabulary),
        device=present.found[plan.settings.device].label,
        device_reason=_reason(chosen, present),
        estimate=str(runs.estimate_for(chosen.workspace, plan)),
    )


def automatic_settings(
    file: Data, column: str | None, part: PartLike, values: Mapping[str, Any], present: Devices
) -> Settings:
    """For a form that is being filled in: a wrong value is passed over, so that it doesn't blank the rest."""
    chosen = select(file, column, part, values, None)
    valid: dict[str, Any] = {}
    for name, value in chosen.settings.items():
        with suppress(UserError):
            choose_settings(valid | {name: value}, chosen.corpus, present)
            valid[name] = value
    return choose_settings(valid, chosen.corpus, present)


@verb
def resume(
    name: Ref,
    *,
    device: str | None = None,
    workspace: Workspace | None = None,
    on_progress: OnProgress = silent,
    on_note: OnNote = silent,
) -> Trained | Imported | Sweep:
    """Carry on a run, a sweep, an import or a download that ended early. A damaged model is made again.

    A half of a split takes the other half along, if that is unfinished. A run that began on a GPU goes on on the CPU
    if that is the `device`, or if the GPU can no longer be used.
    """
    if device is not None and device.lower() != Device.CPU:
        raise UserError(f"`device` can't be {device!r}. A run goes on where it began, or on the cpu.")
    entry = entry_of(name, workspace)
    if others := splits.unfinished_beside(entry):
        check_all_finished(
            carry_out(_reopened([entry, *others] if entry.resumable else others, bool(device)), on_note),
            Remedy.resume(entry.name),
        )
        return _trained(Ended(entry.again(), None, False))
    (ended,) = carry_out(_reopened([entry], bool(device)), on_note, on_progress)
    if entry.is_sweep:
        return finished_sweep(ended, on_note)
    return _trained(ended) if ended.entry.is_run else imported(ended)


def start_resume(*models: ModelInfo, on_cpu: bool = False) -> None:
    """A half of a split takes the other half along."""
    entries = (one for entry in map(entry_of, models) for one in (entry, *splits.unfinished_beside(entry)))
    launch(_reopened(list({entry.folder: entry for entry in entries}.values()), on_cpu))


@verb
def split(
    file: Data = None,
    *,
    name: str,
    by: str,
    at: float | None = None,
    values: Sides = (),
    column: str | None = None,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
    **settings: Any,
) -> list[str]:
    """Train on two halves of equal size: before `at` and from it on, or one for each of two `values`.

    Returns their names. To find what differs between two groups, `differences` needs no more than one model.
    """
    settings = checked_settings(settings, workspace)
    _check_sides(at, values)
    chosen = select(file, column, None, settings, workspace)
    entries = _create_split(chosen, name, by, at, values, present := devices_here(chosen, on_note))
    if reason := _reason(chosen, present):
        on_note(reason)
    check_all_finished(carry_out(entries, on_note), Remedy.resume(entries[0].name))
    return [entry.name for entry in entries]


def start_split(
    file: Data, *, by: str, at: float | None = None, values: Sides = (), column: str | None = None, **settings: Any
) -> list[ModelInfo]:
    _check_sides(at, values)
    chosen = select(file, column, None, settings, None)
    launch(entries := _create_split(chosen, stem_of(chosen), by, at, values, devices(workspace=chosen.workspace)))
    return list(map(info_of, entries))


def split_runs(a: Ref, b: Ref, *, workspace: Workspace | None = None) -> list[ModelInfo]:
    """The two, if they are the halves of one split."""
    halves = entry_of(a, workspace), entry_of(b, workspace)
    return list(map(info_of, halves)) if splits.are_halves(*halves) else []


def checked_settings(settings: dict[str, Any], workspace: Workspace | None) -> dict[str, Any]:
    if hasattr(source := settings.get("warm_start"), "name"):
        settings = settings | {"warm_start": entry_of(cast(Ref, source), workspace).name}
    return checked(Settings, settings)


def devices_here(chosen: Selection, on_note: OnNote) -> Devices:
    """For a run in this process, which will load PyTorch anyway. One that keeps to the CPU waits for no GPU's check."""
    found, asked = found_devices(), _asked(chosen)
    if asked.device is Device.CPU or asked.engine is EngineKind.FUSED:
        return Devices(found, {})
    return devices(workspace=chosen.workspace, on_note=on_note)


def _asked(chosen: Selection) -> Settings:
    return Settings.among(with_preset(chosen.settings))


def _reason(chosen: Selection, present: Devices) -> str:
    return present.choose(_asked(chosen)).reason


def plan_for(chosen: Selection, present: Devices) -> Plan:
    return Plan(chosen.corpus, choose_settings(chosen.settings, chosen.corpus, present)).checked()


def _create(chosen: Selection, name: str, plan: Plan) -> Entry:
    runs.admit(chosen.workspace, [plan])
    return runs.create(chosen.workspace, name, chosen.table, plan)


def _reopened(entries: list[Entry], on_cpu: bool) -> list[Entry]:
    for entry in entries:
        control.check_resumable(entry)
        if on_cpu and entry.is_sweep and entry.sweep.settings.device is not Device.CPU:
            raise UserError("A sweep stays on the device that it began on, so that its runs compare. Start it anew.")
    runs.admit(entries[0].workspace, [runs.plan_of(entry) for entry in entries if entry.trains])
    reopened = list(map(control.reopen, entries))
    on_gpu = [on_cpu and entry.is_run and entry.run.settings.device is not Device.CPU for entry in reopened]
    return [move_to_cpu(entry) if moved else entry for entry, moved in zip(reopened, on_gpu, strict=True)]


def _check_sides(at: float | None, values: Sides) -> None:
    if isinstance(values, str) or len(values) != (2 if at is None else 0):
        raise UserError("Give either `at`, the number to split at, or `values`, one for each half.")
    if not all(side or isinstance(side, int) for side in values):
        raise UserError("Choose at least one value for each half.")


def _create_split(
    chosen: Selection, stem: str, by: str, at: float | None, values: Sides, present: Devices
) -> list[Entry]:
    table, whole = chosen.table, chosen.whole
    parts = two_parts(table, whole, by, at, values)
    plans = splits.plan_split(chosen.workspace, table, whole, parts, chosen.settings, present)
    return splits.create(chosen.workspace, stem, table, plans)


def stem_of(chosen: Selection) -> str:
    table = chosen.table
    return "sample" if table.key == sample.KEY else PurePath(table.name).name.split(".")[0].strip() or "model"


def _free_name(chosen: Selection) -> str:
    part = chosen.corpus.record.part
    return models.free_name(chosen.workspace, f"{stem_of(chosen)} {part}" if part else stem_of(chosen))


def _trained(ended: Ended) -> Trained:
    entry = ended.entry
    if ended.error or not entry.usable:
        remedy = Remedy.finish_on_cpu(entry.name) if ended.gpu_failed else Remedy.resume(entry.name)
        raise UserError(entry.problem, remedy if entry.resumable else None)
    return Trained(
        name=entry.name,
        status=entry.status,
        device=entry.run.settings.device,
        engine=entry.run.settings.engine,
        tokens=entry.run.text.tokens,
        vocabulary=entry.outcome.words,
        train_seconds=entry.outcome.train_seconds,
        loss=[epoch.epoch_loss for epoch in entry.epochs],
        held_out_loss=[epoch.held_out_loss for epoch in entry.epochs],
        scores={test: value for report in entry.scored[-1:] for test, (value, _) in report.scores.items()},
        settings=msgspec.to_builtins(entry.run.settings),
        diagnosis=diagnosis_of(entry),
        _entry=entry,
    )
