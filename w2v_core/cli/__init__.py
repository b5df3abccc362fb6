"""The `w2v` command: flags in, results on stdout, progress on stderr."""

import io
import shlex
import sys
from typing import Any

import click

from w2v_core import Workspace, api
from w2v_core.cli import questions, serving
from w2v_core.cli.flags import column_flag, file_argument, given, name_flag, part_flags, setting_flags
from w2v_core.cli.output import Occasional, json_flag, note, printable, show
from w2v_core.corpus.settings import CorpusSettings
from w2v_core.errors import UserError, describe
from w2v_core.training.progress import Progress, duration
from w2v_core.training.settings import Settings
from w2v_core.vectors.catalogue import CATALOGUE, DEFAULT_WORDS
from w2v_core.version import VERSION

_INTERRUPTED = 130  # the shell's status for Ctrl-C


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION)
def w2v() -> None:
    """Learn, train and compare word embeddings. Models are kept in W2V_HOME, else in your user-data folder."""


@w2v.command()
@file_argument
@column_flag
@part_flags
@setting_flags(CorpusSettings)
@json_flag
def inspect(file: str | None, column: str | None, as_json: bool, **settings: Any) -> None:
    """Show what would be learned from FILE, or from the sample."""
    result = api.inspect(file, column=column, **given(settings))
    for text in result["notes"]:
        note(text)
    top = ", ".join(f"{word} ({count:,})" for word, count in result["top_words"][:10])
    show(
        result,
        as_json,
        f"Column      {result['column']}",
        f"Documents   {result['documents']:,} ({result['skipped']:,} blank rows skipped)",
        f"Tokens      {result['tokens']:,}",
        f"Vocabulary  {result['vocabulary']:,} of {result['distinct_words']:,} distinct words "
        f"(minimum count {result['min_count']:,}, minimum documents {result['min_documents']:,})",
        f"Removed     {result['dropped_tokens']:,} tokens with the words left out, "
        f"and about {result['subsampled_tokens']:,} by subsampling in each epoch",
        f"Top words   {top}",
    )


@w2v.command()
@file_argument
@name_flag
@column_flag
@part_flags
@setting_flags(Settings)
@json_flag
def train(file: str | None, name: str, column: str | None, as_json: bool, **settings: Any) -> None:
    """Train word2vec on FILE, or on the sample. Ctrl-C stops early and keeps the model."""
    result = api.train(file, name=name, column=column, on_progress=_ProgressLines(), on_note=note, **given(settings))
    _show_trained(result, as_json)


@w2v.command()
@click.argument("name")
@json_flag
def resume(name: str, as_json: bool) -> None:
    """Carry on a run that was stopped or interrupted, or a download."""
    result = api.resume(name, on_progress=_ProgressLines(), on_note=Occasional())
    (_show_trained if "engine" in result else _show_imported)(result, as_json)


@w2v.command()
@file_argument
@click.option("--name", required=True, help="The start of the two models' names.")
@column_flag
@click.option("--by", required=True, help="The column that tells the halves apart.")
@click.option("--at", type=float, help="The number or year at which the second half starts.")
@click.option("--value", "values", multiple=True, help="Or one value for each half.")
@setting_flags(Settings)
@json_flag
def split(file: str | None, as_json: bool, **options: Any) -> None:
    """Train on two halves of equal size, and on a shuffled split to measure chance."""
    names = api.split(file, on_note=note, **given(options))
    show({"names": names}, as_json, f"Trained both. Next: {shlex.join(['w2v', 'compare', *names])}")


@w2v.command("import")
@click.argument("file")
@name_flag
@click.option("--limit", type=int, help="Take only the file's first N words.  [default: all]")
@json_flag
def import_(file: str, name: str, limit: int | None, as_json: bool) -> None:
    """Import word2vec's binary or text format, GloVe's, or fastText's .vec, plain or compressed."""
    _show_imported(api.import_vectors(file, name=name, limit=limit, on_note=Occasional()), as_json)


