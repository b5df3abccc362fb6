"""A search's next trial: what Optuna suggests, cut down to the time that is left."""

from dataclasses import replace
from typing import Any

import msgspec

from w2v_core.analysis.run_comparison import differing_settings
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import UserError
from w2v_core.training.defaults import usual_shared_negatives
from w2v_core.training.estimate import work
from w2v_core.training.plan import Plan
from w2v_core.training.search import Search
from w2v_core.training.settings import Settings
from w2v_core.workspace import corpora, sweeps
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.sweeps import Planned

_MOST_TRIALS = 100
_LONGEST_SHARE = 0.2  # of the budget, for one trial
_TRIES = 20


def next_trial(entry: Entry) -> Planned | None:
    """None once the budget has no room for a run as long as the default's."""
    record, ended = entry.sweep, sweeps.ended(entry)
    trials = [(trial, ended[trial.number]) for trial in sweeps.planned(entry)]
    sound = [(trial, result) for trial, result in trials if result.words]
    if not sound or len(trials) >= _MOST_TRIALS:
        return None
    pace = sum(result.seconds for _, result in sound) / sum(trial.work for trial, _ in sound)
    left, usual = record.budget - sum(result.seconds for _, result in trials), trials[0][0].work
    if left < usual * pace:
        return None
    most_work = min(left, max(usual * pace, _LONGEST_SHARE * record.budget)) / pace
    search, corpus = Search(record.settings, record.fixed), corpora.text_behind(entry)[1]
    scores = [(trial.settings, result.scores.get(record.measure or "", -1)) for trial, result in trials]
    for attempt in range(_TRIES):
        plan = _fitted(entry, corpus, search.suggest(scores, attempt), most_work)
        if plan and all(plan.settings != trial.settings for trial, _ in trials):
            changed = [name for name in differing_settings([record.settings, plan.settings]) if name in search.space]
            values = {name: msgspec.to_builtins(getattr(plan.settings, name)) for name in changed}
            return Planned(len(trials), values, plan.settings, record.text, work(plan))
    return None


def _fitted(entry: Entry, corpus: Corpus, values: dict[str, Any], most_work: float) -> Plan | None:
    """With fewer epochs, if it would take too long."""
    settings, fixed = replace(entry.sweep.settings, **Settings.checked(values)), entry.sweep.fixed
    if "shared_negatives" not in fixed:
        settings = replace(settings, shared_negatives=usual_shared_negatives(settings))
    if (share := most_work / work(Plan(corpus, settings))) < 1:
        settings = replace(settings, epochs=int(settings.epochs * share))
        if "epochs" in fixed or not settings.epochs:
            return None
    try:
        return Plan(corpus, settings).checked()
    except UserError:
        return None
