"""The commands that ask about words and documents, and compare models."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import click

from w2v_core import api
from w2v_core.cli.flags import count_flag, listing_flags
from w2v_core.cli.output import columns, json_flag, marked, note, note_with_flags, show, show_words
from w2v_core.formatting import effect


@click.command()
@click.argument("model")
@click.argument("word", nargs=-1, required=True)
@count_flag
@listing_flags
@json_flag
def neighbours(model: str, word: tuple[str, ...], k: int, as_json: bool, **listing: Any) -> None:
    """Show the words nearest to WORD, by cosine. A phrase, or in a Best model an unseen word, gets a guess."""
    show_words(api.neighbours(model, " ".join(word), k, on_note=note_with_flags, **listing), as_json)


@click.command()
@click.argument("a")
@click.argument("b")
@click.argument("word", required=False)
@count_flag
@click.option("--whole-vocabulary", is_flag=True, help="With WORD: rank each model's own words, not the shared ones.")
@click.option("--words", type=int, help="Without WORD: compare the N most frequent words.  [default: up to 5000]")
@click.option("--names", is_flag=True, help="Without WORD: include words that are often capitalised.")
@click.option("--seeds", is_flag=True, help="First train again under three other seeds, to see how steady lists are.")
@listing_flags
@json_flag
def compare(a: str, b: str, word: str | None, k: int, as_json: bool, **options: Any) -> None:
    """Compare WORD's neighbours in two models; without WORD, find the words that they use least alike."""
    found = api.compare(a, b, word, k, on_note=note_with_flags, **options)
    show(
        found,
        as_json,
        *(_word_lines(found, a, b) if isinstance(found, api.ComparedWord) else _model_lines(found, a, b)),
    )


@click.command()
@click.argument("models", nargs=-1, required=True)
@json_flag
def evaluate(models: tuple[str, ...], as_json: bool) -> None:
    """Score models on WordSim-353, SimLex-999 and the Google analogies, on the items that all of them know."""
    results = api.evaluate(*models, on_note=note)
    rows = {"": ["Test", "Items", *dict.fromkeys(f"{one.model} (coverage)" for one in results)]}
    for one in results:
        score = "-" if one.score is None else f"{one.score:.3f}"
        cells = rows.setdefault(one.test, [one.test, f"{one.item_count:,} of {one.total:,}"])
        cells.append(f"{score}{f' ±{one.margin:.3f}' if one.margin else ''} ({one.coverage:.0%})")
        cells[1] = cells[1] if one.score is None else f"{one.item_count:,} of {one.total:,}"
    show(results, as_json, *columns(list(rows.values())), *api.gap_sentences(results))


@click.command()
@click.argument("model")
@click.argument("words", nargs=2, metavar="WORD WORD")
@json_flag
def why(model: str, words: tuple[str, str], as_json: bool) -> None:
    """Show the contexts that two words share, and passages with them."""
    found = api.why(model, *words, on_note=note)
    show(found, as_json, *_why_lines(found))


@click.command()
@click.argument("model")
@click.argument("words", nargs=-1)
@click.option("--like", metavar="TITLE", help="Find documents like this one, in place of WORDS.")
@count_flag
@json_flag
def search(model: str, words: tuple[str, ...], like: str | None, k: int, as_json: bool) -> None:
    """Find the documents nearest to a sentence or a few WORDS."""
    found = api.search(model, " ".join(words), k, like=like, on_note=note)
    show(found, as_json, *(f"{one.similarity:6.3f}  {one.document}" for one in found))


COMMANDS = (neighbours, compare, evaluate, why, search)


def _why_lines(found: "api.Why") -> Iterator[str]:
    def flag(rests_on_few: bool) -> str:
        return "  (rests on one or two documents)" if rests_on_few else ""

    yield f"Cosine {found.similarity:.3f}"
    for use in found.words:
        yield f"{use.word}: count {use.count:,}, documents {use.documents:,}{flag(use.rests_on_few)}"
        yield f"  predicts {', '.join(prediction.word for prediction in use.predicts)}"
    yield ""
    header = ["Shared context", *(f"near {use.word}" for use in found.words), ""]
    rows = [[one.word, *map("{:,}".format, one.counts), flag(one.rests_on_few)] for one in found.contexts]
    yield from columns([header, *rows]) if rows else ["They share no telling context word."]
    for passage in found.passages:
        yield from ("", passage.document, f"  {marked(passage)}")


def _word_lines(found: "api.ComparedWord", a: str, b: str) -> Iterator[str]:
    def cells(one: "api.Ranked | None") -> list[str]:
        if one is None:
            return ["", ""]
        recurs = "" if one.recurs is None else f" (other seeds: {one.recurs})"
        return [
            one.word + (f" ({one.count:,})" if one.count else "") + recurs,
            "-" if one.other_rank is None else f"{one.other_rank:,}",
        ]

    first, second = found.forms
    pairs = enumerate(zip_longest(found.a, found.b), start=1)
    rows = [[str(rank), *cells(one), *cells(other)] for rank, (one, other) in pairs]
    yield from columns([["", f"{first} in {a}", f"rank in {b}", f"{second} in {b}", f"rank in {a}"], *rows])
    yield f"Overlap: {found.overlap:.0%}."
    if judged := found.against_noise:
        yield f"Of {judged.neighbours} among the {judged.among:,} most frequent words: {_overlap(judged)}."


def _model_lines(found: "api.ComparedModels", a: str, b: str) -> Iterator[str]:
    of_a, of_b = found.coverage
    yield f"{found.shared_words:,} shared words: {of_a:.0%} of {a}, {of_b:.0%} of {b}."
    yield (
        f"On average, {found.compared_words:,} frequent words keep {found.mean_overlap:.0%} "
        f"of their {found.neighbours} nearest neighbours."
    )
    if found.tested is not None:
        yield f"Of {found.tested:,} tested on {found.tested_on}, {found.found:,} are used differently."
    for title, listed in (("Least alike", found.most_different), ("Most alike", found.most_alike)):
        rows = [[one.word, _overlap(one), ", ".join(one.a[:3]), ", ".join(one.b[:3])] for one in listed]
        yield ""
        yield from columns([[title, "Overlap", a, b], *rows])


def _overlap(one: "api.Overlap") -> str:
    said = [f"{one.overlap:.0%}"]
    said += [] if one.noise_overlap is None else [f"other seeds share {one.noise_overlap:.0%}"]
    if one.beyond_noise is not None:
        said.append(f"its use differs by {effect(one.effect)}" if one.beyond_noise else "no difference shown")
    elif one.percentile is not None:
        said.append(f"more than {one.percentile:.0%} of words as frequent")
    return ", ".join(said)
