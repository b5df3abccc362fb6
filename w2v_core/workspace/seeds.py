"""The same run again under other seeds, to tell a finding from chance. The repeats live inside the model's folder."""

from collections.abc import Iterator

from w2v_core.errors import UserError
from w2v_core.storage import remove_folder
from w2v_core.training.plan import Plan
from w2v_core.workspace import runs
from w2v_core.workspace.corpora import corpus_behind
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.home import Workspace

REPEATS = 3


def why_not(workspace: Workspace, entry: Entry) -> str | None:
    """Why this model can't be trained again, if so."""
    if entry.kind != "trained":
        return f'"{entry.name}" was trained elsewhere, so it can\'t be trained again here.'
    if not workspace.owns(entry.folder):
        return f'Only the host can train "{entry.name}" again.'
    if entry.status is not Status.READY:
        return f'"{entry.name}" was stopped early, so other seeds would not be its like. Resume it first.'
    try:
        corpus_behind(workspace, entry)
    except UserError as error:
        return str(error)
    return None


def create_repeats(workspace: Workspace, entry: Entry) -> Iterator[Entry]:
    """Create, one by one, the runs that are still to do, in place of any that failed or were stopped."""
    if reason := why_not(workspace, entry):
        raise UserError(reason)
    runs.check_warm_start(workspace, entry.settings)
    runs.admit(workspace, [Plan(corpus_behind(workspace, entry), entry.settings)] * REPEATS)
    for step in range(1, REPEATS + 1):
        seed = (entry.settings.seed + step) % 2**32
        folder = entry.folder / "seeds" / str(seed)
        if folder.exists():
            if (earlier := Entry(folder)).active or earlier.status is Status.READY:
                continue
            remove_folder(folder)
        changes = {"name": f"{entry.name}, seed {seed}", "settings": entry.record["settings"] | {"seed": seed}}
        yield runs.create_hidden(folder, entry.record | changes)


def finished_repeats(entry: Entry) -> list[Entry]:
    return [repeat for repeat in entry.repeats() if repeat.status is Status.READY]
