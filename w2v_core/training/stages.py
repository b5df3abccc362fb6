"""The stages of a run. Plain word2vec has one; blending and spelling each add another."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from w2v_core.training.settings import CENTRES, Architecture, EngineKind, Settings

_NAMES = {Architecture.SKIPGRAM: "Skip-gram", Architecture.CBOW: "CBOW"}
_ROW_OVERHEAD = 40  # finding a row costs as much as this many of its numbers
_SPELLING_EFFORT = 0.03  # of the training's


class Stage(NamedTuple):
    name: str
    settings: Settings | None  # of its word2vec run; None for spelling
    start: int  # in epochs, counted over all the stages. Spelling counts as one.
    end: int


@dataclass(frozen=True)
class Stages:
    settings: Settings

    @property
    def runs(self) -> list[Settings]:
        """The first is the one that the user set."""
        return [self.settings, _second_run(self.settings)] if self.settings.blend else [self.settings]

    @property
    def all(self) -> list[Stage]:
        stages, start = [], 0
        for run in self.runs:
            stages.append(Stage(_NAMES[run.architecture], run, start, start := start + run.epochs))
        return [*stages, Stage("Spelling", None, start, start + 1)] if self.settings.spelling else stages

    def share_at(self, epoch: float) -> float:
        """Of the whole run's effort."""
        return float(np.interp(epoch, *self._edges))

    def epoch_at(self, share: float) -> float:
        epochs, shares = self._edges
        return float(np.interp(share, shares, epochs))

    def place_at(self, share: float) -> str:
        """Where a run stands at this share of its effort, such as "CBOW, epoch 2 of 5"."""
        epoch = round(self.epoch_at(share), 6)
        stage = next((stage for stage in self.all if epoch < stage.end), self.all[-1])
        if stage.settings is None:
            return "spelling"
        epochs = stage.end - stage.start
        within = f"epoch {min(int(epoch) - stage.start + 1, epochs):,} of {epochs:,}"
        return f"{stage.name}, {within}" if len(self.all) > 1 else within

    @property
    def _edges(self) -> tuple[list[int], list[float]]:
        efforts = [run.epochs * numbers_per_item(run) for run in self.runs]
        if self.settings.spelling:
            efforts.append(_SPELLING_EFFORT * sum(efforts))
        done = np.cumsum([0, *efforts])
        return [0, *(stage.end for stage in self.all)], (done / done[-1]).tolist()


def _second_run(first: Settings) -> Settings:
    """The other architecture, in a lighter run. Stored runs resume by this rule, so a change needs a new setting."""
    cbow = first.architecture is Architecture.SKIPGRAM
    return replace(
        first,
        architecture=Architecture.CBOW if cbow else Architecture.SKIPGRAM,
        dim=min(first.dim, 128),
        negatives=5,
        shared_negatives=32 if cbow else 16,
        noise_exponent=0.75,
        epochs=-(-first.epochs // 2),
        lr=first.lr if first.engine is EngineKind.TEXTBOOK else 0.075 if cbow else 0.05,
        warm_start="",
        seed=first.seed ^ 2**31,  # far from those of "other seeds"
    )


def contexts_per_token(settings: Settings) -> float:
    return float(2 * ((np.arange(1, settings.window + 1) / settings.window) ** settings.window_decay).sum())


def rows_per_item(settings: Settings) -> float:
    """How many table rows a step touches for each token of its batch; for the textbook engine, each example."""
    if settings.engine is EngineKind.TEXTBOOK:
        return (2 * settings.window + 1 if settings.architecture is Architecture.CBOW else 1) + 1 + settings.negatives
    return (2 * CENTRES + 2 * settings.window + settings.shared_negatives) / CENTRES


def numbers_per_item(settings: Settings) -> float:
    return rows_per_item(settings) * (settings.dim + _ROW_OVERHEAD)
