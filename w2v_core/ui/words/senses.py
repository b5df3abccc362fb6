"""A word's senses, side by side."""

from html import escape

import streamlit as st

from w2v_core import api
from w2v_core.api import MOST_SENSES, ModelInfo, Sense, Senses
from w2v_core.ui import colours, keys, quotes, sheet, state, tables
from w2v_core.ui.text import literal, note

_COUNTS = {"auto": "From the data"} | {str(count): str(count) for count in range(1, MOST_SENSES + 1)}
_HOW = (
    "The uses are clustered by the words around them. Two clusters stay apart only if their surroundings differ "
    "nearly as much as those of two different words. A cluster may be a meaning, a part of speech or a set phrase, "
    "and a rare meaning may be missed."
)


def show(model: ModelInfo, text: str) -> None:
    if st.session_state.setdefault("senses_of", (model.id, text)) != (model.id, text):
        st.session_state.update(senses_of=(model.id, text), senses="auto")
    api.passages(model, text, 1)  # a word that is nowhere gets no controls
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        said = st.container(key=keys.box("summary"))
        with st.container(width=170):
            count = state.select("Number of senses", "senses", _COUNTS, also="senses_of")
        buttons = st.container(width="content")
    with st.spinner("Clustering its uses", show_time=True):
        found = api.senses(model, text, None if count == "auto" else int(count), on_note=note)
    sheet.about(f"The senses of {found.word}", model)
    sheet.say(_summary(found, asked=count != "auto"), said, _HOW)
    with buttons:
        tables.csv_button("senses", lambda: _rows(found))
    shown = 3 if len(found) <= 3 else 2
    cards = "".join(_card(sense, colour, shown) for sense, colour in zip(found, colours.CLUSTERS, strict=False))
    tables.show(f'<div class="w2v-senses">{cards}</div>', "sense_cards", model, open=quotes.opener(model, found.word))


def _summary(found: Senses, *, asked: bool) -> str:
    word = f"**{literal(found.word)}**"
    uses = "one use" if found.uses == 1 else f"{found.uses:,} uses"
    sample = f" :gray[An even sample of {found.read:,} was read.]" if found.read < found.uses else ""
    if asked:
        return f"The {uses} of {word}, cut into {len(found)} as you asked.{sample}"
    if len(found) > 1:
        return f"The {uses} of {word} fall into **{len(found)} senses**.{sample}"
    if found.too_few:
        return f"With {uses}, {word} is in too few documents to tell senses apart."
    return f"The {uses} of {word} show **one sense**: no group of them stands clearly apart.{sample}"


def _card(sense: Sense, colour: str, passages: int) -> str:
    first, rest = (escape(", ".join(words)) for words in (sense.words[:3], sense.words[3:]))
    quoted = "".join(quotes.quote(one, colour, linked=True) for one in sense.passages[:passages])
    return (
        f'<section><div class="w2v-share"><i style="width: {sense.share:.1%}; background-color: {colour}"></i></div>'
        f'<div class="w2v-heading"><b>{sense.share:.0%}</b> <bdi>{first or "no typical word"}</bdi></div>'
        f'<p dir="auto">{rest}</p>{quoted}</section>'
    )


def _rows(found: Senses) -> list[dict[str, object]]:
    return [
        {"sense": number, "share": sense.share, "words": sense.words, "document": one.document, "text": one.text}
        for number, sense in enumerate(found, start=1)
        for one in sense.passages
    ]
