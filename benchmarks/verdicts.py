"""How often a verdict on scores is given: for runs that differ only in their seed, and for runs made worse.

python -m benchmarks.verdicts PLOTS.csv
"""

import argparse
import os
import random
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import w2v_core
from benchmarks.measure import print_table
from w2v_core import Model
from w2v_core.analysis.scoring import verdicts
from w2v_core.analysis.scoring.exam import Exam
from w2v_core.analysis.scoring.marking import Gap, Score, behind_the_best
from w2v_core.analysis.scoring.measures import Measure
from w2v_core.analysis.scoring.scorecard import scorecard
from w2v_core.analysis.scoring.seed_noise import seed_margin
from w2v_core.analysis.scoring.standard import ANALOGY_QUESTIONS, quick_tests

_SEEDS, _WORSE_SEEDS = 18, 6
_DEALS, _CARDS = 1000, 40
_WORSE = {"dim": 32}


class Run(NamedTuple):
    model: Model
    whole: Score
    chosen_by: Score
    held_back: Score


def trained(file: Path | None, label: str, seeds: int, **settings: Any) -> list[Run]:
    names = [w2v_core.train(file, name=f"{label} {seed}", seed=seed, **settings).name for seed in range(seeds)]
    models = list(map(w2v_core.load, names))
    quick, halved = (Exam(quick_tests(models[:1], ANALOGY_QUESTIONS * times)) for times in (1, 2))
    return [
        Run(
            model,
            quick.scores(quick.answers(0, model))[Measure.MEAN],
            *(halved.scores(halved.answers(0, model), half)[Measure.MEAN] for half in (True, False)),
        )
        for model in models
    ]


def sweep_says(runs: Sequence[Run], seeds: int) -> bool:
    """The runs are dealt to three values, in order."""
    scores: dict[tuple[str, ...], list[float]] = {
        (str(at),): [run.whole.value for run in runs[at * seeds :][:seeds]] for at in range(3)
    }
    return "matters" in verdicts.of_grid(["window"], scores, Measure.MEAN, seed_margin(scores))[0]


def table_says(runs: Sequence[Run]) -> bool:
    return any(gap.beyond_noise for gap in behind_the_best([run.whole for run in runs]))


def search_says(runs: Sequence[Run]) -> bool:
    """The first stands for the default."""
    winner = max(runs, key=lambda run: run.chosen_by.value)
    return "better by more" in verdicts.of_search(len(runs), runs[0].held_back, winner.held_back)[-1]


def card_says(runs: Sequence[Run]) -> bool:
    return any(Gap(one.behind or 0, one.noise).beyond_noise for one in scorecard([run.model for run in runs]))


def rates(usual: list[Run], worse: list[Run]) -> Iterator[tuple[str, str, str]]:
    deal = random.Random(0).sample
    cases: list[tuple[str, Callable[[Sequence[Run]], bool], int, int, int]] = [
        ("A sweep of three values and three seeds: it matters", lambda runs: sweep_says(runs, 3), 9, 3, _DEALS),
        ("The same with two seeds", lambda runs: sweep_says(runs, 2), 6, 2, _DEALS),
        ("A table of two runs: one is lower", table_says, 2, 1, _DEALS),
        ("A table of six", table_says, 6, 1, _DEALS),
        ("A search of ten runs: the winner is better", search_says, 10, 1, _DEALS),
        ("The Scorecard of two: a gap on any test", card_says, 2, 1, _CARDS),
    ]
    for label, says, runs, planted, deals in cases:
        by_chance = fmean(says(deal(usual, runs)) for _ in range(deals))
        found = fmean(says(deal(worse, planted) + deal(usual, runs - planted)) for _ in range(deals))
        yield label, f"{by_chance:.0%}", f"{found:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path)
    columns = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["W2V_HOME"] = home
        for label, file in (("plots", parser.parse_args().plots), ("sample", None)):
            usual, worse = trained(file, label, _SEEDS), trained(file, f"{label}, worse", _WORSE_SEEDS, **_WORSE)
            print(label, *(f"{fmean(run.whole.value for run in runs):.3f}" for runs in (usual, worse)))
            columns.append(list(rates(usual, worse)))
    rows = [[*plots, *sample[1:]] for plots, sample in zip(*columns, strict=True)]
    print_table(["It says", "Plots: seeds only", "Planted", "Sample: seeds only", "Planted"], rows)


if __name__ == "__main__":
    main()
