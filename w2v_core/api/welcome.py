"""The model that the start page shows."""

import numpy as np

from w2v_core.api.atlases import LargeMap
from w2v_core.api.refs import ModelInfo, entry_of, info_of
from w2v_core.workspace import runs, welcome
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

WELCOME_NAME = welcome.NAME


def welcome_model(*, again: bool = False, workspace: Workspace | None = None) -> ModelInfo:
    """Its training starts at the first call. `again` replaces one that failed, or is from another version."""
    return info_of(welcome.model(workspace or Workspace.default(), again=again))


def ready_welcome_model(*, workspace: Workspace) -> ModelInfo | None:
    """It starts nothing."""
    entry = Entry(workspace, welcome.folder_in(workspace))
    return info_of(entry) if entry.usable else None


def untrained_map(model: ModelInfo) -> LargeMap:
    """The words of a run as they are before it has learned anything: at random."""
    vocabulary = runs.plan_of(entry_of(model)).vocabulary
    words, stop_words = vocabulary.words, vocabulary.corpus.stop_words
    return LargeMap(
        labels=words,
        points=np.random.default_rng(0).normal(size=(len(words), 2)),
        share=0,
        total=len(words),
        shown=np.argsort([word in stop_words for word in words], kind="stable"),
        counts=vocabulary.counts,
    )
