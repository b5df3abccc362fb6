"""Choosing a stored model."""

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Status, Workspace
from w2v_core.ui import keys, state
from w2v_core.ui.pretrained_view import offer_googlenews
from w2v_core.ui.text import literal

NOTHING = "(nothing)"  # to compare with


class ModelPicker:
    """Make it where its notices belong. Until the user has trained a model, the start page's stands in.

    With no usable model, the page says so and ends.
    """

    def __init__(self, workspace: Workspace, *, needs_text: bool = False) -> None:
        self._all, self._notices = api.list_models(workspace=workspace), st.container()
        # Trained models first, and of those the user's own, newest first.
        self.usable = sorted((one for one in self._all if one.usable), key=lambda one: (not one.trained, not one.own))
        only_imports = all(not one.trained and (one.usable or one.active) for one in self._all)
        asked_for = api.WELCOME_NAME in (state.remembered("model"), state.remembered("other"))  # by a lesson
        sample = api.ready_welcome_model(workspace=workspace) if only_imports or asked_for else None
        if sample and all(one.name != sample.name for one in self._all):
            self.usable.append(sample)
        if not self.usable:
            choices = None
            if training := next((one for one in self._all if one.trained and one.active), None):
                said, page, label = "Your first model is still training.", "train", "Watch it train"
                choices = {"runs": "watch", "run": training.name}
            elif any(not one.active for one in self._all):
                said, page, label = "None of your models has usable vectors.", "models", "See why"
            else:
                said, page, label = "There is no model yet.", "train", "Train one"
                choices = state.NEW_RUN
            st.info(said, icon=":material/info:")
            state.link(page, label, choices)
            if not needs_text:
                offer_googlenews(workspace)
            st.stop()

    def one(self) -> ModelInfo:
        return self._choose("Model", "model", self.usable, None, {})[0]

    def pair(self) -> list[ModelInfo]:
        """The chosen model and, if there is any other, the one to set beside it: at first, a pretrained one."""
        first = self.one()
        if not (others := [one for one in self.usable if one is not first]):
            self._say_if_absent(state.remembered("other"), "there is nothing to compare with")
            state.forget("other")
            return [first]
        pretrained = next((one.name for one in others if not one.trained), None)
        return [first, *self._choose("Compared with", "other", others, pretrained, {NOTHING: "Nothing"})]

    def _choose(
        self, label: str, key: str, models: list[ModelInfo], default: str | None, more: dict[str, str]
    ) -> list[ModelInfo]:
        """One of the `models`, or none for a choice among `more`."""
        wanted = state.remembered(key)
        chosen = state.select(label, key, more | {one.name: one.name for one in models}, default or models[0].name)
        self._say_if_absent(wanted, f'this shows "{chosen}"')
        found = [one for one in models if one.name == chosen]
        for model in found:
            keys.about(model.id)
        return found

    def _say_if_absent(self, wanted: str | None, instead: str) -> None:
        if wanted and wanted != NOTHING and all(one.name != wanted for one in self.usable):
            listed = next((one for one in self._all if one.name == wanted), None)
            why = f'There is no model "{wanted[:100]}" here' if listed is None else f'"{wanted}" is {listed.status}'
            mend = " Models can mend it." if listed and listed.resumable and listed.status is Status.DAMAGED else ""
            self._notices.warning(literal(f"{why}, so {instead}.{mend}"), icon=":material/warning:")
