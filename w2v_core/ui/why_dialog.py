"""Why are these two words close? Their shared contexts, and the passages behind them."""

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Passage, Why, WordUse
from w2v_core.formatting import counted, times
from w2v_core.ui import colours, dialogs, quotes, sheet, state, tables
from w2v_core.ui.actions import button
from w2v_core.ui.text import errors_shown, literal

_PASSAGES = 3


def cell(model: ModelInfo, neighbour: str, action: str = "why") -> list[tables.Cell]:
    """The link for a neighbour's row. Only a trained model has its text here."""
    return [tables.control(neighbour, action, "why?", neighbour)] if model.trained else []


def ask(model: ModelInfo, word: str, neighbour: str) -> None:
    st.session_state.pop("why_context", None)
    title = f"Why is {literal(neighbour)} close to {literal(word)}?"
    dialogs.open_dialog(title, lambda: _why(model, word, neighbour), "large")


def show_uses(uses: list[tuple[ModelInfo, str]]) -> None:
    """One word's typical passages, in each of one or two models' texts."""
    dialogs.open_dialog("How the text uses it", lambda: _uses(uses), "large")


def _uses(uses: list[tuple[ModelInfo, str]]) -> None:
    sheet.about(f"How the text uses {uses[0][1]}", *(model for model, _ in uses))
    for (model, word), side, colour in zip(uses, st.columns(len(uses), gap="large"), colours.SIDES, strict=False):
        with side, errors_shown(), st.spinner("Looking through the text"):
            if api.look_up(model, word).guess:
                _first_passages(model, word, colour)
            else:
                found = api.uses(model, word, _PASSAGES + 1)
                contexts = literal(", ".join(found.contexts)) or "no word"
                sheet.say(f"In **{literal(model.name)}**, typically near {contexts}")
                _word(model, found.word, found.passages, colour)
            if button("Every passage", model.id, icon=":material/arrow_forward:"):
                state.go_to("words", model=model.name, word=word, about="passages")


def _first_passages(model: ModelInfo, phrase: str, colour: str) -> None:
    """For a phrase or a rare word, which is in the text but has no vector."""
    found = api.passages(model, phrase, _PASSAGES + 1)
    tables.heading(found.word, f"occurs {times(found.count)}, in {counted(found.documents, 'document')}", colour)
    quotes.show(model, found.passages, colour)


def _why(model: ModelInfo, word: str, neighbour: str) -> None:
    with st.spinner("Looking through the text"):
        sheet.about(f"Why is {neighbour} close to {word}?", model)
        why = api.why(model, word, neighbour)
        shared = [context.word for context in why.contexts]
        context = chosen if (chosen := st.session_state.get("why_context")) in shared else next(iter(shared), None)
        passages = why.passages_with(context, _PASSAGES)
        listed, *sides = st.columns([4, 5, 5], gap="medium")
        with listed:
            _contexts(why, context, model.run.settings.window)
            with st.container(horizontal=True):
                if shared:
                    tables.csv_button("contexts", lambda: _context_rows(why), "Contexts")
                tables.csv_button("passages", lambda: [one for some in passages for one in some], "Passages")
        for side, found, some, colour in zip(sides, why.words, passages, colours.SIDES, strict=True):
            with side:
                _word(model, found, some, colour)


def _contexts(why: Why, chosen: str | None, window: int) -> None:
    if not why.contexts:
        st.info("They share no telling word within the window. Their closeness may be chance.", icon=":material/info:")
        return
    rows = [
        [
            tables.button(one.word, "context", f"{one.word} *" if one.rests_on_few else one.word, link=True),
            *(tables.number(count, ",d") for count in one.counts),
        ]
        for one in why.contexts
    ]
    marked = [at for at, one in enumerate(why.contexts) if one.word == chosen]
    markup = tables.table(rows, ["", "", ""], ["Shared context", *(one.word for one in why.words)], marked=marked)
    tables.show(markup, "contexts", context=lambda word: st.session_state.update(why_context=word))
    starred = any(one.rests_on_few for one in why.contexts)
    few = " A star marks one that rests on one or two documents." if starred else ""
    often = "About how often" if any(one.contexts_sampled for one in why.words) else "How often"
    counts = f"{often} each stands within {window} words of the two.{few}"
    st.caption(f"{counts} Click one for its passages.")
    sheet.keep_text(counts)


def _context_rows(why: Why) -> list[dict[str, object]]:
    return [
        {"context": one.word, "word": found.word, "count": count, "documents": documents}
        for one in why.contexts
        for found, count, documents in zip(why.words, one.counts, one.documents, strict=True)
    ]


def _word(model: ModelInfo, found: WordUse, passages: list[Passage], colour: str) -> None:
    documents = "one document" if found.documents == 1 else f"{found.documents:,} documents"
    tables.heading(found.word, f"occurs {times(found.count)}, in {documents}", colour)
    if found.rests_on_few:
        st.warning(said := "This rests on one or two documents: they hold nearly all its uses.", icon=":material/flag:")
        sheet.keep_text(said)
    quotes.show(model, passages, colour)
    predicted = ", ".join(one.word for one in found.predicts[:8])
    sheet.say(
        f"**The model predicts** {literal(predicted)}",
        how="The model predicts by its output vectors: which words are likelier near this one than anywhere else.",
    )
