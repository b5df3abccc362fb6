"""What the viewer asks of the server: a word that it lacks, the text behind a word, a file, or another page."""

import re
from typing import Any

import streamlit as st

from w2v_core import api
from w2v_core.api import MAX_TYPED, Block, LargeMap, Medium, MissingWordError, ModelInfo
from w2v_core.errors import UserError
from w2v_core.spreadsheet import csv_bytes
from w2v_core.ui import downloads, listing, quotes, saving, state, why_dialog
from w2v_core.ui.map import component, scenes
from w2v_core.ui.map.scenes import Scene
from w2v_core.ui.sheet import Sheet

_SUM = re.compile(r"\s[-+−–]\s|\w\+\w")
_MOST_TO_MAP = 1000  # of a lasso's words


def serve(model: ModelInfo, found: LargeMap, scene: Scene) -> None:
    """Draw the viewer, and do what it last asked for."""
    component.show(scene, "viewer", _keep)
    request = st.session_state.pop("viewer_request", {})
    if request.get("id") == scene["id"]:  # else the map has changed meanwhile
        rows = [row for row in request.get("rows", []) if isinstance(row, int) and 0 <= row < len(found.labels)]
        _act(model, found, scene, request["name"], rows, [str(word) for word in request.get("words", [])])
    why_dialog.show_if_asked()
    quotes.show_document_if_asked()


def answered(model: ModelInfo, found: LargeMap) -> Scene | None:
    """Nothing for a word on the map, whose neighbours the viewer has."""
    if not (text := _wanted()) or text in found.labels or not model.usable:
        return None
    try:
        if _SUM.search(text):
            found_sum = api.analogy(model, text, **listing.chosen())
            return scenes.answer(text, text, [found_sum], "A sum has no place on the map.") | {"isSum": True}
        form = api.look_up(model, text)
    except MissingWordError as missing:
        return _missing(text, missing)
    except UserError as error:
        return {"text": text, "note": error.message}
    off_map = f"It is not among the {len(found.labels):,} words on the map." if form.word not in found.labels else ""
    return scenes.answer(text, form.word, [api.neighbours(model, form.word, **listing.chosen())], form.guess or off_map)


def followed(model: ModelInfo) -> Scene:
    text = _wanted()
    try:
        found = api.follow(model, text, **listing.chosen())
    except MissingWordError as missing:
        return _missing(text, missing)
    return scenes.answer(text, found.word, found.lists)


def _wanted() -> str:
    """The viewer keeps its word in the URL itself. Another page hands one over in the session."""
    if "find" in st.session_state:
        state.in_url("find", st.session_state.pop("find") or None)
    return st.query_params.get("find", "")[:MAX_TYPED].strip()


def _missing(text: str, missing: MissingWordError) -> Scene:
    return {"text": text, "note": missing.explanation, "suggestions": missing.suggestions}


def _keep(request: dict[str, Any]) -> None:
    state.remember("find", str(request.get("find", ""))[:MAX_TYPED])
    st.session_state["viewer_request"] = request


def _act(model: ModelInfo, found: LargeMap, scene: Scene, name: str, rows: list[int], words: list[str]) -> None:
    match name, words:
        case "why", [word, other]:
            why_dialog.ask(model, word, other)
        case "uses", [word]:
            why_dialog.show_uses([(model, word)])
        case "senses", [word]:
            state.go_to("words", word=word, about="senses")
        case "compare", [word]:
            state.go_to("compare", word=word, view="word")
        case "around", [word]:
            state.go_to("map", show="chosen", source_of_words="around", around=f"{word},", find=word)
        case "list", _:
            listed = ", ".join(found.labels[row] for row in rows[:_MOST_TO_MAP])
            state.go_to("map", show="chosen", source_of_words="list", listed=listed)
        case "open", _ if rows and found.rows is not None:
            quotes.opener(model)(str(found.rows[rows[0]]))
        case "csv", _:
            downloads.send(f"{scene['file']}.csv", csv_bytes(_table(found, rows or found.shown.tolist())))
        case "pin", [picture, view]:
            quoted = None if found.rows is None else model.run.text.sha256  # it is labelled with titles
            title = f"Part of the map of {scene['title']}" if view and scene["kind"] != "replay" else scene["title"]
            _pin(Sheet(title, [model], [Block(Medium.PNG, picture, title, quoted)], view=view[:50]))
        case "html", _:
            downloads.send(
                f"{scene['file']}.html", component.page_alone(scene | {"opening": _wanted()}).encode(errors="replace")
            )


@st.dialog("Pin this view")
def _pin(shown: Sheet) -> None:
    saving.pin_form(shown, "map")


def _table(found: LargeMap, rows: list[int]) -> list[dict[str, object]]:
    points, regions = found.points.tolist(), found.regions
    return [
        {
            **(
                {"word": found.labels[at]}
                if found.rows is None
                else {"document": found.labels[at], "row": found.rows[at]}
            ),
            **dict(zip("xy", points[at], strict=True)),
            "region": regions.all[regions.of_point[0, at]].name if regions else "",
        }
        for at in rows
    ]
