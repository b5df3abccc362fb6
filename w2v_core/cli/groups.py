"""The commands about groups of a model's documents."""

from collections.abc import Iterator
from typing import Any

import click

from w2v_core import api
from w2v_core.cli.flags import count_flag, group_flags, where_flag
from w2v_core.cli.output import columns, json_flag, marked, note, show
from w2v_core.formatting import chance, effect, rate
from w2v_core.spreadsheet import csv_bytes

names_flag = click.option("--names", is_flag=True, help="Include words that are often capitalised.")


@click.command()
@click.argument("model")
@group_flags
@click.option("--word", "words", multiple=True, help="Show just this word, with passages. Give it once for each.")
@count_flag
@click.option("--page", default=1, show_default=True, help="Which page of so many.")
@names_flag
@click.option("--csv", "as_csv", is_flag=True, help="Print the figures of all the frequent words as CSV.")
@json_flag
def differences(model: str, words: tuple[str, ...], as_csv: bool, as_json: bool, **options: Any) -> None:
    """List the words that two groups of a model's documents use differently, the largest effect first."""
    if as_csv and (as_json or words):
        raise api.UserError("--csv prints every word. Give it without --json and --word.")
    found = api.differences(model, words=words or None, on_note=note, **options)
    if as_csv:
        click.echo(csv_bytes(found.rows()), nl=False)
    else:
        show(found, as_json, *_difference_lines(found, asked=bool(words)))


@click.command()
@click.argument("model")
@click.argument("words", nargs=-1, required=True)
@click.option("--by", help="The column.  [default: that of the years]")
@click.option("--step", type=float, help="How long a period is, for a column of numbers.  [default: from its range]")
@click.option("--near", help="Add the closeness to this word.")
@click.option("--axis", help='Or the place on an axis, as in "he - she".')
@click.option("--senses", type=int, help="How many senses to find.  [default: from the data]")
@where_flag
@click.option("-k", default=5, show_default=True, help="How many neighbours in each period.")
@names_flag
@click.option("--csv", "as_csv", is_flag=True, help="Print the rows as CSV.")
@json_flag
def trend(model: str, words: tuple[str, ...], as_csv: bool, as_json: bool, **options: Any) -> None:
    """Follow WORDS through time: frequency, neighbours and senses. Words with + between them count as one."""
    if as_csv and as_json:
        raise api.UserError("Give only one of --csv and --json.")
    found = api.trend(model, ",".join(words), on_note=note, **options)
    if as_csv:
        click.echo(csv_bytes(found.rows()), nl=False)
    else:
        show(found, as_json, *_trend_lines(found))


COMMANDS = (differences, trend)


def group_lines(found: "api.AboutGroups") -> Iterator[str]:
    yield from (f"{one.name}: {one.documents:,} documents, {one.tokens:,} tokens" for one in found.groups)
    yield from [f"{found.held} is held fixed."] if found.held else []
    yield from found.remarks
    for other in found.also_differ:
        shares = " against ".join(f"{share:.0%}" for share in other.shares)
        advice = " See --hold." if other.can_hold and not found.held else ""
        yield f"The groups also differ in {other.column} ({other.value}: {shares}).{advice}"


def _difference_lines(found: "api.Differences", *, asked: bool) -> Iterator[str]:
    names = [group.name for group in found.groups]
    yield from group_lines(found)
    if not found.tested:
        yield f"Too little text to tell: a word must be in {api.FEWEST_DOCUMENTS} documents of each group."
    else:
        yield f"Of {found.tested:,} words, {found.found:,} are used differently, at a false discovery rate of 5%."
    for one in found.words:
        if asked or one.differs:
            yield from ("", _headline(one))
            yield from _portrait_lines(one, names, passages=asked)
    for name, words, also in zip(names, found.more_frequent, found.more_frequent_and_different, strict=True):
        if (words or also) and not asked:
            yield from ("", f"More frequent in {name}: {', '.join(one.word for one in words) or 'none'}")
            yield from [f"  And used differently too: {', '.join(also)}"] if also else []


def _headline(one: "api.Difference") -> str:
    if one.q is None:
        return f"{one.word}: too rare to test"
    verdict = "".join(f"; it {caution}" for caution in one.cautions or []) if one.differs else "; no difference shown"
    interval = "" if one.effect_low is None else f" (95%: {one.effect_low:.2f} to {one.effect_high:.2f})"
    return f"{one.word}: effect {effect(one.effect)}{interval}, {chance('q', one.q)}{verdict}"


def _portrait_lines(one: "api.Difference", names: list[str], *, passages: bool) -> Iterator[str]:
    rows = [[f"  {name}", f"{rate(often)} per million"] for name, often in zip(names, one.per_million, strict=True)]
    for label, lists in (("like", one.neighbours), ("near", one.contexts)):
        for row, words in zip(rows, lists or [], strict=False):
            row.append(f"{label} {', '.join(words[:4])}" if words else "")
    for side, line in enumerate(columns(rows)):
        yield line
        yield from (
            f"    {marked(x)}  [{x.document}]" for x in (one.passages[side] if passages and one.passages else [])
        )


def _trend_lines(found: "api.Trend") -> Iterator[str]:
    for word, senses in found.senses.items():
        several, towards = len(senses) > 1, " to ".join(found.towards)
        rows = [[word, "Count", "Per million (95%)", *["Senses"] * several, *[towards] * bool(towards), "Neighbours"]]
        for one in (one for one in found if one.word == word):
            row = [one.label, f"{one.count:,}", f"{rate(one.per_million)} ({rate(one.low)} to {rate(one.high)})"]
            row += [" ".join(f"{share:4.0%}" for share in one.senses or [])] * several
            known = one.closeness is not None
            row += [
                f"{one.closeness:.2f} ({one.closeness_low:.2f} to {one.closeness_high:.2f})" if known else ""
            ] * bool(towards)
            rows.append([*row, " ".join(filter(None, [", ".join(one.neighbours), one.caution and f"({one.caution})"]))])
        yield from columns(rows)
        yield from (f"Sense {at}: {', '.join(words[:5])}" for at, words in enumerate(senses, start=1) if several)
        yield ""