@w2v.command()
@click.argument("source", type=click.Choice(list(CATALOGUE), case_sensitive=False))
@click.option("--name", help="What to call the model.  [default: after the source]")
@click.option("--limit", type=int, help=f"Stop after the N most frequent words.  [default: {DEFAULT_WORDS}]")
@click.option("--all", "everything", is_flag=True, help="Take the whole file, and verify its checksum.")
@json_flag
def download(source: str, name: str | None, limit: int | None, everything: bool, as_json: bool) -> None:
    """Download pretrained vectors. After Ctrl-C or a broken connection, the same command carries on."""
    if everything and limit is not None:
        raise UserError("Give either --limit or --all.")
    limit = None if everything else DEFAULT_WORDS if limit is None else limit
    _show_imported(api.download(source, name=name, limit=limit, on_note=Occasional()), as_json)


@w2v.command("list")
@json_flag
def list_(as_json: bool) -> None:
    """List the models and runs."""
    found = api.list_models()
    width = max((len(row["name"]) for row in found), default=0)
    lines = [
        f"{row['name']:{width}}  {row['kind']:10}  {row['status']:11}"
        + (f"  {row['words']:,} x {row['dim']}" if row["words"] else f"  {row['problem'] or ''}")
        for row in found
    ]
    show(found, as_json, *lines or ["No models yet. Start with: w2v train --name sample"])


@w2v.command()
@click.argument("model")
@click.argument("out")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@json_flag
def export(model: str, out: str, force: bool, as_json: bool) -> None:
    """Write word2vec's binary (OUT.bin) or text (OUT.txt, .gz to compress), or the Projector's pair (OUT.tsv)."""
    result = api.export(model, out, force=force)
    show(result, as_json, f"Wrote {result['words']:,} words to {' and '.join(result['paths'])}.")


@w2v.command()
@click.argument("model")
@click.option("--yes", is_flag=True, help="Don't ask first.")
@json_flag
def delete(model: str, yes: bool, as_json: bool) -> None:
    """Delete a model."""
    from w2v_core.workspace import models

    name = models.find(Workspace.default(), model).name
    if not yes:
        click.confirm(f'Delete "{printable(name)}" for good?', abort=True, err=True)
    show(api.delete(model), as_json, f'Deleted "{model}".')


for _command in (serving.app, *questions.COMMANDS):
    w2v.add_command(_command)


def _show_trained(result: dict[str, Any], as_json: bool) -> None:
    stopped = result["status"] == "stopped"
    summary = f"{result['vocabulary']:,} words, {duration(result['train_seconds'])} on {result['device']}"
    show(result, as_json, f'{"Stopped early and kept" if stopped else "Trained"} "{result["name"]}": {summary}.')
    if stopped:
        note(f"To carry on: {shlex.join(['w2v', 'resume', result['name']])}")
        sys.exit(_INTERRUPTED)


def _show_imported(result: dict[str, Any], as_json: bool) -> None:
    show(result, as_json, f'Imported "{result["name"]}": {result["words"]:,} words, {result["dim"]} dimensions.')


class _ProgressLines:
    """An early line with the estimate, then one every five seconds."""

    def __init__(self) -> None:
        self._next = 1.0

    def __call__(self, progress: Progress) -> None:
        if progress.scores:
            scores = "  ".join(
                f"{test} {value:.3f} on {items:,} items" for test, (value, items) in progress.scores.items()
            )
            note(f"epoch {progress.epoch:g}  {scores}")
        if progress.loss is None or (progress.seconds < self._next and progress.share < 1):
            return
        self._next = progress.seconds + 5
        held_out = "" if progress.held_out_loss is None else f"  held-out {progress.held_out_loss:.3f}"
        note(
            f"{progress.share:4.0%}  loss {progress.loss:.3f}{held_out}  {progress.words_per_second:,.0f} words/s  "
            f"{duration(progress.seconds_left or 0)} left"
        )


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the letters of a user's words
    try:
        w2v.main(prog_name="w2v", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        note(f"Error: {error.format_message()} See --help.")
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(_INTERRUPTED)
    except (UserError, OSError) as error:
        note(f"Error: {describe(error)}")
        sys.exit(1)
