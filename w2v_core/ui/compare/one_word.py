"""One word's two lists of neighbours, with lines between those that they share."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import ComparedWord, Form, ModelInfo, Neighbours, Ranked
from w2v_core.formatting import chance, effect
from w2v_core.ui import colours, listing, sheet, state, tables, why_dialog, word_view
from w2v_core.ui.actions import button
from w2v_core.ui.compare.linked_figure import linked_lists
from w2v_core.ui.compare.seed_panel import seed_panel
from w2v_core.ui.text import literal

_SIDES = [45.5, 9, 45.5]  # as in the style sheet
_CASE_HELP = (
    "A word in lower case takes the case that your text mostly gives it: paris is Paris. "
    'Put it in quotation marks, "paris", to take it as it stands.'
)


def _ask_word(model: ModelInfo) -> str:
    return state.typed("Word", "word", api.examples(model).words[0], help=_CASE_HELP)


def show(models: Sequence[ModelInfo]) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        text = _ask_word(models[0])
        count = st.slider("Neighbours", 5, 30, 10, key="k", bind="query-params")
        whole = len(models) == 2 and st.toggle(
            "Whole vocabularies",
            key="whole",
            bind="query-params",
            help="Off, both lists are drawn from the words that both models have, so that their ranks compare.",
        )
    if not text.strip():
        st.info("Type a word to see its neighbours.", icon=":material/search:")
        return
    sheet.about(f"The neighbours of {text.strip()}", *models)
    cells = st.columns(_SIDES, gap=None)[::2]
    forms: list[Form | None] = []
    options = listing.chosen()
    for model, cell, colour in zip(models, cells, colours.SIDES, strict=False):
        with cell:
            if form := word_view.found_word(model, text, input_key="word", beside=models):
                word_view.heading(form, f"in {model.name}{_case_note(form)}", colour)
            forms.append(form)
    if len(forms) == 2 and all(forms):
        with st.spinner("Matching the two vocabularies"):
            found = api.compare_word(models[0], models[1], text, count, whole_vocabulary=whole, **options)
        lists, floors = [found.a, found.b], found.min_counts
        _joined_lists(found, models, forms)
        sheet.say(_verdict(found, None if whole else api.shared_words(models[0], models[1]).words))
    elif len(forms) == 1 and forms[0]:  # beside itself, for the seeds
        found = api.compare_word(models[0], models[0], text, count, whole_vocabulary=True, **options)
        lists, floors = [found.a], found.min_counts[:1]
        with cells[0]:
            tables.show(_list(models, forms, 0, found.a, seeds=found.seeds[0]), "list_0", **_actions(models, forms))
    else:
        alone = [
            api.neighbours(model, form.word, count, **options) if form else Neighbours()
            for model, form in zip(models, forms, strict=True)
        ]
        lists = [[Ranked(**one, other_rank=None, recurs=None) for one in some] for some in alone]
        floors = [some.min_count for some in alone]
        for side, (cell, ranked) in enumerate(zip(cells, lists, strict=False)):
            with cell:
                tables.show(_list(models, forms, side, ranked), f"list_{side}", **_actions(models, forms))
    if any(forms):
        sides = list(zip(models, forms, floors, strict=True))
        listing.floor_line({model.name: floor for model, form, floor in sides if form and model.trained})
        if all(form and not form.guess for form in forms):
            seed_panel(models)
        with controls:
            uses = [(model, form.word) for model, form, _ in sides if form and model.trained and not form.guess]
            if uses and button("Passages", icon=":material/format_quote:", help="Read how the text uses this word."):
                why_dialog.show_uses(uses)
            tables.csv_button("neighbours", lambda: _rows(models, forms, lists))


def _case_note(form: Form) -> str:
    if form.other_cases:
        return f", which also has {', '.join(form.other_cases[:3])}"
    return "" if form.as_typed else ", which has it only so"


def _actions(models: Sequence[ModelInfo], forms: Sequence[Form | None]) -> dict[str, Callable[[str], object]]:
    def walk(model: ModelInfo, word: str) -> None:
        recased = api.usual_spellings(model, [word], beside=[other for other in models if other is not model])
        state.remember("word", f'"{word}"' if recased else word)

    actions: dict[str, Callable[[str], object]] = {}
    for side, (model, form) in enumerate(zip(models, forms, strict=True)):
        if form:
            actions |= {f"word{side}": partial(walk, model), f"why{side}": partial(why_dialog.ask, model, form.word)}
    return actions


def _list(
    models: Sequence[ModelInfo],
    forms: Sequence[Form | None],
    side: int,
    ranked: Sequence[Ranked],
    marked: Sequence[int] | None = None,
    seeds: int = 0,
) -> str:
    """`marked` holds the rows that the other list has too; None if there is no other list."""
    rows = [
        [
            tables.number(rank, "d", faint=True),
            tables.button(one.word, f"word{side}"),
            tables.Cell(f"{one.similarity:.2f}", "w2v-number w2v-faint", f"{one.similarity:.4f}"),
            *([] if one.count is None else [tables.count(one.count)]),
        ]
        for rank, one in enumerate(ranked, start=1)
    ]
    header, widths = ["", "Neighbour", "Cosine"], ["2.2em", "", "3.4em"]
    if models[side].trained:
        header, widths = [*header, "Count"], [*widths, "3.3em"]
    if seeds:
        header, widths = [*header, "Other seeds"], [*widths, "4.6em"]
        for row, one in zip(rows, ranked, strict=True):
            dots = "●" * (one.recurs or 0) + "○" * (seeds - (one.recurs or 0))
            row.append(tables.Cell(dots, "w2v-number", f"On the list under {one.recurs} of {seeds} other seeds"))
    if models[side].trained and (form := forms[side]) and not form.guess:
        header, widths = [*header[:2], "", *header[2:]], [*widths[:2], "3.2em", *widths[2:]]
        for row, one in zip(rows, ranked, strict=True):
            row[2:2] = why_dialog.cell(models[side], one.word, f"why{side}")
    if marked is not None:
        header, widths = [*header, "Rank opposite"], [*widths, "6em"]
        for row, one in zip(rows, ranked, strict=True):
            row.append(tables.number(one.other_rank, ",d"))
    return tables.table(rows, widths, header, "" if marked is None else models[side].name, marked or ())


def _joined_lists(found: ComparedWord, models: Sequence[ModelInfo], forms: Sequence[Form | None]) -> None:
    lists, seeds = (found.a, found.b), found.seeds
    left, right = (
        _list(models, forms, side, lists[side], [link[side] - 1 for link in found.links], seeds[side])
        for side in (0, 1)
    )
    rows = max(1, *map(len, lists))
    lines = "".join(f'<line x1="0" y1="{a - 0.5}" x2="1" y2="{b - 0.5}"/>' for a, b in found.links)
    box = f'viewBox="0 0 1 {rows}" preserveAspectRatio="none" style="height: {1.85 * rows}rem"'
    links = f'<svg {box} aria-hidden="true">{lines}</svg>'
    tables.show(f'<div class="w2v-pair">{left}{links}{right}</div>', "lists", **_actions(models, forms))
    words = " and ".join(dict.fromkeys(form.word for form in forms if form))
    sheet.keep_figure(f"The neighbours of {words}", lambda: linked_lists(found, [one.name for one in models]))


def _verdict(found: ComparedWord, shared: int | None) -> str:
    both, length = len(found.links), min(len(found.a), len(found.b))
    among = "of each model's own words" if shared is None else f"among the {shared:,} words that both models have"
    text = f"**{both} of {length} neighbours {'is' if both == 1 else 'are'} on both lists**, {among}. "
    text += "Each model's cosines have their own scale, so compare the ranks."
    if (judged := found.against_noise) is None:
        return text
    if judged.percentile is not None or judged.noise_overlap is not None:
        both = round(judged.overlap * judged.neighbours)
        text += f"  \nOf its nearest {judged.neighbours} frequent words, the models share {both}."
    if judged.percentile is not None:
        text += f" That is {_standing(judged.percentile)}."
    if judged.noise_overlap is not None:
        text += f" Other seeds of one model share {judged.noise_overlap * judged.neighbours:.0f}."
    if judged.q is not None:
        tested = f"(effect {effect(judged.effect)}, {literal(chance('q', judged.q))})"
        said = "**its use differs**" if judged.beyond_noise else "**no difference in its use shows**"
        text += f"  \nTested on {found.tested_on}, {said} {tested}."
    elif found.tested_on:
        text += "  \nIt is in too few documents to test whether its use differs."
    return text


def _standing(percentile: float) -> str:
    if 0.25 < percentile < 0.75:
        return f"**usual for a word as frequent**: {percentile:.0%} of those share fewer"
    share = min(0.99, max(percentile, 1 - percentile))
    return f"**{'more' if percentile > 0.5 else 'fewer'} than for {share:.0%} of the words about as frequent**"


def _rows(
    models: Sequence[ModelInfo], forms: Sequence[Form | None], lists: Sequence[Sequence[Ranked]]
) -> list[dict[str, object]]:
    return [
        {"model": model.name, "of": form.word, "rank": rank, **one, "count": one.count, "guess": one.guess}
        for model, form, ranked in zip(models, forms, lists, strict=True)
        if form
        for rank, one in enumerate(ranked, start=1)
    ]
