"""What a sweep or a search is asked to do."""

from dataclasses import replace

import streamlit as st

from w2v_core import api
from w2v_core.api import BUILT_IN, VARIABLE, Measure, SweepRequest, UserError
from w2v_core.ui import state
from w2v_core.ui.actions import button
from w2v_core.ui.corpus_picker import ChosenText
from w2v_core.ui.uploads import on_disk

_SUGGESTED = {
    "window": "2, 5, 10",
    "dim": "32, 64, 128",
    "negatives": "2, 5, 15",
    "epochs": "1, 3, 10",
    "lr": "0.01, 0.05, 0.2",
    "architecture": "skipgram, cbow",
    "min_count": "2, 5, 20",
    "sample": "0.00001, 0.0001, 0.001",
    "preset": "quick, balanced, best",
    "window_decay": "0, 1, 3",
    "noise_exponent": "0, 0.75, 1",
    "spelling": "0, 1, 2",
    "min_documents": "1, 5, 20",
    "shared_negatives": "8, 16, 32",
    "batch_size": "128, 512, 4096",
    "engine": "fused, torch",
    "seed": "1, 2, 3",
}
_OWN = {
    Measure.OWN_PAIRS: (
        "pairs",
        "A pair on each line, with a rating or without",
        "tiger, cat, 7.4\nking, cabbage, 0.2",
    ),
    Measure.OWN_ANALOGIES: ("analogies", "Four words on each line", "man, woman, king, queen"),
}


def varied() -> list[str]:
    """Known before the sweep's own controls are drawn."""
    chosen = [state.remembered("vary") or next(iter(_SUGGESTED)), state.remembered("and_vary") or ""]
    return chosen if state.remembered("mode") == "sweep" else []


def grid(chosen: ChosenText) -> SweepRequest | None:
    vary: dict[str, str] = {}
    for key, label, none in (("vary", "Vary", {}), ("and_vary", "And", {"": "Nothing else"})):
        names = [name for name in dict.fromkeys([*_SUGGESTED, *VARIABLE]) if name not in vary]
        with st.container(horizontal=True):
            if name := state.select(label, key, none | {name: VARIABLE[name].spec.label for name in names}):
                usual = _SUGGESTED.get(name) or ", ".join(VARIABLE[name].choices or ("off", "on"))
                vary[name] = state.typed("Values", f"values_{name}", usual, help=f"Each {VARIABLE[name].allowed}.")
    with st.container(horizontal=True):
        options = {str(count): str(count) for count in range(1, api.MOST_SEEDS + 1)}
        seeds = state.select("Seeds for each", "seeds", options, str(api.USUAL_SEEDS))
        watch = state.typed("Words to watch", "sweep_words", placeholder="Examples")
    scored = _scored(chosen, list(Measure))
    return scored and replace(scored, vary=vary, seeds=int(seeds), watch=watch)


def search(chosen: ChosenText) -> SweepRequest | None:
    st.caption("It tries the default, then settings that look promising. Those that you have changed stay as they are.")
    seconds = state.number("Seconds to search", "budget", 60)
    scored = _scored(chosen, [one for one in Measure if one is not Measure.LOSS])
    return scored and replace(scored, search=seconds)


def _scored(chosen: ChosenText, offered: list[Measure]) -> SweepRequest | None:
    """None until the user has given their test."""
    labels = {one.value: one.label for one in offered} | {Measure.COLUMN.value: "A column to predict"}
    others = {name: name for name in chosen.text.columns if name != chosen.column}
    with st.container(horizontal=True):
        measure = Measure(state.select("Score", "score", labels))
        if measure is Measure.COLUMN:
            if not others:
                raise UserError("This text has no other column to predict. Choose another score.")
            usual = next((name for name in others if name.lower() in api.USUAL_LABELS), None)
            return SweepRequest(predict=state.select("Column", "predict", others, usual))
    if measure in BUILT_IN:
        return SweepRequest(score=None if measure is Measure.MEAN else measure)
    key, label, example = _OWN[measure]
    if (lines := _own_lines(key, label, example)) is None:
        return None
    return SweepRequest(pairs=lines) if measure is Measure.OWN_PAIRS else SweepRequest(analogies=lines)


def _own_lines(key: str, label: str, example: str) -> list[str] | None:
    """An upload is kept for the session, since its box empties when the form is folded."""
    kept, box = f"{key}_uploaded", st.container()
    if file := st.file_uploader(
        "Or a file, which may be longer", key=f"{key}_file_{st.session_state.get('tests_uploaded', 0)}"
    ):
        with on_disk(file) as path:
            st.session_state[kept] = path.name, api.lines_of_test(path)
        st.session_state["tests_uploaded"] = st.session_state.get("tests_uploaded", 0) + 1
        st.rerun()
    with box:
        if kept in st.session_state:
            name, lines = st.session_state[kept]
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"{name}: {len(lines):,} lines")
                button(
                    "Remove", type="tertiary", icon=":material/close:", on_click=st.session_state.pop, args=[kept, None]
                )
            return list(lines)
        if (typed := state.typed_lines(label, key, "", 100, placeholder=example)).strip():
            return typed.splitlines()
    return None
