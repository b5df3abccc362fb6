"""The extra runs under other seeds, which show how steady a model's lists are."""

from collections.abc import Sequence

from w2v_core.api.arguments import OnNote
from w2v_core.api.refs import ModelInfo, Ref, entry_of, info_of
from w2v_core.api.runs import check_all_finished
from w2v_core.errors import Remedy, UserError
from w2v_core.results import Result
from w2v_core.workspace import seeds
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.jobs.life_cycle import carry_out
from w2v_core.workspace.records import Status

_START_SECONDS = 4  # of each run


class OtherSeeds(Result):
    """Where some of the user's own models stand with being trained again."""

    seeds: int  # that each is to have
    runs: list[ModelInfo]  # so far
    able: list[ModelInfo]  # the models that lack some, and can get them
    obstacles: list[str]
    seconds: float  # that those would take


def other_seeds(*models: Ref, workspace: Workspace | None = None) -> OtherSeeds:
    compared = [entry_of(model, workspace) for model in models]
    entries = [entry for entry in compared if entry.is_run and entry.own]
    repeats, able, obstacles, seconds = [], [], [], 0.0
    if not entries and any(entry.is_run and not seeds.repeats_of(entry, compared) for entry in compared):
        obstacles.append(
            "To see how steady a list is, train a model of your own. The host's can't be trained again here."
        )
    for entry in entries:
        repeats += (own := seeds.repeats_of(entry, compared))
        if not (lacking := seeds.REPEATS - sum(repeat.status is Status.READY for repeat in own)):
            continue
        if error := seeds.obstacle(entry):
            obstacles.append(f"{error.message} {error.remedy.page}".strip())
            continue
        obstacles += [repeat.problem for repeat in own if repeat.status in (Status.FAILED, Status.DIVERGED)][:1]
        able.append(info_of(entry))
        seconds += lacking * (entry.outcome.train_seconds + _START_SECONDS)
    runs = list(map(info_of, repeats))
    return OtherSeeds(seeds=seeds.REPEATS, runs=runs, able=able, obstacles=obstacles, seconds=seconds)


def start_other_seeds(*models: Ref, workspace: Workspace | None = None) -> None:
    launch(_created([entry_of(model, workspace) for model in models]))


def train_other_seeds(entries: Sequence[Entry], on_note: OnNote) -> None:
    check_all_finished(carry_out(_created(entries), on_note))


def _created(compared: Sequence[Entry]) -> list[Entry]:
    """The runs for those of the models that can be trained again. At least one must."""
    distinct = list({entry.folder: entry for entry in compared}.values())
    obstacles = list(map(seeds.obstacle, distinct))
    if not (able := [entry for entry, obstacle in zip(distinct, obstacles, strict=True) if not obstacle]):
        errors = list(filter(None, obstacles))
        remedy = next((error.remedy for error in errors if error.remedy != Remedy()), None)
        raise UserError(" ".join(error.message for error in errors), remedy)
    return seeds.create_repeats(able, distinct)
