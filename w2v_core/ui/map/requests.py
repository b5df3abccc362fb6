"""What the viewer asks of the server: a word that it lacks, the text behind a word, a file, or another page."""

import re
from typing import Any, NoReturn

import streamlit as st

from w2v_core import api
from w2v_core.api import MAX_TYPED, Block, LargeMap, Medium, MissingWordError, ModelInfo
from w2v_core.errors import UserError
from w2v_core.spreadsheet import csv_bytes
from w2v_core.ui import dialogs, downloads, listing, quotes, saving, state, why_dialog, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.map import component, scenes
from w2v_core.ui.map.scenes import Scene
from w2v_core.ui.sheet import Sheet

_SUM = re.compile(r"\s[-+−–]\s|\w\+\w")
_AROUND_A_GUESS = 20  # neighbours


def serve(model: ModelInfo, found: LargeMap, scene: Scene) -> None:
    """Draw the viewer, and do what it last asked for."""
    component.show(scene, _keep)
    request = st.session_state.pop("viewer_request", {})
    if request.get("id") == scene["id"]:  # else the map has changed meanwhile
        rows = [row for row in request.get("rows", []) if isinstance(row, int) and 0 <= row < len(found.labels)]
        _act(model, found, scene, request["name"], rows, [str(word) for word in request.get("words", [])])
    for suffix in ("csv", "html"):
        downloads.fetch_latest(f"{scene['file']}.{suffix}")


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
            word_view.open_on_compare(model, word)
        case "around", [word] if api.look_up(model, word).guess:  # it has no place of its own
            nearest = api.neighbours(model, word, _AROUND_A_GUESS, **listing.chosen())
            _map_list([one.word for one in nearest], find=word)
        case "around", [word]:
            state.go_to("map", show="chosen", source_of_words="around", around=f"{word},", find=word)
        case "list", _:
            _map_lasso([found.labels[row] for row in sorted(rows)])
        case "open", _ if rows and found.rows is not None:
            quotes.opener(model)(str(found.rows[rows[0]]))
        case "csv", _:
            downloads.send(f"{scene['file']}.csv", lambda: csv_bytes(_table(found, rows or found.shown.tolist())))
        case "pin", [picture, view]:
            quoted = None if found.rows is None else model.run.text.sha256  # it is labelled with titles
            title = f"Part of the map of {scene['title']}" if view and scene["kind"] != "replay" else scene["title"]
            shown = Sheet(title, [model], [Block(Medium.PNG, picture, title, quoted)], view=view[:50])
            dialogs.open_dialog("Pin this view", lambda: saving.pin_form(shown))
        case "html", _:
            downloads.send(f"{scene['file']}.html", lambda: component.page_alone(scene | {"opening": _wanted()}))


def _map_lasso(words: list[str]) -> None:
    if len(words) <= api.MOST_MAPPED:
        _map_list(words)

    def offer_the_first() -> None:
        st.markdown(f"The lasso holds {len(words):,} words, and a map of chosen words takes {api.MOST_MAPPED:,}.")
        if button(f"Map the {api.MOST_MAPPED:,} most frequent of them", type="primary"):
            _map_list(words[: api.MOST_MAPPED])

    dialogs.open_dialog("Too many words", offer_the_first)


def _map_list(words: list[str], **choices: str) -> NoReturn:
    state.go_to("map", show="chosen", source_of_words="list", listed=", ".join(words), **choices)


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
