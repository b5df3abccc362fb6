"""What the Learn page asks: the toy network, and the lessons' sums on a real text and model."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from w2v_core.analysis.diagnosis import final_loss
from w2v_core.analysis.scoring.scorecard import scorecard, whole_wordsim
from w2v_core.api.refs import ModelInfo, entry_of, info_of
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import UserError
from w2v_core.lessons import coverage, examples, experiments, representations, transfer
from w2v_core.lessons.coverage import Coverage
from w2v_core.lessons.examples import FOX, Window, keep_chances, noise_chances, sentence_of
from w2v_core.lessons.experiments import EXPERIMENTS, HEALTHY, Experiment, Trial, direction
from w2v_core.lessons.network import CORPUS, MOST_WORDS, Example, Network, Step, replay
from w2v_core.lessons.representations import Representation
from w2v_core.lessons.source import source_of
from w2v_core.lessons.transfer import FOLDS, Curves
from w2v_core.training.settings import Settings
from w2v_core.workspace import corpora, models, tables
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = [
    "CORPUS",
    "EXPERIMENTS",
    "FOLDS",
    "FOX",
    "HEALTHY",
    "MOST_WORDS",
    "Coverage",
    "Example",
    "Experiment",
    "Material",
    "Network",
    "Representation",
    "Step",
    "Trial",
    "Window",
    "direction",
    "final_loss",
    "keep_chances",
    "material",
    "noise_chances",
    "replay",
    "sample_material",
    "sentence_of",
    "shared_wordsim",
    "source_of",
    "whole_wordsims",
]


@dataclass(frozen=True)
class Material:
    """A text to teach with, and the user's model of it if there is one."""

    own: ModelInfo | None
    _workspace: Workspace
    _table: Table
    _corpus: Corpus

    @property
    def name(self) -> str:
        return self.own.run.text.name if self.own else self._table.name

    @property
    def key(self) -> str:
        return self._corpus.key

    @property
    def tokens(self) -> int:
        return self._corpus.tokens

    @property
    def settings(self) -> Settings:
        return self.own.run.settings if self.own else Settings()

    def vocabulary(self, sample: float | None = None) -> Vocabulary:
        """Under its own subsampling threshold, or another."""
        return Vocabulary(self._corpus, self.settings if sample is None else replace(self.settings, sample=sample))

    def sentence(self) -> str:
        return examples.corpus_sentence(self._table, self._corpus, np.random.default_rng())

    def growing(self) -> list[Trial]:
        return experiments.growing(self._corpus)

    def runs(self, trials: Sequence[Trial], *, again: bool = False, name: str | None = None) -> list[ModelInfo]:
        """The trials' small runs, started if they don't exist yet. `again` replaces any that did not finish."""
        entries = experiments.started(self._workspace, self._table, self._corpus, trials, again=again)
        return [info_of(Entry(entry.workspace, entry.folder, name)) for entry in entries]

    def three_ways(self, model: ModelInfo, words: list[str], *, weighted: bool) -> list[Representation]:
        """The words as one-hot vectors, as counts of their neighbours, and as learned."""
        vectors, window = entry_of(model).load(), model.run.settings.window
        return [
            representations.one_hot(vectors, words),
            representations.counted(vectors, self._corpus, words, window, weighted=weighted),
            representations.learned(vectors, words),
        ]

    @remembered(8, lambda material, model: (material.key, model.version))
    def coverage(self, model: ModelInfo) -> Coverage:
        return coverage.coverage(entry_of(model).load(), self._corpus)

    @remembered(8, lambda material: material.key)
    def label_columns(self) -> list[str]:
        return transfer.label_columns(self._table, self._corpus)

    @remembered(8, lambda material, column, models, on_progress: (material.key, column, *(m.version for m in models)))
    def learning_curves(self, column: str, models: list[ModelInfo], on_progress: Callable[[float], object]) -> Curves:
        vectors = [entry_of(model).load() for model in models]
        return transfer.learning_curves(self._table, self._corpus, column, vectors, on_progress)


def material(workspace: Workspace, preferred: str | None = None) -> Material:
    """Of the model with that name, or the newest whose text is here. With none, the sample."""
    trained = [entry for entry in models.entries(workspace) if entry.is_run and entry.usable]
    for entry in sorted(trained, key=lambda entry: entry.name != preferred):
        with suppress(UserError):
            return Material(info_of(entry), workspace, *corpora.text_behind(entry))
    return sample_material(workspace)


def sample_material(workspace: Workspace) -> Material:
    table = tables.sample_table(workspace)
    return Material(None, workspace, table, corpora.corpus_of(workspace, table, None, Cleaning()))


@remembered(8, lambda models: tuple(model.version for model in models))
def shared_wordsim(models: list[ModelInfo]) -> tuple[list[float], int]:
    """Each one's score on the pairs that all know, and how many those are."""
    results = scorecard([entry_of(model).load() for model in models], ["wordsim353"])
    return [one.score or 0 for one in results], results[0].item_count


@remembered(8, lambda models: tuple(model.version for model in models))
def whole_wordsims(models: list[ModelInfo]) -> list[float]:
    if not any(scores := [whole_wordsim(entry_of(model).load()) for model in models]):
        raise UserError("The test is in English, and these models know too few of its words.")
    return scores
