"""What the Learn page asks: the toy network, and the lessons' sums on a real text and model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from w2v_core.analysis.concordance import Places
from w2v_core.analysis.diagnosis import final_loss
from w2v_core.analysis.scoring.scorecard import scorecard, whole_wordsim
from w2v_core.analysis.senses import MOST_USES, senses_of
from w2v_core.api.analogies import pairs_in
from w2v_core.api.arguments import OnNote
from w2v_core.api.refs import ModelInfo, entry_of, info_of
from w2v_core.api.words import form_in, look_up_all
from w2v_core.caching import remembered
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.corpus.words.languages import ENGLISH
from w2v_core.errors import UserError
from w2v_core.lessons import coverage, debiasing, examples, experiments, representations, transfer
from w2v_core.lessons.contexts import InContext
from w2v_core.lessons.coverage import Coverage
from w2v_core.lessons.debiasing import VOTERS, Removal
from w2v_core.lessons.examples import FOX, Window, keep_chances, noise_chances, sentence_of
from w2v_core.lessons.experiments import EXPERIMENTS, HEALTHY, Experiment, Trial, direction
from w2v_core.lessons.network import CORPUS, MOST_WORDS, Example, Network, Step, replay
from w2v_core.lessons.representations import Representation
from w2v_core.lessons.source import source_of
from w2v_core.lessons.transfer import FOLDS, Curves
from w2v_core.training.settings import Settings
from w2v_core.workspace import corpora, models, tables
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.evidence import evidence_of
from w2v_core.workspace.home import Workspace

__all__ = [
    "CORPUS",
    "EXPERIMENTS",
    "FOLDS",
    "FOX",
    "HEALTHY",
    "MOST_WORDS",
    "VOTERS",
    "Coverage",
    "Curves",
    "Example",
    "Experiment",
    "InContext",
    "Material",
    "Need",
    "Network",
    "Removal",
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

_ENOUGH_TOKENS = 200_000  # for vectors that are worth showing
_MOST_BARS = 40


@dataclass(frozen=True)
class Material:
    """A text to teach with, and the user's model of it if there is one."""

    own: ModelInfo | None
    _workspace: Workspace
    _table: Table
    _corpus: Corpus
    passed_over: str = ""  # why it is not the model that was asked for

    @property
    def folders(self) -> list[Path]:
        """When one of these is deleted, `caching` forgets the results that were made from this."""
        return [self._table.folder, self._corpus.folder]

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

    def runs(self, trials: Sequence[Trial], *, again: bool = False) -> list[ModelInfo]:
        """The trials' small runs, started if they don't exist yet. `again` replaces any that did not finish."""
        entries = experiments.started(self._workspace, self._table, self._corpus, trials, again=again)
        return list(map(info_of, entries))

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


class Need(NamedTuple):
    """What a lesson needs of a text. The sample has it all."""

    tokens: int = 0
    english: bool = False
    labels: bool = False


def material(workspace: Workspace, preferred: str | None, need: Need) -> Material:
    """Of the model with that name, if it suits; else the newest that does, large ones first; else the sample."""

    def small(entry: Entry) -> bool:
        return entry.name != preferred and entry.run.text.tokens < _ENOUGH_TOKENS

    trained = [one for one in models.entries(workspace) if one.is_run and one.usable and (one.own or not small(one))]
    passed_over = ""
    for entry in sorted(trained, key=lambda entry: (entry.name != preferred, small(entry), not entry.own)):
        if isinstance(found := _suiting(entry, need), Material):
            return replace(found, passed_over=passed_over)
        passed_over = f'"{entry.name}" {found}' if entry.name == preferred else passed_over
    return replace(sample_material(workspace), passed_over=passed_over)


def _suiting(entry: Entry, need: Need) -> Material | str:
    """Or why it does not."""
    if entry.run.text.tokens < need.tokens:
        return f"has too little text for this, which takes {need.tokens:,} tokens"
    if need.english and entry.run.settings.language != ENGLISH:
        return "is not in English"
    try:
        found = Material(info_of(entry), entry.workspace, *corpora.text_behind(entry))
    except UserError:
        return "has lost its text"
    return "has no column to predict" if need.labels and not found.label_columns() else found


@remembered(8, lambda model, word: (model.version, word))
def in_context(model: ModelInfo, word: str) -> InContext:
    evidence, form = evidence_of(entry := entry_of(model)), form_in(entry, word)
    places = Places.of_word(evidence.corpus, evidence.corpus.word_ids[form]).without_copies(evidence.corpus)
    return InContext(evidence, form, senses_of(evidence.features, evidence.maps, places.thinned(MOST_USES)))


def removal(model: ModelInfo, axis: str, words: str, *, on_note: OnNote) -> tuple[Removal, tuple[str, str]]:
    """With the names of the direction's two ends."""
    pairs = pairs_in(entry_of(model), axis, on_note)
    if not (forms := look_up_all(model, words, most=_MOST_BARS, on_note=on_note)):
        raise UserError("The model has none of the words to draw. Give others.")
    return _removal(model, tuple(pairs), tuple(forms)), pairs[0]


@remembered(16, lambda model, pairs, words: (model.version, pairs, words))
def _removal(model: ModelInfo, pairs: Sequence[tuple[str, str]], words: Sequence[str]) -> Removal:
    return debiasing.removal(entry_of(model).load(), pairs, words)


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
