"""One word's two lists of neighbours, with lines between those that they share."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial

import streamlit as st

from w2v_core.analysis.examples import example_words
from w2v_core.analysis.lookup import typed_word
from w2v_core.analysis.neighbours import nearest
from w2v_core.analysis.word_comparison import Ranked, WordComparison, compare_word
from w2v_core.ui import colours, state, tables, why_dialog
from w2v_core.ui.compare.pair import Pair
from w2v_core.ui.compare.seed_panel import seed_panel
from w2v_core.ui.model_picker import opened
from w2v_core.ui.word_view import found_word, vector_strip
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

_SIDES = [45.5, 9, 45.5]  # as in the style sheet
_CASE_HELP = (
    "A word in lower case takes the case that your corpus mostly gives it: paris is Paris. "
    'Put it in quotation marks, "paris", to take it as it stands.'
)


def ask_word(entry: Entry) -> str:
    return state.typed("Word", "word", example_words(opened(entry).words)[0], help=_CASE_HELP)


def show(workspace: Workspace, entries: Sequence[Entry]) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        text = ask_word(entries[0])
        count = st.slider("Neighbours", 5, 30, 10, key="k", bind="query-params")
        whole = len(entries) == 2 and st.toggle(
            "Whole vocabularies",
            key="whole",
            bind="query-params",
            help="Off, both lists are drawn from the words that both models have, so that their ranks compare.",
        )
    if not text.strip():
        st.info("Type a word to see its neighbours.", icon=":material/search:")
        return
    cells = st.columns(_SIDES, gap=None)[::2]
    forms = []
    for entry, cell, colour in zip(entries, cells, colours.SIDES, strict=False):
        with cell:
            if form := found_word(workspace, entry, text, input_key="word", beside=entries):
                tables.heading(form, f"in {entry.name}{_case_note(entry, text, form)}", colour)
            forms.append(form)
    if len(forms) == 2 and forms[0] and forms[1]:
        pair = Pair(workspace, (entries[0], entries[1]))
        chance = pair.chance
        found = compare_word(pair.shared, (forms[0], forms[1]), count, whole=whole, chance=chance)
        lists = list(found.lists)
        _joined_lists(found, entries, [len(some) for some in chance.repeats])
        st.markdown(_verdict(found, None if whole else len(pair.shared), chance.name))
        seed_panel(workspace, entries)
    elif len(forms) == 1 and forms[0]:  # beside itself, for the seeds
        pair = Pair(workspace, (entries[0], entries[0]))
        lists = [compare_word(pair.shared, (forms[0], forms[0]), count, whole=True, chance=pair.chance).lists[0]]
        with cells[0]:
            markup = _list(entries, 0, lists[0], seeds=len(pair.chance.repeats[0]))
            tables.show(markup, "list_0", **_actions(entries, forms))
        seed_panel(workspace, entries)
    else:
        lists = [
            [Ranked(*one, None, None) for one in nearest(opened(entry), form, count)] if form else []
            for entry, form in zip(entries, forms, strict=True)
        ]
        for side, (cell, ranked) in enumerate(zip(cells, lists, strict=False)):
            with cell:
                tables.show(_list(entries, side, ranked), f"list_{side}", **_actions(entries, forms))
    if any(forms):
        with controls:
            uses = [(entry, form) for entry, form in zip(entries, forms, strict=True) if form and entry.is_run]
            if uses and st.button("Passages", icon=":material/format_quote:", help="Read how the text uses this word."):
                why_dialog.show_uses(workspace, uses)
            tables.csv_button("neighbours", lambda: _rows(entries, forms, lists))
        _vectors(entries, forms)


def _case_note(entry: Entry, text: str, form: str) -> str:
    model = opened(entry)
    others = [model.words[row] for row in model.rows.any_case(form) if model.words[row] != form]
    if others:
        return f", which also has {', '.join(others[:3])}"
    return "" if form == typed_word(text).strip('"') else ", which has it only so"


def _actions(entries: Sequence[Entry], forms: Sequence[str | None]) -> dict[str, Callable[[str], object]]:
    sides = enumerate(zip(entries, forms, strict=True))
    whys = {f"why{side}": partial(why_dialog.ask, entry, form) for side, (entry, form) in sides if form}
    return {"word": partial(state.remember, "word"), **whys}


def _list(
    entries: Sequence[Entry], side: int, ranked: Sequence[Ranked], marked: Sequence[int] | None = None, seeds: int = 0
) -> str:
    """`marked` holds the rows that the other list has too; None if there is no other list."""
    rows = [
        [
            tables.number(rank, "d", faint=True),
            tables.button(one.word),
            tables.number(one.similarity, ".4f", faint=True),
        ]
        for rank, one in enumerate(ranked, start=1)
    ]
    header, widths = ["", "Neighbour", "Cosine"], ["2.2em", "", "4.4em"]
    if seeds:
        header, widths = [*header, "Other seeds"], [*widths, "5.2em"]
        for row, one in zip(rows, ranked, strict=True):
            dots = "●" * (one.recurs or 0) + "○" * (seeds - (one.recurs or 0))
            row.append(tables.Cell(dots, "w2v-number", f"On the list under {one.recurs} of {seeds} other seeds"))
    if entries[side].is_run:
        header, widths = [*header[:2], "", *header[2:]], [*widths[:2], "3.2em", *widths[2:]]
        for row, one in zip(rows, ranked, strict=True):
            row[2:2] = why_dialog.cell(entries[side], one.word, f"why{side}")
    if marked is not None:
        header, widths = [*header, "Rank opposite"], [*widths, "6em"]
        for row, one in zip(rows, ranked, strict=True):
            row.append(tables.number(one.other_rank, ",d"))
    return tables.table(rows, widths, header, marked=marked or ())


def _joined_lists(found: WordComparison, entries: Sequence[Entry], seeds: list[int]) -> None:
    left, right = (
        _list(entries, side, found.lists[side], [link[side] - 1 for link in found.links], seeds[side])
        for side in (0, 1)
    )
    rows = max(1, *map(len, found.lists))
    lines = "".join(f'<line x1="0" y1="{a - 0.5}" x2="1" y2="{b - 0.5}"/>' for a, b in found.links)
    links = f'<svg viewBox="0 0 1 {rows}" preserveAspectRatio="none" style="height: {1.85 * rows}rem">{lines}</svg>'
    tables.show(f'<div class="w2v-pair">{left}{links}{right}</div>', "lists", **_actions(entries, found.words))


def _verdict(found: WordComparison, shared: int | None, chance: str) -> str:
    both = len(found.links)
    among = "of each model's own words" if shared is None else f"among the {shared:,} words that both models have"
    text = f"**{both} of {found.length} neighbours {'is' if both == 1 else 'are'} on both lists**, {among}. "
    if found.judged is None or (noise := found.judged.noise) is None:
        return text + "Each model's cosines have their own scale, so compare the ranks."
    k, overlap = found.judged.k, found.judged.overlaps[0]
    text += (
        f"  \nThe {found.judged.pool:,} most frequent words make a steadier test. Of the nearest {k} among those, they "
        f"share {overlap * k:.0f}, where {chance} share {noise.expected[0] * k:.0f}: "
    )
    return text + ("**a real difference**." if overlap < noise.floor[0] else "**that may be noise**.")


def _vectors(entries: Sequence[Entry], forms: Sequence[str | None]) -> None:
    for side, (entry, form, cell) in enumerate(zip(entries, forms, st.columns(_SIDES, gap=None)[::2], strict=False)):
        if form:
            with cell, st.container(gap="xxsmall"):
                vector_strip(opened(entry)[form], f"strip_{side}")


def _rows(
    entries: Sequence[Entry], forms: Sequence[str | None], lists: Sequence[Sequence[Ranked]]
) -> list[dict[str, object]]:
    return [
        {"model": entry.name, "of": form, "rank": rank, **asdict(one)}
        for entry, form, ranked in zip(entries, forms, lists, strict=True)
        for rank, one in enumerate(ranked, start=1)
    ]
