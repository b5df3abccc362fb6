"""From what a sweep is asked to do, to its trials and its score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.labels import USUAL_LABELS
from w2v_core.analysis.lookup import typed_list, typed_word
from w2v_core.analysis.run_comparison import unrankable_settings
from w2v_core.analysis.scoring.marking import FEWEST_ITEMS
from w2v_core.analysis.scoring.measures import BUILT_IN, Measure
from w2v_core.api.arguments import Words, check_count
from w2v_core.api.runs import MOST_WATCHED
from w2v_core.api.texts import PartLike, Selection
from w2v_core.api.training import plan_for, stem_of
from w2v_core.corpus.readers import word_lists
from w2v_core.corpus.readers.word_lists import Item
from w2v_core.errors import Remedy, UserError, existing_file
from w2v_core.formatting import duration
from w2v_core.packed import File
from w2v_core.training.devices import Devices
from w2v_core.training.estimate import Estimate, work
from w2v_core.training.grid import Vary, cells_of, checked_grid, label_of
from w2v_core.training.settings import DECLARED
from w2v_core.workspace import corpora, models, runs, sweeps, warm_starts
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.records import SweepRecord
from w2v_core.workspace.sweep_exams import SweepExam

__all__ = ["USUAL_LABELS"]

USUAL_SEEDS, MOST_SEEDS = 3, 10
_MOST_BUDGET = 7 * 24 * 3600
_FEWEST_TRIALS = 4  # that a search's budget must have room for
_SEED_STRIDE = 1_000_003  # where the seed itself is varied, so that no two cells meet the same one
GIVE_YOUR_OWN = Remedy(
    "Give a test of your own: pairs=, analogies=, or a column as predict=.",
    "Give a test of your own: --pairs, --analogies, or a column with --predict.",
    "Under Score, choose your own pairs, your analogies or a column.",
)

OwnTest = str | PathLike[str] | Iterable[Any] | None  # a file; or its lines, its rows or a DataFrame


@dataclass(frozen=True)
class SweepRequest:
    """`sweep` says what each is."""

    vary: Vary | None = None
    search: float | None = None
    seeds: int | None = None
    score: str | None = None
    pairs: OwnTest = None
    analogies: OwnTest = None
    predict: str | None = None
    watch: Words | None = None


class Draft:
    """A request is checked first, before the text is read; then it is planned on the text."""

    def __init__(self, request: SweepRequest) -> None:
        if (request.vary is None) == (request.search is None):
            raise UserError(
                "Give either `vary`, a setting and its values, or `search`, the seconds to look for good ones."
            )
        self.grid = {} if request.vary is None else checked_grid(request.vary)
        if request.search is not None and not (isinstance(request.search, Real) and 0 < request.search <= _MOST_BUDGET):
            raise UserError(f"`search` can't be {request.search!r}. Give a number of seconds, up to {_MOST_BUDGET:,}.")
        if request.seeds is not None and not self.grid:
            raise UserError("A search trains each choice of settings once. Leave out `seeds`.")
        self._seeds = request.seeds if request.seeds is not None else USUAL_SEEDS if self.grid else 1
        check_count("seeds", self._seeds, 1, MOST_SEEDS)
        self._request, (self._asked, self._items) = request, _measure_asked(request)
        self._watched = list(map(typed_word, typed_list(request.watch or "", MOST_WATCHED)))

    def plan(self, chosen: Selection, part: PartLike, present: Devices) -> None:
        self._chosen, self._plans = chosen, []
        for cell in cells_of(self.grid):
            try:
                self._plans.append(plan_for(chosen.changed(cell, part), present))
            except UserError as error:
                raise UserError(
                    f"With {label_of(cell)}: {error.message}" if cell else error.message, error.remedy
                ) from error
        if len({plan.settings.device for plan in self._plans}) > 1:
            raise UserError("These values would train on different devices. Choose the cpu as the `device`.")
        self._column = chosen.table.column(self._request.predict) if self._request.predict else ""
        if self._column == chosen.corpus.column:
            raise UserError(f'"{self._column}" is the text itself. Choose another column to predict.')
        self._exam = SweepExam(chosen.table, self._plans, self._asked, self._column, self._items, not self.grid)
        self.measure = self._measure()
        self.estimate = runs.estimate_for(chosen.workspace, *self._plans * self._seeds)
        if budget := self._request.search:
            if budget < _FEWEST_TRIALS * self.estimate.seconds:
                raise UserError(
                    f"One run takes about {duration(self.estimate.seconds)}, so a search needs at least "
                    f"{_FEWEST_TRIALS * self.estimate.seconds + 0.5:.0f} seconds. "
                    "Give it more, or start from the Quick preset."
                )
            self.estimate = Estimate(budget, True, False)
        runs.check_turn(chosen.workspace, self.estimate.seconds)

    @property
    def free_name(self) -> str:
        return models.free_name(self._chosen.workspace, f"{stem_of(self._chosen)} {'sweep' if self.grid else 'search'}")

    @property
    def estimate_text(self) -> str:
        if not self.grid:
            return f"It searches for about {duration(self.estimate.seconds)}."
        return f"{len(self._plans) * self._seeds} runs. {self.estimate}"

    @property
    def score_text(self) -> str:
        if self.measure is None:
            return (
                "There will be no score: these runs share too few of the English tests' words, "
                "and their losses can't be ranked. Your own pairs, analogies or column would give one."
            )
        return self._exam.about(self.measure)

    def create(self, name: str, keep: str) -> Entry:
        chosen, first, workspace = self._chosen, self._plans[0], self._chosen.workspace
        runs.admit(workspace, [max(self._plans, key=lambda plan: len(plan.vocabulary) * plan.settings.dim)])
        source = warm_starts.Source.named(workspace, first.settings.warm_start) if first.settings.warm_start else None
        record = SweepRecord(
            name=models.new_name(workspace, name),
            created=models.now(),
            versions=runs.versions(),
            attempt=0,
            text=corpora.origin_of(chosen.table, first.corpus),
            settings=first.settings,
            warm_start=source.pinned_name if source else "",
            fixed=[name for name in chosen.settings if name != "preset"],
            grid=msgspec.to_builtins(self.grid),
            budget=float(self._request.search or 0),
            measure=self.measure,
            about=self._exam.about(self.measure) if self.measure else "",
            column=self._column,
            watched=self._watched or example_words(first.vocabulary.words, first.corpus.stop_words),
            keep=keep,
        )

        def save_start(folder: Path) -> None:
            if source:
                warm_starts.save_for_sweep(folder, source.model, [plan.vocabulary for plan in self._plans])

        return sweeps.create(workspace, record, self._trials(), self._items, save_start)

    def _trials(self) -> list[sweeps.Planned]:
        """Every cell under the first seed, then under the next: the whole picture comes early."""
        trials, stride = list[sweeps.Planned](), _SEED_STRIDE if "seed" in self.grid else 1
        texts = [corpora.origin_of(self._chosen.table, plan.corpus) for plan in self._plans]
        for turn in range(self._seeds):
            for cell, plan, text in zip(cells_of(self.grid), self._plans, texts, strict=True):
                settings = replace(plan.settings, seed=(plan.settings.seed + turn * stride) % 2**32)
                trials.append(sweeps.Planned(len(trials), msgspec.to_builtins(cell), settings, text, work(plan)))
        return trials

    def _measure(self) -> Measure | None:
        """By default the word tests; where they don't fit, the held-out loss, if that can be compared."""
        asked, tests, no_loss = self._asked, self._exam.tests, self._why_no_loss()
        if asked is Measure.LOSS and no_loss:
            raise UserError(f"The held-out loss can't be the score: {no_loss}. Choose another score.")
        if asked is None:
            asked = Measure.MEAN if tests or not self.grid else None if no_loss else Measure.LOSS
        if asked not in (None, Measure.LOSS) and not (tests if asked is Measure.MEAN else asked in tests):
            raise UserError(
                "The built-in tests are in English, and this text has too few of their words.", GIVE_YOUR_OWN
            )
        if not self.grid and asked and asked in tests and len(tests[asked].marking) < 2 * FEWEST_ITEMS:
            raise UserError(
                f"A search chooses by half of the items and reports on the rest, so it needs {2 * FEWEST_ITEMS}. "
                f"Only {len(tests[asked].marking)} can be asked. Add items, or sweep a setting."
            )
        return asked

    def _why_no_loss(self) -> str:
        if not self.grid:
            return "a search changes what the loss measures"
        if unlike := unrankable_settings([plan.settings for plan in self._plans]):
            return f"{DECLARED[unlike[0]].spec.label.lower()} changes what it measures"
        return "" if len(self._plans[0].held_out) else "this text is too small to hold any of it out"


