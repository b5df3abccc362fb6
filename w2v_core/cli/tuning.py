"""The commands that try settings and rank runs."""

import re
import shlex
import sys
from typing import Any

import click

from w2v_core import api
from w2v_core.cli.flags import file_argument, given, part_flags, reading_flags, setting_flags
from w2v_core.cli.output import INTERRUPTED, columns, json_flag, note, show
from w2v_core.errors import Remedy, UserError
from w2v_core.formatting import duration, size_text


@click.command()
@file_argument
@click.option("--name", required=True, help="What to call the sweep.")
@click.option("--vary", multiple=True, metavar="SETTING=A,B,C", help="A setting and its values. Give it once or twice.")
@click.option("--search", type=float, metavar="SECONDS", help="Or look for good settings, but for those that you give.")
@click.option("--seeds", type=int, help="With --vary: the runs for each value.  [default: 3]")
@click.option("--score", metavar="|".join(api.BUILT_IN), help="A built-in score.  [default: mean, of the three tests]")
@click.option("--pairs", metavar="FILE", help="Or your own: two words on each line, and perhaps a rating.")
@click.option("--analogies", metavar="FILE", help="Or four words on each line.")
@click.option("--predict", metavar="COLUMN", help="Or a column to predict from each document's words.")
@click.option("--watch", metavar="WORD,WORD", help="The words whose neighbours are listed at each value.")
@click.option("--keep", metavar="none|best|all", help="The settings to keep a model of.  [default: none]")
@reading_flags
@part_flags
@setting_flags(api.Settings, without="tokens")
@json_flag
def sweep(file: str | None, vary: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Train many runs on FILE, or on the sample, and say which settings matter. Ctrl-C stops it, to be resumed."""
    grid: dict[str, str] = {}
    for one in vary:
        if not (found := re.fullmatch(r"([^=]+)=(.*)", one, re.DOTALL)) or found[1] in grid:
            raise UserError(f'--vary can\'t be "{one[:60]}". Give each setting once, as in --vary window=2,5,10.')
        grid[found[1]] = found[2]
    show_sweep(api.sweep(file, vary=grid or None, on_note=note, **given(options)), as_json)


@click.command()
@click.argument("sweep", required=False)
@click.option("--score", help="With SWEEP: read it by another of its scores.")
@json_flag
def runs(sweep: str | None, score: str | None, as_json: bool) -> None:
    """Show the table of runs, with their scores; or the runs of a SWEEP."""
    if sweep is not None:
        found = api.load_sweep(sweep, score=score)
        _show(found, as_json)
        return
    if score is not None:
        raise UserError("--score chooses among the scores of a sweep. Name the sweep, or leave it out.")
    table = api.list_runs()
    rows = [
        [
            row.name,
            *(_with(row.scores.get(test), row.margins.get(test)) for test in ("mean", *api.TESTS)),
            row.standing or ("" if row.status is api.Status.READY else row.status),
            duration(row.train_seconds or 0),
            size_text(row.bytes),
            api.label_of(row.settings) if row.settings else "",
        ]
        for row in table
    ]
    header = ["Run", api.Measure.MEAN.label, *api.TESTS.values(), "Standing", "Time", "Size", "Settings"]
    show(table, as_json, *[*columns([header, *rows]), *table.verdicts] if rows else ["No runs yet."])


COMMANDS = (sweep, runs)


def show_sweep(found: "api.Sweep", as_json: bool) -> None:
    _show(found, as_json)
    if found.status is not api.Status.READY:
        sys.exit(INTERRUPTED)


def _show(found: "api.Sweep", as_json: bool) -> None:
    show(found, as_json, *_sweep_lines(found), *(f'Kept "{name}".' for name in found.kept))
    if as_json and found.verdict:
        note(" ".join(found.verdict))
    if found.status is not api.Status.READY:
        resume = Remedy.resume(found.name).command * found.info.resumable
        note(f"This sweep is unfinished: {found.status}, after {found.done} of its runs. {resume}".strip())


def _sweep_lines(found: "api.Sweep") -> list[str]:
    measures = found.measures if found.grid else [one for one in [found.measure] if one]
    rows = [
        [
            api.label_of(row.varied),
            *(_with(row.scores.get(one), row.spread.get(one)) for one in measures),
            f"{sum(run['train_seconds'] for run in row.runs) / len(row.runs):.1f} s" if row.runs else "",
            "best" * (row is found.best and found.conclusive),
        ]
        for row in found
    ]
    lines = columns([["Settings", *(one.label for one in measures), "A run", ""], *rows])
    if any(row.spread for row in found):
        lines.append("± is the standard deviation from seed to seed.")
    if not found.grid:
        lines.append("Those scores are on the half of the items that it chooses by.")
    for word in found.watched if found.grid else ():
        lists = [[f"  {api.label_of(row.varied)}", ", ".join(row.neighbours[word]) or "-"] for row in found if row.runs]
        lines += ["", word, *columns(lists)]
    if found.measure:
        lines += ["", found.about, " ".join(found.verdict)]
    elif found.verdict:
        lines += ["", " ".join(found.verdict)]
    if found.best and found.best.varied and not found.kept and found.conclusive:
        lines.append(f"To train the best, give w2v train the same text and settings, and: {_flags(found, found.best)}")
    return lines


def _flags(found: "api.Sweep", row: "api.SweepRow") -> str:
    """A search also sets two that would otherwise follow the rest."""
    flags = []
    for name in dict.fromkeys([*row.varied, *(() if found.grid else ("lr", "shared_negatives"))]):
        flag, value = api.VARIABLE[name].flag, row.settings[name]
        flags.append(f"{flag}={value}" if not isinstance(value, bool) else flag if value else f"--no-{flag[2:]}")
    return shlex.join(flags)


def _with(score: float | None, spread: float | None) -> str:
    return "-" if score is None else f"{score:.3f}" + ("" if spread is None else f" ±{spread:.3f}")
