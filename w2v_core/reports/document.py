"""One HTML file: a report of pins, or a student's answers."""

from collections.abc import Iterable, Sequence
from datetime import date
from html import escape

from w2v_core.reports.markup import markup_of
from w2v_core.reports.pin import Pin
from w2v_core.reports.styles import RESULT_STYLES
from w2v_core.version import VERSION

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title><link rel="icon" href="data:,">
<style>
* {{ box-sizing: border-box }}
body {{ max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #262730; background: white }}
body {{ font: 0.95rem/1.5 system-ui, sans-serif; overflow-wrap: break-word; print-color-adjust: exact }}
h2 {{ margin: 2.5rem 0 0; padding-top: 1rem; border-top: 2px solid #ccc; line-height: 1.25; break-after: avoid }}
pre {{ white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.85rem }}
.by {{ margin-top: 0; color: #595959 }}
.note {{ padding: 0.5rem 0.8rem; background: #f3f6fa; white-space: pre-wrap }}
{styles}
</style>
<body><main><h1>{title}</h1><p class="by">Made with Word2Vec Lab {version} on {today}.</p>
{body}</main></html>
"""


def document(title: str, pins: Sequence[Pin], opening: str = "") -> str:
    """The `opening` is plain text."""
    body = [f"<p><b>{escape(opening)}</b></p>" * bool(opening), *map(_section, pins)]
    body += _methods(one.methods for pin in pins for one in pin.models)
    styles = RESULT_STYLES.read_text(encoding="utf-8")
    return _PAGE.format(title=escape(title), styles=styles, version=VERSION, today=date.today(), body="\n".join(body))


def _section(pin: Pin) -> str:
    by = " · ".join([*(one.name for one in pin.models), pin.created[:10]])
    note = f'<p class="note" dir="auto">{escape(pin.note)}</p>' * bool(pin.note)
    return f'<section><h2>{escape(pin.title)}</h2><p class="by">{escape(by)}</p>{note}{markup_of(pin)}</section>'


def _methods(notes: Iterable[str]) -> list[str]:
    parts = (note.partition("\n") for note in dict.fromkeys(notes))
    sections = [f"<h3>{escape(name)}</h3><pre>{escape(rest)}</pre>" for name, _, rest in parts]
    return ["<h2>Methods</h2>", *sections] if sections else []
