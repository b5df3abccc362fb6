"""Starting a run from a page."""

from pathlib import PurePath

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.corpus import sample
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.parts import Part
from w2v_core.training.defaults import choose_settings
from w2v_core.training.devices import probe_devices
from w2v_core.training.plan import Plan
from w2v_core.ui import state
from w2v_core.workspace import corpora, models, runs
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.launching import launch


@st.cache_data(show_spinner="Looking for a GPU")
def devices() -> dict[str, str]:
    return probe_devices()


def stem_of(corpus: Corpus) -> str:
    return "sample" if corpus.table_key == sample.KEY else PurePath(corpus.name).name.split(".")[0].strip() or "model"


def suggested_name(workspace: Workspace, corpus: Corpus) -> str:
    part = corpus.record.get("part")
    return models.free_name(workspace, stem_of(corpus) + (f" {Part(**part)}" if part else ""))


def start(workspace: Workspace, name: str, plan: Plan) -> None:
    """Launch the run, and make it the one that Train shows and that Map and Compare open on."""
    entry = runs.create(workspace, name, plan, example_words(plan.vocabulary.words))
    launch(workspace, entry)
    state.remember("run", entry.name)
    state.remember("model", entry.name)


def start_on_sample(workspace: Workspace) -> None:
    with st.spinner("Reading the sample"):
        corpus = corpora.sample_corpus(workspace)
    state.remember("text", sample.KEY)
    start(workspace, suggested_name(workspace, corpus), Plan(corpus, choose_settings({}, corpus, list(devices()))))
