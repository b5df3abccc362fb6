"""Results go to stdout, as lines or as JSON, and notes to stderr."""

import json
import re
import time
from collections.abc import Iterable, Sequence

import click

from w2v_core import api
from w2v_core.formatting import times

INTERRUPTED = 130  # the shell's status for Ctrl-C

json_flag = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def printable(text: str) -> str:
    """Control characters in a user's words and names are shown, not sent to the terminal."""
    return "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else ascii(c)[1:-1] for c in text)


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def note_with_flags(text: str) -> None:
    note(with_flags(text, [click.get_current_context().command]))


def with_flags(message: str, commands: Iterable[click.Command]) -> str:
    """A message names a notebook's keywords, in backticks. This puts the flags of these commands in their place."""
    options = (one for command in commands for one in command.params if isinstance(one, click.Option))
    flags = {option.name: option.opts[0] for option in options}
    return re.sub(r"`(\w+)`", lambda keyword: flags.get(keyword[1], keyword[0]), message)


def show(result: object, as_json: bool, *lines: str) -> None:
    click.echo(json.dumps(result) if as_json else "\n".join(map(printable, lines)))


def show_words(found: "Sequence[api.Neighbour]", as_json: bool) -> None:
    rows = [[f"{one.similarity:7.4f}", one.word, f"seen {times(one.count)}" if one.count else ""] for one in found]
    show(found, as_json, *columns(rows))


def marked(passage: "api.Passage") -> str:
    """On one line, with stars around its words."""
    text = passage.text
    for start, end in sorted(filter(None, [passage.word_span, passage.context_span]), reverse=True):
        text = f"{text[:start]}*{text[start:end]}*{text[end:]}"
    return " ".join(text.split())


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]


class Occasional:
    """Passes on the first note, then one every two seconds."""

    def __init__(self) -> None:
        self._next = 0.0

    def __call__(self, text: str) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 2
            note_with_flags(text)
