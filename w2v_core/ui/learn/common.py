"""What the lessons share: their text, the model and corpus at hand, and the wait for a small run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.table import Table
from w2v_core.errors import UserError
from w2v_core.lessons import experiments
from w2v_core.lessons.experiments import HEALTHY, Trial
from w2v_core.training.settings import Settings
from w2v_core.ui import state
from w2v_core.ui.text import literal
from w2v_core.workspace import corpora, models
from w2v_core.workspace.entry import Entry, Status
from w2v_core.workspace.home import Workspace


@dataclass(frozen=True)
class Material:
    """The visitor's chosen model and its text. With none, the sample, which a lesson trains on when it needs to."""

    workspace: Workspace
    corpus: Corpus
    own: Entry | None

    @property
    def table(self) -> Table:
        return corpora.table_of(self.workspace, self.corpus)

    @property
    def settings(self) -> Settings:
        return self.own.settings if self.own else Settings()

    def entry(self) -> Entry | None:
        """None while the sample's run is still going."""
        if self.own is None and (runs := finished(self.workspace, self.corpus, [HEALTHY])):
            runs[0].name = "the sample"
            return runs[0]
        return self.own

    def say_source(self, more: str) -> None:
        """`more` is what the lesson would show with a model of the visitor's own."""
        if self.own:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption(
                    literal(f"From the model {self.own.name} and its text, {self.corpus.name}."), width="content"
                )
                if len(names := [entry.name for entry in _trained(self.workspace)]) > 1:
                    with st.popover("Another model", type="tertiary"):
                        state.select("Model", "model", {name: name for name in names}, self.own.name)
        else:
            st.caption(f"From the built-in {literal(self.corpus.name)}. Train a model of your own, and {more}.")


def material(workspace: Workspace) -> Material:
    for entry in sorted(_trained(workspace), key=lambda entry: entry.name != state.remembered("model")):
        with suppress(UserError):
            return Material(workspace, corpora.corpus_behind(workspace, entry), entry)
    return Material(workspace, sample_corpus(workspace), None)


def _trained(workspace: Workspace) -> list[Entry]:
    return [entry for entry in models.entries(workspace) if entry.is_run and entry.usable]


def sample_corpus(workspace: Workspace) -> Corpus:
    with st.spinner("Reading the sample"):
        return corpora.sample_corpus(workspace)


def draw_again() -> int:
    """The button, and the seed of the draw that it has reached."""
    draw: int = st.session_state.setdefault("lesson_draw", 0)
    st.button(
        "Draw again", icon=":material/casino:", on_click=st.session_state.update, args=[{"lesson_draw": draw + 1}]
    )
    return draw


def say(text: str, key: str = "intro") -> None:
    """A lesson's own sentences, large enough for the back of a room."""
    st.container(key=f"lesson_{key}").markdown(text)


def finished(workspace: Workspace, corpus: Corpus, trials: Sequence[Trial]) -> list[Entry]:
    """The trials' runs. Until they have all ended, none, and their progress is shown."""
    runs = experiments.started(workspace, corpus, trials)
    if any(run.active for run in runs):
        st.fragment(_progress, run_every=0.5)([run.folder for run in runs])
        return []
    if broken := next((run for run in runs if run.status is not Status.READY), None):
        st.error(
            literal(f"The lesson's run did not finish: it is {broken.status}. {broken.outcome.get('message', '')}")
        )
        if st.button("Try again"):
            experiments.started(workspace, corpus, trials, again=True)
            st.rerun()
        return []
    return runs


def _progress(folders: list[Path]) -> None:
    runs = list(map(Entry, folders))
    if not any(run.active for run in runs):
        st.rerun()
    shares = (run.curve[-1].share if run.curve else 0 for run in runs)
    st.progress(sum(shares) / len(runs), "Training, for a few seconds. This won't be added to your models.")
