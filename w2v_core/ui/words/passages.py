"""Every passage of a word or a phrase, as a concordance."""

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo
from w2v_core.formatting import times
from w2v_core.ui import keys, part_picker, quotes, sheet, state, tables
from w2v_core.ui.text import literal, note

_PER_PAGE = 15
_MOST_DOWNLOADED = 200_000


def show(model: ModelInfo, text: str) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        said = st.container(key=keys.box("summary"))
        part = part_picker.choose_filter(model)
    with st.spinner("Looking through the text", show_time=True):
        pages = max(1, -(-api.passages(model, text, 1, part=part).count // _PER_PAGE))
        page = state.page_of((model.id, text, part), pages)
        found = api.passages(model, text, _PER_PAGE, page=page, part=part, on_note=note)
    where = f" where {literal(f'{part.column} is {part}')}" if part else ""
    if not found.count:
        said.markdown(f"**{literal(found.word)}** is in no document{where}.")
        return
    documents = "one document" if found.documents == 1 else f"{found.documents:,} documents"
    sheet.about(f"Passages with {found.word}", model)
    sheet.say(f"**{literal(found.word)}** occurs **{times(found.count)}**, in {documents}{where}.", said)
    tables.show(quotes.concordance(found.passages), "concordance", model, open=quotes.opener(model, found.word))
    if pages > 1:
        st.pagination(pages, key="page")
    if found.count > _MOST_DOWNLOADED:
        st.caption(f"A download holds up to {_MOST_DOWNLOADED:,} passages. Filter these, or use w2v passages --csv.")
    else:
        with bar:
            tables.csv_button("passages", found.rows, "All as CSV")
