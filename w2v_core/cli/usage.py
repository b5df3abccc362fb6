"""The commands that show how a model's text uses a word."""

from collections.abc import Iterator
from typing import Any

import click

from w2v_core import api
from w2v_core.cli.flags import condition_flags, count_flag
from w2v_core.cli.output import json_flag, marked, note, show
from w2v_core.formatting import times
from w2v_core.spreadsheet import csv_bytes


@click.command()
@click.argument("model")
@click.argument("word")
@click.option("--senses", type=int, help="How many to find.  [default: from the data]")
@click.option("-k", default=3, show_default=True, help="How many passages of each.")
@json_flag
def senses(model: str, word: str, senses: int | None, k: int, as_json: bool) -> None:
    """Show WORD's uses in clusters, each with its share, its typical words and passages."""
    found = api.senses(model, word, senses, k=k, on_note=note)
    if found.too_few and senses is None:
        note(f'"{found.word}" is in too few documents to tell senses apart.')
    show(found, as_json, *_sense_lines(found))


@click.command()
@click.argument("model")
@click.argument("phrase", nargs=-1, required=True)
@count_flag
@click.option("--page", default=1, show_default=True, help="Which page of so many.")
@condition_flags
@click.option("--csv", "as_csv", is_flag=True, help="Print all the passages as CSV.")
@json_flag
def passages(model: str, phrase: tuple[str, ...], as_csv: bool, as_json: bool, **options: Any) -> None:
    """Show the passages that hold a word or a PHRASE, in the order of the file."""
    if as_csv and as_json:
        raise api.UserError("Give only one of --csv and --json.")
    found = api.passages(model, " ".join(phrase), on_note=note, **options)
    if as_csv:
        click.echo(csv_bytes(found.rows()), nl=False)
        return
    lines = (line for one in found.passages for line in ("", one.document, f"  {marked(one)}"))
    show(found, as_json, f"{found.word}: {times(found.count)}, in {found.documents:,} of the documents", *lines)


COMMANDS = (senses, passages)


def _sense_lines(found: "api.Senses") -> Iterator[str]:
    yield f"{found.word}: {times(found.uses)}"
    for sense in found:
        yield from ("", f"{sense.share:.0%}  {', '.join(sense.words)}")
        yield from (f"  {marked(one)}  [{one.document}]" for one in sense.passages)
