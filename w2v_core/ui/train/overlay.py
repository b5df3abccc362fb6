"""Other runs, drawn over one."""

from collections.abc import Sequence
from html import escape

from w2v_core import api
from w2v_core.api import DECLARED, ModelInfo
from w2v_core.ui import colours, sheet, state
from w2v_core.ui.settings_form import value_label
from w2v_core.ui.text import literal


def chosen(run: ModelInfo, runs: Sequence[ModelInfo]) -> list[ModelInfo]:
    """At first, the one before it on the same text."""
    others = {one.name: one for one in runs if one is not run and one.usable}
    before = [one.name for one in runs[runs.index(run) + 1 :] if one.usable and one.run.text.same_text(run.run.text)]
    if not others:
        return []
    names = state.some(
        "Overlay other runs", f"overlay_{run.id[:6]}", list(others), len(colours.EARLIER_RUNS), before[:1]
    )
    return [others[name] for name in names]


def legend(runs: Sequence[ModelInfo]) -> None:
    """Each run's colour and how it differs, and one note if their losses can't be compared."""
    if len(runs) < 2:
        return
    differing, lines = api.settings_that_differ(runs), []
    same_text = all(one.run.text.same_text(runs[0].run.text) for one in runs)
    for one, colour in zip(runs, (colours.BLUE, *colours.EARLIER_RUNS), strict=False):
        said = [
            f"{DECLARED[name].spec.label.lower()} {value_label(getattr(one.run.settings, name))}" for name in differing
        ]
        text = ", ".join(said if same_text else [str(one.run.text), *said]) or "the same settings"
        dash = f'<b style="color: {colour}" aria-hidden="true">━</b>'
        lines.append(f"<span>{dash} <b><bdi>{escape(one.name)}</bdi></b>: {escape(text)}</span>")
    sheet.html(f'<div class="w2v-note w2v-legend">{"".join(lines)}</div>')
    if caution := api.loss_caution(runs):
        sheet.caption(f":material/info: {literal(caution)}")
