"""Reading a sweep, as it goes and when it has ended, and keeping models from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from statistics import fmean, stdev
from typing import Any

import msgspec

from w2v_core.analysis.run_comparison import unrankable_settings
from w2v_core.analysis.scoring import verdicts
from w2v_core.analysis.scoring.marking import Score
from w2v_core.analysis.scoring.measures import Measure
from w2v_core.analysis.scoring.seed_noise import seed_margin
from w2v_core.api.arguments import OnNote, verb
from w2v_core.api.refs import ModelInfo, Ref, entry_of, info_of
from w2v_core.api.runs import check_all_finished, progress
from w2v_core.errors import Remedy, UserError
from w2v_core.results import Result
from w2v_core.training.grid import label_of, shown
from w2v_core.training.plan import Plan
from w2v_core.workspace import corpora, models, runs, sweeps, warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.jobs import life_cycle
from w2v_core.workspace.jobs.launching import launch
from w2v_core.workspace.records import Status
from w2v_core.workspace.sweeps import Ended, Planned

_NEIGHBOURS = 5


class Keep(StrEnum):
    NONE = "none"
    BEST = "best"
    ALL = "all"


class SweepRow(Result):
    """One combination of settings."""

    name: str
    varied: dict[str, Any]  # in a search, those that are not the default's
    settings: dict[str, Any]  # all of them, with its first seed
    scores: dict[str, float]  # means over its seeds. A search's are on the half of the items that it chooses by.
    spread: dict[str, float]  # from seed to seed: the standard deviation
    runs: list[dict[str, Any]]  # that have ended, each with its seed, scores and train_seconds
    diverged: int  # of those
    neighbours: dict[str, list[str]]  # of the watched words: those that its seeds most agree on
    held_back: float | None = None  # a search's score on the other half
    _entry: Entry
    _trials: list[Planned]
    _ended: list[Ended]

    def curves(self) -> list[list[sweeps.Point]]:
        """For each seed that has begun, the share of the run and the loss."""
        return list(filter(None, (sweeps.curve(self._entry, trial.number) for trial in self._trials)))

    def seed_scores(self, measure: Measure) -> list[float]:
        return [one.scores[measure] for one in self._ended if measure in one.scores]

    def alone_lists(self, word: str, neighbour: str, rows: Sequence["SweepRow"]) -> bool:
        """Whether all its seeds have this among the word's ten nearest, and no seed of the other `rows` has."""
        own, *others = (
            [neighbour in one.neighbours[word] for one in row._ended if one.words]
            for row in (self, *(row for row in rows if row is not self))
        )
        return min(len(own), *map(len, others), 2) == 2 and all(own) and not any(map(any, others))


class Sweep(list[SweepRow]):
    """Its rows, and what they show about one `measure`."""

    def __init__(self, entry: Entry, measure: Measure | None = None) -> None:
        record, trials, ended = entry.sweep, sweeps.planned(entry), sweeps.ended(entry)
        self._entry, self.info, self.name, self.status = entry, info_of(entry), entry.name, entry.status
        self.grid, self.budget, self.watched, self.text = record.grid, record.budget, record.watched, record.text
        self.default: dict[str, Any] = msgspec.to_builtins(record.settings)
        self.losses_compare = bool(self.grid) and not unrankable_settings([trial.settings for trial in trials])
        taken = {name for one in ended.values() for name in one.scores} | {record.measure}
        self.measures = [one for one in Measure if one in taken and (one is not Measure.LOSS or self.losses_compare)]
        self.measure = measure if measure in self.measures and self.grid else record.measure
        self.about = (
            record.about
            if self.measure is record.measure or not self.measure
            else f"The score is {self.measure.about}."
        )

        cells = (
            [[one for one in trials if one.number % record.cells == at] for at in range(record.cells)]
            if self.grid
            else [[one] for one in trials if entry.active or one.number in ended]
        )
        super().__init__(_row(entry, own, ended, self.measures) for own in cells if own)
        scored = [row for row in self if self.measure in row.scores]
        sign = self.measure.sign if self.measure else 0
        self.best = max(scored, key=lambda row: sign * row.scores[self.measure or ""], default=None)
        self.training = next((row for row in self for one in row._trials if one.number == len(ended)), None)
        self.done, self.planned = len(ended), len(trials)
        self.train_seconds = sum(one.train_seconds for one in ended.values())
        self.share = _share(entry, trials, ended)
        self.kept: list[str] = []  # the names of the models, where any were asked for
        self.noise: float | None = None  # the largest gap that is put down to chance
        self.verdict = [] if entry.active else self._of_grid() if self.grid else self._of_search()

    @property
    def conclusive(self) -> bool:
        """Whether it has a verdict, and not one that puts every gap down to seeds."""
        scores = [row.scores[self.measure] for row in self if self.measure and self.measure in row.scores]
        return bool(self.verdict and scores) and max(scores) - min(scores) > (self.noise or 0)

    @property
    def note(self) -> str:
        return progress(self.info).note

    def _of_grid(self) -> list[str]:
        diverged = [
            f"With {label_of(row.varied)}, {row.diverged} of {len(row.runs)} runs diverged."
            for row in self
            if row.diverged
        ]
        if not (measure := self.measure):
            return diverged
        scores = {tuple(map(shown, row.varied.values())): own for row in self if (own := row.seed_scores(measure))}
        self.noise = seed_margin(scores)
        return verdicts.of_grid(list(self.grid), scores, measure, self.noise) + diverged

    def _of_search(self) -> list[str]:
        if not self or not self.best:
            return ["The default run diverged, so there is nothing to search around."] * bool(self.done)
        default, winner = (row._ended[0].held_back for row in (self[0], self.best))
        assert isinstance(default, Score) and isinstance(winner, Score)
        spelled = self.best.varied.get("spelling") and self.measure in (Measure.MEAN, Measure.ANALOGIES)
        caution = ["It adds spelling, which helps most with word forms, such as walk and walked."] * bool(spelled)
        return verdicts.of_search(self.done, default, None if self.best is self[0] else winner) + caution