def _measure_asked(request: SweepRequest) -> tuple[Measure | None, Sequence[Item]]:
    if sum(one is not None for one in (request.score, request.pairs, request.analogies, request.predict)) > 1:
        raise UserError("A sweep has one score. Give only one of `score`, `pairs`, `analogies` and `predict`.")
    if request.pairs is not None:
        return Measure.OWN_PAIRS, word_lists.read_pairs(lines_of_test(request.pairs))
    if request.analogies is not None:
        return Measure.OWN_ANALOGIES, word_lists.read_analogies(lines_of_test(request.analogies))
    if request.score is None:
        return Measure.COLUMN if request.predict else None, []
    if (score := request.score.lower().replace("-", "_")) not in BUILT_IN:
        raise UserError(f"`score` can't be {request.score!r}. Choose one of: {', '.join(BUILT_IN)}.")
    return Measure(score), []


def lines_of_test(test: OwnTest) -> list[str]:
    if isinstance(test, str | PathLike):
        return word_lists.lines_of(File.at(existing_file(Path(test).expanduser())))
    if not isinstance(test, Iterable):
        raise UserError("Your own test is a file's path, a list of rows or a DataFrame.")
    rows = test.itertuples(index=False) if hasattr(test, "itertuples") else test
    return [
        str(row) if isinstance(row, str) or not isinstance(row, Iterable) else "\t".join(map(str, row)) for row in rows
    ]
