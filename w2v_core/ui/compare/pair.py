"""The two models that are compared, with what is cached about them for all visitors."""

from dataclasses import dataclass

import streamlit as st

from w2v_core.analysis.alignment import Alignment
from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.model_comparison import ModelComparison, compare_models, frequent_places
from w2v_core.analysis.noise import Chance
from w2v_core.ui.model_picker import opened
from w2v_core.workspace.chance import chance_of, chance_runs
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace


@dataclass(frozen=True)
class Pair:
    workspace: Workspace
    entries: tuple[Entry, Entry]

    @property
    def names(self) -> tuple[str, str]:
        return self.entries[0].name, self.entries[1].name

    @property
    def shared(self) -> SharedWords:
        return _shared(self._key, self)

    @property
    def alignment(self) -> Alignment:
        return _alignment(self._key, self)

    @property
    def chance(self) -> Chance:
        return _chance(self._key, self._chance_key, self)

    def compared(self, count: int, *, names: bool) -> ModelComparison:
        return _compared(self._key, self._chance_key, count, names, self)

    @property
    def _chance_key(self) -> object:
        return [[str(run.folder) for run in runs] for runs in chance_runs(self.entries)]

    @property
    def _key(self) -> object:
        return [entry.version for entry in self.entries]


@st.cache_resource(max_entries=8, show_spinner="Matching the two vocabularies")
def _shared(key: object, _pair: Pair) -> SharedWords:
    return SharedWords.of(*map(opened, _pair.entries))


@st.cache_resource(max_entries=8, show_spinner="Turning one space onto the other")
def _alignment(key: object, _pair: Pair) -> Alignment:
    return Alignment.of(_pair.shared)


@st.cache_resource(max_entries=16, show_spinner="Finding every word's neighbours in both models", show_time=True)
def _compared(key: object, runs: object, count: int, names: bool, _pair: Pair) -> ModelComparison:
    return compare_models(_pair.shared, frequent_places(_pair.shared, count, names=names), _pair.chance)


@st.cache_resource(max_entries=8, show_spinner=False)
def _chance(key: object, runs: object, _pair: Pair) -> Chance:
    return chance_of(_pair.entries)
