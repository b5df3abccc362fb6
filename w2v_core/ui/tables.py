"""Tables that read well on a projector, whose words can be clicked, and their download as CSV.

Users' text enters the markup only through the functions here, which escape it.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

import streamlit as st

from w2v_core.api import ModelInfo
from w2v_core.formatting import times
from w2v_core.spreadsheet import csv_bytes
from w2v_core.ui import downloads, keys, sheet
from w2v_core.ui.text import errors_shown

_LONG_WORD = 15
_SCRIPT = """
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector("div")
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.value
  root.innerHTML = data
  if (focused) {
    const buttons = [...root.querySelectorAll("button")]
    ;(buttons.find((button) => button.dataset.value === focused) ?? buttons[0])?.focus({ preventScroll: true })
  }
  root.onclick = (event) => {
    const button = event.target.closest("button")
    if (button) setTriggerValue("clicked", { ...button.dataset })
  }
}
"""


class Cell(NamedTuple):
    markup: str
    style: str = ""
    tip: str = ""


def text(value: str, *, faint: bool = False) -> Cell:
    return Cell(_isolated(value), "w2v-faint" if faint else "w2v-word")


def number(value: float | None, form: str, *, faint: bool = False) -> Cell:
    return Cell("–" if value is None else format(value, form), "w2v-number w2v-faint" if faint else "w2v-number")


def count(value: int) -> Cell:
    """In five characters at most."""
    short = f"{value:,}" if value < 10_000 else f"{value / 1e3:.0f}k" if value < 999_500 else f"{value / 1e6:.3g}M"
    return Cell(short, "w2v-number w2v-faint", f"Seen {times(value)}")


def dot(colour: str, meaning: str) -> Cell:
    return Cell(f'<span style="color: {colour}">●</span>', tip=meaning)


def button(value: str, action: str = "word", label: str | None = None, *, link: bool = False) -> Cell:
    """A click calls the function that `show` was given for `action`, with `value`."""
    markup = f'<button data-action="{action}" data-value="{escape(value)}">{_isolated(label or value)}</button>'
    return Cell(markup, f"w2v-{action} w2v-link" if link else f"w2v-{action}")


def control(value: str, action: str, label: str, about: str) -> Cell:
    """A button that is no part of the result, so a pin leaves it out. A screen reader says what it is `about`."""
    attributes = f'data-action="{action}" data-value="{escape(value)}" aria-label="{escape(f"{label} {about}")}"'
    return Cell(f"<button data-control {attributes}>{escape(label)}</button>", f"w2v-{action} w2v-link w2v-control")


def table(
    rows: Sequence[Sequence[Cell]],
    widths: Sequence[str],
    header: Sequence[str] = (),
    caption: str = "",
    marked: Collection[int] = (),
    *,
    stacks: bool = False,
) -> str:
    """The `widths` hold while there is room. In less, one that `stacks` gives each row a block of labelled cells."""
    parts = [f"<caption>{escape(caption)}</caption>" if caption else ""]
    parts += [f'<col style="width: {width}">' if width else "<col>" for width in widths]
    if header and rows:
        styles = ("w2v-number" if "w2v-number" in cell.style else "" for cell in rows[0])
        heads = (
            _tag("th" if name else "td", Cell(_isolated(name), style))
            for name, style in zip(header, styles, strict=True)
        )
        parts.append(f'<tr class="w2v-head">{"".join(heads)}</tr>')
    for at, row in enumerate(rows):
        cells = (_tag("td", cell, header[column] if stacks else "") for column, cell in enumerate(row))
        parts.append(f'<tr class="{"w2v-marked" if at in marked else ""}">{"".join(cells)}</tr>')
    return f'<div class="w2v-table{" w2v-stacks" * stacks}"><table class="w2v-list">{"".join(parts)}</table></div>'


def heading(title: str, detail: str, colour: str) -> None:
    sheet.html(heading_markup(title, detail, colour))


def heading_markup(title: str, detail: str, colour: str) -> str:
    dot = f'<span style="color: {colour}" aria-hidden="true">●</span>'
    return f'<div class="w2v-heading">{dot} <b><bdi>{escape(title)}</bdi></b> {escape(detail)}</div>'


def show(markup: str, name: str, quotes: ModelInfo | None = None, /, **actions: Callable[[str], object]) -> None:
    """As `sheet.html`, with buttons that work."""
    key = keys.unique("table", name)

    def clicked() -> None:
        click = st.session_state[key].clicked
        if click and click.get("action") in actions:
            with errors_shown():
                actions[click["action"]](str(click.get("value")))

    # Declared at each use: a component belongs to the running server, and this module may outlive one.
    component = st.components.v2.component("w2v_table", html="<div></div>", js=_SCRIPT, isolate_styles=False)
    component(data=markup, key=key, on_clicked_change=clicked)
    sheet.keep_markup(markup, quotes)


def csv_button(name: str, rows: Callable[[], Iterable[Mapping[str, object]]], label: str = "CSV") -> None:
    """`rows` is called only on a click."""
    downloads.download_button(label, f"{name}.csv", lambda: csv_bytes(rows()))


def _isolated(value: str) -> str:
    """Only a very long word may be broken to fit."""
    long = ' class="w2v-long"' * any(len(word) > _LONG_WORD for word in value.split())
    return f"<bdi{long}>{escape(value)}</bdi>"


def _tag(name: str, cell: Cell, label: str = "") -> str:
    extras = "".join(
        f' {key}="{escape(value)}"' for key, value in (("title", cell.tip), ("data-label", label)) if value
    )
    return f'<{name} class="{cell.style}"{extras}>{cell.markup}</{name}>'