def list_sweeps(*, workspace: Workspace | None = None) -> list[ModelInfo]:
    return list(map(info_of, models.sweeps_in(workspace or Workspace.default())))


@verb
def load_sweep(name: Ref, *, score: str | None = None, workspace: Workspace | None = None) -> Sweep:
    """A stored sweep, as `sweep` returned it. A grid can be read by another of its built-in `score`s."""
    found = Sweep(entry_of(name, workspace), next((one for one in Measure if one == score), None))
    if score is not None and found.measure != score:
        offered = found.measures if found.grid else [found.measure]
        raise UserError(f'"{found.name}" has no score {score!r}. It has: {", ".join(map(str, offered)) or "none"}.')
    return found


def start_keeping(row: SweepRow) -> ModelInfo:
    """A sweep stores no vectors, so this trains the row's first seed again, as a model like any other."""
    launch(entries := _models_of([row]))
    return info_of(entries[0])


def finished_sweep(ended: life_cycle.Ended, on_note: OnNote) -> Sweep:
    """With the models that it was asked to keep."""
    entry = ended.entry
    if ended.error:
        raise UserError(entry.problem, Remedy.resume(entry.name))
    found, keep = Sweep(entry), entry.sweep.keep
    if entry.status is Status.READY and keep != Keep.NONE:
        rows = [row for row in found if row.diverged < len(row.runs) and (keep == Keep.ALL or row is found.best)]
        check_all_finished(life_cycle.carry_out(kept := _models_of(rows), on_note))
        found.kept = [one.name for one in kept]
    return found


def _models_of(rows: Sequence[SweepRow]) -> list[Entry]:
    created = []
    for row in rows:
        entry, trial = row._entry.again(), row._trials[0]
        table, corpus = corpora.text_of(entry, trial.text, trial.settings.cleaning)
        plan = Plan(corpus, replace(trial.settings, warm_start=entry.sweep.warm_start))
        runs.admit(entry.workspace, [plan])
        name = models.free_name(entry.workspace, row.name)
        created.append(runs.create(entry.workspace, name, table, plan, source=warm_starts.source_of_sweep(entry)))
    return created


def _row(entry: Entry, trials: list[Planned], ended: dict[int, Ended], measures: Sequence[Measure]) -> SweepRow:
    done, first = [(trial, ended[trial.number]) for trial in trials if trial.number in ended], trials[0]
    results = [result for _, result in done]
    scores = {
        name.value: own for name in measures if (own := [one.scores[name] for one in results if name in one.scores])
    }
    label = f"run {first.number + 1}" if first.values and not entry.sweep.grid else label_of(first.values)
    return SweepRow(
        name=f"{entry.name[:36]} {label}",
        varied=first.values,
        settings=msgspec.to_builtins(first.settings),
        scores={name: fmean(own) for name, own in scores.items()},
        spread={name: stdev(own) for name, own in scores.items() if len(own) > 1},
        runs=[
            {
                "seed": trial.settings.seed,
                "scores": {name: score for name, score in result.scores.items() if name in scores},
                "train_seconds": result.train_seconds,
            }
            for trial, result in done
        ],
        diverged=sum(not one.words for one in results),
        neighbours={word: _agreed(one.neighbours.get(word, []) for one in results) for word in entry.sweep.watched},
        held_back=next((one.held_back.value for one in results if one.held_back), None),
        _entry=entry,
        _trials=trials,
        _ended=results,
    )


def _agreed(lists: Iterable[list[str]]) -> list[str]:
    points: Counter[str] = Counter()
    for words in lists:
        points.update({word: 2 * len(words) - place for place, word in enumerate(words)})
    return [word for word, _ in points.most_common(_NEIGHBOURS)]


def _share(entry: Entry, trials: list[Planned], ended: dict[int, Ended]) -> float:
    if entry.status is Status.READY:
        return 1.0
    if budget := entry.sweep.budget:
        return min(0.99, sum(one.seconds for one in ended.values()) / budget)
    begun = {len(ended): curve[-1][0]} if (curve := sweeps.curve(entry, len(ended))) else {}
    done = sum(trial.work * (1 if trial.number in ended else begun.get(trial.number, 0)) for trial in trials)
    return min(0.99, done / (sum(trial.work for trial in trials) or 1))
