"""The commands that ask stored models something."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import click

from w2v_core import queries
from w2v_core.cli.output import json_flag, note, show

count_flag = click.option("-k", default=10, show_default=True, help="How many to list.")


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


@click.command()
@click.argument("model")
@click.argument("words", nargs=2, metavar="WORD WORD")
@json_flag
def why(model: str, words: tuple[str, str], as_json: bool) -> None:
    """Show the contexts that two words share, and passages with them."""
    result = queries.why(model, *words, on_note=note)
    show(result, as_json, *_why_lines(result))


@click.command()
@click.argument("model")
@click.argument("words", nargs=-1)
@click.option("--like", metavar="TITLE", help="Find documents like this one, in place of WORDS.")
@count_flag
@json_flag
def search(model: str, words: tuple[str, ...], like: str | None, k: int, as_json: bool) -> None:
    """Find the documents nearest to a few WORDS."""
    found = queries.search(model, " ".join(words), k, like=like, on_note=note)
    show(found, as_json, *(f"{row['similarity']:6.3f}  {row['document']}" for row in found))


@click.command()
@click.argument("model")
@json_flag
def methods(model: str, as_json: bool) -> None:
    """Print a model's methods note, with the command that repeats it."""
    text = queries.methods(model)
    show({"note": text}, as_json, *text.rstrip().split("\n"))


COMMANDS = (neighbours, analogy, compare, evaluate, why, search, methods)


def _why_lines(result: dict[str, Any]) -> Iterator[str]:
    flag = "  (rests on one or two documents)"
    yield f"Cosine {result['similarity']:.3f}"
    for one in result["words"]:
        yield f"{one['word']}: count {one['count']:,}, documents {one['documents']:,}{flag * one['rests_on_few']}"
        yield f"  predicts {', '.join(prediction['word'] for prediction in one['predicts'])}"
    yield ""
    header = ["Shared context", *(f"near {one['word']}" for one in result["words"]), ""]
    rows = [[one["word"], *map("{:,}".format, one["counts"]), flag * one["rests_on_few"]] for one in result["contexts"]]
    yield from _columns([header, *rows]) if rows else ["They share no telling context word."]
    for passage in result["passages"]:
        text = passage["text"]
        for start, end in sorted(filter(None, [passage["word_span"], passage["context_span"]]), reverse=True):
            text = f"{text[:start]}*{text[start:end]}*{text[end:]}"
        yield from ("", passage["document"], f"  {' '.join(text.split())}")


def _show_words(found: list[dict[str, Any]], as_json: bool) -> None:
    show(found, as_json, *(f"{row['similarity']:7.4f}  {row['word']}" for row in found))


def _word_lines(result: dict[str, Any], a: str, b: str) -> Iterator[str]:
    def cells(one: dict[str, Any] | None) -> list[str]:
        if one is None:
            return ["", ""]
        recurs = "" if one["recurs"] is None else f" (other seeds: {one['recurs']})"
        return [one["word"] + recurs, "-" if one["other_rank"] is None else f"{one['other_rank']:,}"]

    first, second = result["forms"]
    pairs = enumerate(zip_longest(result["a"], result["b"]), start=1)
    rows = [[str(rank), *cells(one), *cells(other)] for rank, (one, other) in pairs]
    yield from _columns([["", f"{first} in {a}", f"rank in {b}", f"{second} in {b}", f"rank in {a}"], *rows])
    yield f"Overlap: {result['overlap']:.0%}."
    if judged := result["against_noise"]:
        yield f"Of {judged['neighbours']} among the {judged['among']:,} most frequent words: {_overlap(judged)}."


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
    if row["noise_overlap"] is None:
        return f"{row['overlap']:.0%}"
    verdict = "differs" if row["beyond_noise"] else "may be noise"
    return f"{row['overlap']:.0%} (like runs share {row['noise_overlap']:.0%}): {verdict}"


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
