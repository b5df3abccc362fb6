"""The commands that ask stored models something."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import click

from w2v_core import queries
from w2v_core.cli.output import json_flag, note, show

count_flag = click.option("-k", default=10, show_default=True, help="How many words to list.")


@click.command()
@click.argument("model")
@click.argument("word")
@count_flag
@json_flag
def neighbours(model: str, word: str, k: int, as_json: bool) -> None:
    """Show the words nearest to WORD, by cosine."""
    _show_words(queries.neighbours(model, word, k, on_note=note), as_json)


@click.command()
@click.argument("model")
@click.argument("expression", nargs=-1, required=True)
@count_flag
@click.option("--inputs", is_flag=True, help="Let the sum's own words be answers.")
@json_flag
def analogy(model: str, expression: tuple[str, ...], k: int, inputs: bool, as_json: bool) -> None:
    """Show the words nearest to a sum such as "king - man + woman"."""
    _show_words(queries.analogy(model, " ".join(expression), k, inputs=inputs, on_note=note), as_json)


@click.command()
@click.argument("a")
@click.argument("b")
@click.argument("word", required=False)
@count_flag
@click.option("--whole-vocabulary", is_flag=True, help="With WORD: rank each model's own words, not the shared ones.")
@click.option("--words", type=int, help="Without WORD: compare the N most frequent words.  [default: up to 5000]")
@click.option("--names", is_flag=True, help="Without WORD: include words that are often capitalised.")
@click.option("--seeds", is_flag=True, help="First train again under three other seeds, to measure the noise.")
@json_flag
def compare(a: str, b: str, word: str | None, k: int, as_json: bool, **options: Any) -> None:
    """Compare WORD's neighbours in two models; without WORD, find the words that they use least alike."""
    result = queries.compare(a, b, word, k, on_note=note, **options)
    show(result, as_json, *(_model_lines if word is None else _word_lines)(result, a, b))


@click.command()
@click.argument("models", nargs=-1, required=True)
@json_flag
def evaluate(models: tuple[str, ...], as_json: bool) -> None:
    """Score models on WordSim-353, SimLex-999 and the Google analogies, on the items that all of them know."""
    results = queries.evaluate(*models)
    rows = {"": ["Test", "Items", *dict.fromkeys(f"{row['model']} (coverage)" for row in results)]}
    for row in results:
        score = "-" if row["score"] is None else f"{row['score']:.3f}"
        cells = rows.setdefault(row["test"], [row["test"], f"{row['items']:,} of {row['total']:,}"])
        cells.append(f"{score} ({row['coverage']:.0%})")
    show(results, as_json, *_columns(list(rows.values())))


COMMANDS = (neighbours, analogy, compare, evaluate)


def _show_words(found: list[dict[str, Any]], as_json: bool) -> None:
    show(found, as_json, *(f"{row['similarity']:7.4f}  {row['word']}" for row in found))


def _word_lines(result: dict[str, Any], a: str, b: str) -> Iterator[str]:
    def cells(one: dict[str, Any] | None) -> list[str]:
        if one is None:
            return ["", ""]
        recurs = "" if one["recurs"] is None else f" ({one['recurs'] + 1} seeds)"
        return [one["word"] + recurs, "-" if one["other_rank"] is None else f"{one['other_rank']:,}"]

    first, second = result["forms"]
    pairs = enumerate(zip_longest(result["a"], result["b"]), start=1)
    rows = [[str(rank), *cells(one), *cells(other)] for rank, (one, other) in pairs]
    yield from _columns([["", f"{first} in {a}", f"rank in {b}", f"{second} in {b}", f"rank in {a}"], *rows])
    yield f"Overlap: {_overlap(result)}."


def _model_lines(result: dict[str, Any], a: str, b: str) -> Iterator[str]:
    of_a, of_b = result["coverage"]
    yield f"{result['shared_words']:,} shared words: {of_a:.0%} of {a}, {of_b:.0%} of {b}."
    yield (
        f"On average, {result['compared_words']:,} frequent words keep {result['mean_overlap']:.0%} "
        f"of their {result['neighbours']} nearest neighbours."
    )
    for title, key in (("Least alike", "most_different"), ("Most alike", "most_alike")):
        rows = [[row["word"], _overlap(row), ", ".join(row["a"][:3]), ", ".join(row["b"][:3])] for row in result[key]]
        yield ""
        yield from _columns([[title, "Overlap", a, b], *rows])


def _overlap(row: dict[str, Any]) -> str:
    if row["chance_overlap"] is None:
        return f"{row['overlap']:.0%}"
    return f"{row['overlap']:.0%}, {'beyond' if row['beyond_noise'] else 'within'} noise ({row['chance_overlap']:.0%})"


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
