"""The same run again under other seeds, to show how steady it is. The repeats live inside the model's folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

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


def repeats_of(entry: Entry, compared: Sequence[Entry]) -> list[Entry]:
    """Those so far that serve while these models are compared."""
    wanted = set(map(str, _seeds(entry, compared))) if entry.is_run else ()
    return [repeat for repeat in entry.repeats() if repeat.folder.name in wanted]


def finished_repeats(entry: Entry, compared: Sequence[Entry]) -> list[Entry]:
    return [repeat for repeat in repeats_of(entry, compared) if repeat.status is Status.READY]


def create_repeats(entries: Sequence[Entry], compared: Sequence[Entry]) -> list[Entry]:
    """The runs that are still to do, for all of these models or for none. Those that ended early go on."""
    plans = []
    for entry in entries:
        if error := obstacle(entry):
            raise error
        if lacking := REPEATS - len(finished_repeats(entry, compared)):
            plan = runs.plan_of(entry)
            warm_starts.start_of(entry, plan.vocabulary.words)  # refused now, if its vectors are gone
            plans += [plan] * lacking
    runs.admit(compared[0].workspace, plans)
    return [repeat for entry in entries for repeat in _repeats_to_do(entry, compared)]


def _seeds(entry: Entry, compared: Sequence[Entry]) -> list[int]:
    """The next after its own. Under the seed of a model that it is compared with, a repeat might be that very model."""
    taken = {other.run.settings.seed for other in compared if other.is_run}
    following = (seed % 2**32 for seed in count(entry.run.settings.seed + 1))
    return list(islice((seed for seed in following if seed not in taken), REPEATS))


def _repeats_to_do(entry: Entry, compared: Sequence[Entry]) -> Iterator[Entry]:
    for seed in _seeds(entry, compared):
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
            entry.run, name=f"{entry.name}, seed {seed}", settings=settings, role=Role.REPEAT, attempt=0, began_on=None
        )
        yield models.create(entry.workspace, record, lambda scratch: None, folder)
