"""The views of the Map page that the viewer draws: every word, every document, and the replay."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_core import api
from w2v_core.api import LargeMap, ModelInfo
from w2v_core.errors import UserError
from w2v_core.ui import keys, listing, state
from w2v_core.ui.map import palettes, requests, scenes
from w2v_core.ui.map.palettes import Colouring
from w2v_core.ui.map.scenes import Scene
from w2v_core.ui.work import live

SETTLING_SECONDS = 0.4  # between pictures

_LEFT_OUT = f"Copies are drawn once, and at most {api.MOST_DOCUMENTS:,} in all."
_WORD_ACTIONS = {"uses": "In the text", "senses": "Senses", "compare": "Compare", "around": "Map these"}


def forget_search_of_another_kind() -> None:
    """When the view changes. A title that was looked for means nothing among words, nor a word among documents."""
    if "documents" in (st.query_params.get("show"), state.remembered("show")):
        state.remember("find", "")


def show_words(model: ModelInfo, others: list[ModelInfo], bar: DeltaGenerator) -> None:
    """The controls go in the `bar`."""
    columns = _columns(model)
    options = {"region": "region", "frequency": "frequency"} | {f"by {name}": name for name in columns}
    pretrained = {f"unlike {one.name}": one for one in others if not one.trained}
    with bar:
        colour = _choose_colour(options | {key: f"likeness to {one.name}" for key, one in pretrained.items()})
        first = api.word_map(model, **listing.chosen())
        _options(model, scenes.method_of(first))

    def colouring(found: LargeMap) -> Colouring:
        if colour in pretrained:
            return palettes.by_likeness(api.words_by_likeness(model, pretrained[colour]), pretrained[colour].name)
        if colour.startswith("by "):
            shades, name = api.words_by_column(model, colour[3:]), colour[3:]
            if isinstance(shades, api.Values):
                return palettes.by_column(shades, f"The {name} that uses it most", "None stands out")
            return palettes.by_column(shades, f"Mean {name} of its documents", f"No {name}")
        return palettes.by_frequency(found) if colour == "frequency" else palettes.by_region(found)

    def draw(found: LargeMap) -> None:
        actions = {
            name: label for name, label in _WORD_ACTIONS.items() if model.trained or name in ("compare", "around")
        }
        requests.serve(model, found, word_scene(model, found, colouring(found), actions))

    _as_it_settles(lambda: api.word_map(model, **listing.chosen()), draw, settled=first.share == 1)


def word_scene(model: ModelInfo, found: LargeMap, colouring: Colouring, actions: dict[str, str]) -> Scene:
    whole, count = len(found.labels) == found.total, f"{len(found.labels):,}"
    shown = f"{len(found.shown):,}" + (f" of the {found.total:,}" if len(found.shown) < found.total else "")
    return scenes.scene(found, colouring) | {
        **_about(model, "words", f"{shown} words of {model.name}"),
        "caption": "Words that are used alike lie close. Long distances mean little.",
        "among": "" if whole else f"Among the {count} words on the map.",
        "example": api.examples(model).words[0] if model.usable else "",
        "actions": {
            "one": actions,
            "why": model.trained,
            "many": {"list": "Map these", "csv": "CSV"},
            "files": True,
            "find": model.usable,
        },
        "asked": requests.answered(model, found),
    }


def show_documents(model: ModelInfo, bar: DeltaGenerator) -> None:
    with st.spinner("Reading the documents"):
        settled = api.document_map(model).share == 1
    with bar:
        colour = _choose_colour({"region": "region"} | {f"by {name}": name for name in _columns(model)})

    def draw(found: LargeMap) -> None:
        colouring = palettes.by_region(found)
        if colour != "region":
            shades = api.documents_by_column(model, colour[3:])
            colouring = palettes.by_column(shades, colour[3:], "Other" if isinstance(shades, api.Values) else "Blank")
        count = f"{len(found.labels):,}" + (f" of the {found.total:,}" if len(found.labels) < found.total else "")
        remark = "Long distances mean little." if len(found.labels) == found.total else _LEFT_OUT
        scene = scenes.scene(found, colouring) | {
            **_about(model, "documents", f"{count} documents of {model.name}"),
            "caption": f"Documents with like words lie close. {remark}",
            "actions": {"one": {"open": "Read it"}, "click": "open", "many": {"csv": "CSV"}, "files": True},
        }
        requests.serve(model, found, scene)

    _as_it_settles(lambda: api.document_map(model), draw, settled=settled)


def show_replay(model: ModelInfo, bar: DeltaGenerator) -> None:
    with st.spinner("Laying out the run"):
        replay = api.replay(model, hide_names=listing.chosen()["hide_names"])
    with bar:
        _options(model, "A word is drawn amid the final places of the words that are nearest to it at that moment.")
    scene: Scene = scenes.replay_scene(replay, palettes.by_region(replay.end)) | {
        **_about(model, "replay", f"How {model.name} learned {len(replay.end.labels):,} frequent words"),
        "caption": "A word moves to its region as it finds its neighbours.",
        "among": "Among the words of the replay. Bold ones are there at the end.",
        "actions": {"find": True},
    }
    live(lambda: requests.serve(model, replay.end, scene | {"asked": requests.followed(model)}), None)


def _as_it_settles(ask: Callable[[], LargeMap], draw: Callable[[LargeMap], object], *, settled: bool) -> None:
    """Draws again and again. At the end the whole page runs once more, which stops the timer."""

    def part() -> None:
        found = ask()
        if found.share == 1 and not settled:
            st.rerun()
        draw(found)

    live(part, None if settled else SETTLING_SECONDS)


def _about(model: ModelInfo, kind: str, title: str) -> Scene:
    return {
        "id": f"{model.id} {kind}",
        "kind": kind,
        "title": title,
        "file": f"{model.file_stem}-{kind}",
        "place": "page",
    }


def _columns(model: ModelInfo) -> list[str]:
    try:
        return api.columns_to_group_by(model) if model.trained else []
    except UserError:  # its text has been removed
        return []


def _choose_colour(options: dict[str, str]) -> str:
    with st.container(width=250, key=keys.box("map_colour")):
        return state.select("Colour", "colour", {key: f"Colour by {what}" for key, what in options.items()})


def _options(model: ModelInfo, method: str) -> None:
    with st.popover("Options", icon=":material/tune:"):
        listing.switches(rare_words=model.trained)
        st.caption(method)
        st.caption(
            "Drag to move. Scroll, pinch or double-click to zoom. Hold still and then drag, or drag with Shift, "
            "to lasso.\n\nWith the keyboard: the arrows move, + and - zoom, Enter picks what is in the middle, "
            "L lists what is in view, / searches, and 0 shows all."
        )
