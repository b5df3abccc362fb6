"""A word, or a few, in each period: charts, and a table of neighbours."""

import re
from functools import partial

import streamlit as st

from w2v_core import api
from w2v_core.api import ModelInfo, Period, Trend
from w2v_core.formatting import rate, times
from w2v_core.ui import colours, dialogs, part_picker, quotes, sheet, state, tables
from w2v_core.ui.text import literal, note
from w2v_core.ui.words import trend_charts

_MANY_DOCUMENTS = 20
_LARGE_SWING = 0.35
_TOWARDS = 'A word, or an axis as in "he - she". It is the mean cosine with what each use\'s surroundings suggest.'


def show(model: ModelInfo, text: str) -> None:
    every = api.other_columns(model)
    if not (columns := api.columns_to_group_by(model)):
        st.info(literal(f"The text of {model.name} has no column, such as a year, to follow a word by."))
        return
    with (bar := st.container(horizontal=True, vertical_alignment="bottom", gap="small")):
        with st.container(width=190):
            by = state.select("By", "over", {name: name for name in columns})
        step = None
        if span := api.describe_other_column(model, by).span:
            with st.container(width=140):
                step = state.number("Period", f"step_{model.run.text.table[:6]}_{every.index(by)}", span.step)
        with st.container(width=220):
            towards = state.typed("Closeness to", "towards", placeholder="A word, or he - she", help=_TOWARDS).strip()
        part = part_picker.choose_filter(model)
    body, is_axis = st.container(), bool(re.search(r"\s[-–−]\s", towards))
    near, axis = (None, towards) if is_axis else (towards, None)
    with st.spinner("Reading each period", show_time=True):
        found = api.trend(model, text, by, step=step, near=near, axis=axis, part=part, on_note=note)
    sheet.about(f"{text}, by {by}", model)
    with bar:
        tables.csv_button("trend", found.rows)
    with body:
        charts, listed = st.columns([6, 5], gap="medium")
        with listed:
            several = {word: word for word in found.senses}
            word = state.view("of", several, "Word") if len(several) > 1 else next(iter(several))
        periods = [one for one in found if one.word == word]
        with charts, st.container(gap="xxsmall"):
            only = f" :gray[Only where {literal(f'{part.column} is {part}')}.]" if part else ""
            sheet.say(_summary(found, periods) + only)
            trend_charts.show(found, word)
        with listed:
            tables.show(_table(periods), "periods", period=partial(_open_period, model, periods))
            st.caption("Its nearest words, as each period uses it. Click a period for passages.")


def _summary(found: Trend, periods: list[Period]) -> str:
    """It reads figures off the charts, and is no test."""
    word = literal(periods[0].word)
    if not (told := [one for one in periods if not one.too_little_text]) or not any(one.count for one in told):
        return f"**{word}** is too rare to follow: {times(sum(one.count for one in periods))} in all."
    shares = {one.label: one.senses for one in told if one.senses and one.documents_with_word >= _MANY_DOCUMENTS}
    if len(shares) > 1:
        (first, start), *_, (last, end) = shares.items()
        at = max(range(len(start)), key=lambda at: end[at] - start[at])
        if found.step and end[at] - start[at] >= _LARGE_SWING and (words := found.senses[periods[0].word][at]):
            swing = f"from **{start[at]:.0%}** of its uses in {_named(first)} to **{end[at]:.0%}** in {_named(last)}"
            return f"The sense “{literal(', '.join(words[:2]))}” of **{word}** goes {swing}."
    most, least = max(told, key=lambda one: one.low), min(told, key=lambda one: one.high)
    if most.low <= least.high:
        return f"No difference in the frequency of **{word}** stands out: all the intervals overlap."
    top, latest = max(told, key=lambda one: (one.documents_with_word >= 5, one.per_million)), told[-1]
    since = f" In {_named(latest.label)} it has {rate(latest.per_million)}." if found.step and latest is not top else ""
    return (
        f"**{word}** is most frequent in **{_named(top.label)}**, at {rate(top.per_million)} per million words.{since}"
    )


def _named(label: str) -> str:
    return f"the {label}" if re.fullmatch(r"\d+0s", label) else literal(label)


def _table(periods: list[Period]) -> str:
    rows = []
    for one in periods:
        near = tables.text(", ".join(one.neighbours[: 2 if one.caution else 4])).markup
        caution = tables.text(one.caution).markup if one.caution else ""
        words = f'{near} <i class="w2v-faint">{f"({caution})" if near and caution else caution}</i>'
        label = tables.button(one.label, "period", link=True) if one.count else tables.text(one.label, faint=True)
        rows.append([label, tables.count(one.count), tables.Cell(words)])
    width = min(11, 1.4 + 0.6 * max(len(one.label) for one in periods))
    return tables.table(rows, [f"{width}em", "3.4em", ""], ["", "Count", "Neighbours"])


def _open_period(model: ModelInfo, periods: list[Period], label: str) -> None:
    if period := next((one for one in periods if one.label == label), None):
        dialogs.open_dialog(literal(f"{period.word} in {label}"), lambda: _passages(model, period), "medium")


def _passages(model: ModelInfo, period: Period) -> None:
    sheet.about(f"{period.word} in {period.label}", model)
    near = f" Near it more than elsewhere: **{literal(', '.join(period.contexts))}**." if period.contexts else ""
    sheet.say(
        f"It occurs {times(period.count)}, in {period.documents_with_word:,} of {period.documents:,} documents.{near}"
    )
    quotes.show(model, period.passages, colours.BLUE)
