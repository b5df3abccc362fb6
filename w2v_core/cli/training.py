"""The commands that read text and train on it."""

import shlex
import sys
from typing import Any

import click

from w2v_core import api
from w2v_core.cli.flags import file_argument, given, name_flag, part_flags, reading_flags, setting_flags
from w2v_core.cli.keeping import show_imported
from w2v_core.cli.output import INTERRUPTED, Occasional, json_flag, note, show
from w2v_core.cli.tuning import show_sweep
from w2v_core.errors import Remedy
from w2v_core.formatting import duration


@click.command()
@file_argument
@reading_flags
@part_flags
@setting_flags(api.CorpusSettings, without="tokens")
@json_flag
def inspect(file: str | None, column: str | None, as_json: bool, **settings: Any) -> None:
    """Show what would be learned from FILE, which may be a folder, or from the sample."""
    found = api.inspect(file, column=column, **given(settings))
    for text in found.notes:
        note(text)
    reading = str(api.Reading(found.encoding, found.separator, found.header, found.sheet))
    top = ", ".join(f"{word} ({count:,})" for word, count in found.top_words[:10])
    show(
        found,
        as_json,
        *[f"Read with   {reading}"] * bool(reading),
        f"Column      {found.column}",
        f"Language    {api.LANGUAGES[found.language]}",
        f"Documents   {found.documents:,} ({found.skipped:,} blank rows skipped, {found.duplicates:,} duplicates)",
        f"Tokens      {found.tokens:,}",
        f"Vocabulary  {found.vocabulary:,} of {found.distinct_words:,} distinct words "
        f"(minimum count {found.min_count:,}, minimum documents {found.min_documents:,})",
        f"Removed     {found.dropped_tokens:,} tokens with the words left out, "
        f"and about {found.subsampled_tokens:,} by subsampling in each epoch",
        f"Top words   {top}",
    )


@click.command()
@file_argument
@name_flag
@reading_flags
@part_flags
@setting_flags(api.Settings, without="tokens")
@json_flag
def train(file: str | None, name: str, column: str | None, as_json: bool, **settings: Any) -> None:
    """Train word2vec on FILE, or on the sample. Ctrl-C stops early and keeps the model."""
    trained = api.train(file, name=name, column=column, on_progress=_ProgressLines(), on_note=note, **given(settings))
    _show_trained(trained, as_json)


@click.command()
@click.argument("name")
@click.option("--device", metavar="cpu", help="Finish on the CPU a run that began on a GPU.")
@json_flag
def resume(name: str, device: str | None, as_json: bool) -> None:
    """Carry on a run, a sweep, an import or a download that ended early. A damaged model is made again."""
    if api.find_model(name).is_sweep:
        done = api.resume(name, device=device, on_note=note)
    else:
        done = api.resume(name, device=device, on_progress=_ProgressLines(), on_note=Occasional())
    if isinstance(done, api.Sweep):
        show_sweep(done, as_json)
    elif isinstance(done, api.Trained):
        _show_trained(done, as_json)
    else:
        show_imported(done, as_json)


@click.command()
@file_argument
@click.option("--name", required=True, help="The start of the two models' names.")
@reading_flags
@click.option("--by", required=True, help="The column that tells the halves apart.")
@click.option("--at", type=float, help="The number or year at which the second half starts.")
@click.option("--value", "values", multiple=True, help="Or one value for each half.")
@setting_flags(api.Settings)
@json_flag
def split(file: str | None, as_json: bool, **options: Any) -> None:
    """Train on two halves of equal size, to compare their neighbours."""
    names = api.split(file, on_note=note, **given(options))
    show({"names": names}, as_json, f"Trained both. Next: {shlex.join(['w2v', 'compare', *names])}")


@click.command()
@click.argument("model")
@json_flag
def diagnose(model: str, as_json: bool) -> None:
    """Say what a run's curves show."""
    findings = api.diagnose(model)
    show(findings, as_json, *_finding_lines(findings) or ["The run made too few reports to tell."])


@click.command()
@json_flag
def doctor(as_json: bool) -> None:
    """Check each device against the CPU and time it. Paste what it prints into a report."""
    found = api.doctor(on_note=note)
    lines = [found.system, ", ".join(f"{name} {version}" for name, version in found.versions.items())]
    for one in found.devices:
        speed = f", {one.words_per_second / 1e6:.1f}M words a second" if one.words_per_second else ""
        lines += [
            "",
            f"{one.name}: {'usable' if one.usable else 'not usable'}{speed}",
            f"  {one.label}",
            f"  {one.reason}",
        ]
    show(found, as_json, *lines, "", f"The default device is {found.default}.")


COMMANDS = (inspect, train, resume, split, diagnose, doctor)


def _show_trained(trained: "api.Trained", as_json: bool) -> None:
    summary = f"{trained.vocabulary:,} words, {duration(trained.train_seconds)} on {trained.device}"
    if stopped := trained.status is api.Status.STOPPED:
        headline = f'Stopped early and kept "{trained.name}": {summary}.'
    elif any(finding.severity is api.Severity.FAILED for finding in trained.diagnosis):
        headline = f'The run went wrong, so don\'t rely on "{trained.name}": {summary}.'
    else:
        headline = f'Trained "{trained.name}": {summary}.'
    show(trained, as_json, headline, *_finding_lines(trained.diagnosis))
    if stopped:
        note(Remedy.resume(trained.name).command)
        sys.exit(INTERRUPTED)


def _finding_lines(findings: "list[api.Finding]") -> list[str]:
    return [f"{finding.title}. {finding.advice}" for finding in findings]


class _ProgressLines:
    """An early line with the estimate, then one every five seconds."""

    def __init__(self) -> None:
        self._next, self._stage = 1.0, 0

    def __call__(self, progress: api.Progress) -> None:
        if progress.stage > self._stage:
            self._stage = progress.stage
            note(f"Stage {progress.stage + 1}: {'spelling' if progress.loss is None else 'a second run, to blend in'}.")
        if progress.scores:
            scores = "  ".join(
                f"{test} {value:.3f} on {items:,} items" for test, (value, items) in progress.scores.items()
            )
            note(f"{f'stage {progress.stage + 1}' if progress.stage else f'epoch {progress.epoch:g}'}  {scores}")
        if progress.loss is None or (progress.seconds < self._next and progress.share < 1):
            return
        self._next = progress.seconds + 5
        held_out = "" if progress.held_out_loss is None else f"  held-out {progress.held_out_loss:.3f}"
        note(
            f"{progress.share:4.0%}  loss {progress.loss:.3f}{held_out}  {progress.words_per_second:,.0f} words/s  "
            f"{duration(progress.seconds_left or 0)} left"
        )
