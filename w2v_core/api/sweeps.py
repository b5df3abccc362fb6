"""Starting a sweep: a grid of values, or a search within a time budget."""

from collections.abc import Mapping
from typing import Any

from w2v_core.api.arguments import OnNote, OnProgress, Words, silent, verb
from w2v_core.api.machine import devices
from w2v_core.api.refs import ModelInfo, info_of
from w2v_core.api.sweep_drafts import GIVE_YOUR_OWN, Draft, OwnTest, SweepRequest
from w2v_core.api.sweep_results import Keep, Sweep, finished_sweep
from w2v_core.api.texts import Data, PartLike, select
from w2v_core.api.training import checked_settings, devices_here
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.training.grid import Vary
from w2v_core.workspace import models
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.jobs.life_cycle import carry_out


class SweepPreview(Result):
    name: str  # a free one
    estimate: str
    score: str  # what the runs will be scored on, in a sentence


@verb
def sweep(
    file: Data = None,
    *,
    name: str,
    vary: Vary | None = None,
    search: float | None = None,
    seeds: int | None = None,
    score: str | None = None,
    pairs: OwnTest = None,
    analogies: OwnTest = None,
    predict: str | None = None,
    watch: Words | None = None,
    keep: str = Keep.NONE,
    column: str | None = None,
    part: PartLike = None,
    workspace: Workspace | None = None,
    on_progress: OnProgress = silent,
    on_note: OnNote = silent,
    **settings: Any,
) -> Sweep:
    """Train many runs as one item, and return a row for each combination of settings.

    `vary`, such as `{"window": [2, 5, 10]}`, tries every value of one or two settings under 3 `seeds`. Or `search`
    looks for good settings for so many seconds, and leaves alone those that you give. The `score` is a built-in test,
    unless you give word `pairs`, `analogies`, or a column to `predict`. `keep` is "none", "best" or "all" models.
    """
    settings = checked_settings(settings, workspace)
    models.new_name(workspace or Workspace.default(), name)
    if keep.lower() not in list(Keep):
        raise UserError(f"`keep` can't be {keep!r}. Choose none, best or all.")
    draft = Draft(SweepRequest(vary, search, seeds, score, pairs, analogies, predict, watch))
    if twice := set(draft.grid) & set(settings):
        raise UserError(f"`{twice.pop()}` is both set and varied. Give its values only in `vary`.")
    chosen = select(file, column, part, settings, workspace)
    draft.plan(chosen, part, devices_here(chosen, on_note))
    if keep.lower() == Keep.BEST and not draft.measure:
        raise UserError("With no score there is no best model to keep.", GIVE_YOUR_OWN)
    on_note(f"{draft.estimate_text} {draft.score_text}")
    (ended,) = carry_out([draft.create(name, keep.lower())], on_note, on_progress)
    return finished_sweep(ended, on_note)


def start_sweep(
    file: Data,
    request: SweepRequest,
    *,
    name: str = "",
    column: str | None = None,
    part: PartLike = None,
    **settings: Any,
) -> ModelInfo:
    draft = _drafted(file, request, column, part, settings)
    launch([entry := draft.create(name.strip() or draft.free_name, Keep.NONE)])
    return info_of(entry)


def preview_sweep(
    file: Data, request: SweepRequest, *, column: str | None = None, part: PartLike = None, **settings: Any
) -> SweepPreview:
    """Refuses what `sweep` would refuse."""
    draft = _drafted(file, request, column, part, settings)
    return SweepPreview(name=draft.free_name, estimate=draft.estimate_text, score=draft.score_text)


def _drafted(
    file: Data, request: SweepRequest, column: str | None, part: PartLike, settings: Mapping[str, Any]
) -> Draft:
    draft, chosen = Draft(request), select(file, column, part, settings, None)
    draft.plan(chosen, part, devices(workspace=chosen.workspace))
    return draft
