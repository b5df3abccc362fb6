"""The same run again under other seeds, to tell a finding from chance. The repeats live inside the model's folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from w2v_core.errors import UserError
from w2v_core.storage.files import remove_folder
from w2v_core.workspace import corpora, models, runs, warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.jobs import control
from w2v_core.workspace.records import Role, Status

REPEATS = 3


def obstacle(entry: Entry) -> UserError | None:
    """Why this model can't be trained again, if so."""
    if not entry.is_run:
        return UserError(f'"{entry.name}" was trained elsewhere, so it can\'t be trained again here.')
    if not entry.own:
        return UserError(f'Only the host can train "{entry.name}" again.')
    if entry.status is not Status.READY:
        return UserError(f'"{entry.name}" is not finished, so other seeds would not be its like. Resume it first.')
    try:
        corpora.text_behind(entry)
    except UserError as error:
        return error
    return None


def finished_repeats(entry: Entry) -> list[Entry]:
    return [repeat for repeat in entry.repeats() if repeat.status is Status.READY]


def create_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """The runs that are still to do, for all of these models or for none. Those that ended early go on."""
    plans = []
    for entry in entries:
        if error := obstacle(entry):
            raise error
        if lacking := REPEATS - len(finished_repeats(entry)):
            plan = runs.plan_of(entry)
            warm_starts.start_of(entry, plan.vocabulary.words)  # refused now, if its vectors are gone
            plans += [plan] * lacking
    runs.admit(entries[0].workspace, plans)
    return [repeat for entry in entries for repeat in _repeats_to_do(entry)]


def _repeats_to_do(entry: Entry) -> Iterator[Entry]:
    for step in range(1, REPEATS + 1):
        seed = (entry.run.settings.seed + step) % 2**32
        folder = entry.folder / "seeds" / str(seed)
        if folder.exists():
            if (earlier := Entry(entry.workspace, folder)).active or earlier.status is Status.READY:
                continue
            if earlier.resumable:
                yield control.reopen(earlier)
                continue
            remove_folder(folder)
        settings = replace(entry.run.settings, seed=seed)
        record = structs.replace(
            entry.run, name=f"{entry.name}, seed {seed}", settings=settings, role=Role.REPEAT, attempt=0
        )
        yield models.create(entry.workspace, record, lambda scratch: None, folder)
