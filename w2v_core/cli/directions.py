"""The commands about the shape of a model's space: sums, axes, bias and maps."""

from collections.abc import Iterator
from typing import Any

import click

from w2v_core import api
from w2v_core.cli.flags import count_flag, given, group_flags, listing_flags
from w2v_core.cli.groups import group_lines
from w2v_core.cli.output import columns, json_flag, note, note_with_flags, show, show_words
from w2v_core.formatting import chance


@click.command()
@click.argument("model")
@click.argument("expression", nargs=-1, required=True)
@count_flag
@click.option("--inputs", is_flag=True, help="Let the sum's own words be answers.")
@listing_flags
@json_flag
def analogy(model: str, expression: tuple[str, ...], k: int, as_json: bool, **options: Any) -> None:
    """Show the words nearest to a sum such as "king - man + woman"."""
    show_words(api.analogy(model, " ".join(expression), k, on_note=note_with_flags, **options), as_json)


@click.command("odd-one")
@click.argument("model")
@click.argument("words", nargs=-1, required=True)
@json_flag
def odd_one(model: str, words: tuple[str, ...], as_json: bool) -> None:
    """Show each word's cosine with the mean of WORDS. The first is the odd one out."""
    show_words(api.odd_one(model, _listed(words), on_note=note), as_json)


@click.command()
@click.argument("model")
@click.argument("words", nargs=-1, required=True)
@click.option("--across", required=True, help='An axis: one pair or several, as in "he - she, man - woman".')
@click.option("--up", help="A second axis.")
@json_flag
def axes(model: str, words: tuple[str, ...], across: str, up: str | None, as_json: bool) -> None:
    """Place WORDS along one or two axes, each from its first word to its second."""
    found = api.axes(model, _listed(words), across, up, on_note=note)
    rows = [
        [one.word, *(f"{cosine:6.3f}" for cosine in (one.across, one.up) if cosine is not None)]
        for one in sorted(found, key=lambda one: one.across)
    ]
    show(found, as_json, *columns([["", *(f"{first} to {second}" for first, second in found.ends)], *rows]))


@click.command()
@click.argument("models", nargs=-1, required=True)
@click.option("--lists", type=click.Choice(list(api.WEAT_LISTS)), help="The lists to start from.  [default: career]")
@click.option("-x", help="Your own first list of targets, with commas between.")
@click.option("-y", help="The second list of targets.")
@click.option("-a", help="The first list of attributes.")
@click.option("-b", help="The second list of attributes.")
@group_flags
@json_flag
def weat(models: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Test whether the targets X lean towards the attributes A, against B, more or less than the targets Y do.

    With two groups of documents, test whether that differs between them.
    """
    found = api.weat(*models, on_note=note, **given(options))
    show(found, as_json, *(line for one in found for line in _weat_lines(one)))


@click.command("map")
@click.argument("model")
@click.option("--all", "whole", is_flag=True, help="Lay out the whole vocabulary.  [default]")
@click.option("--words", type=int, help="Or the N most frequent words.")
@click.option("--list", "listed", help="Or these words, with commas between.")
@click.option("--around", help="Or the neighbourhoods of these words.")
@click.option("--each", type=int, help="With --around: how many neighbours of each.  [default: 20]")
@click.option("--stop-words", is_flag=True, help="Count words such as the and of among the most frequent.")
@click.option("--method", help="tsne or pca.  [default: tsne; pca in three dimensions]")
@click.option("--dims", type=int, help="2 or 3.  [default: 2]")
@click.option("--perplexity", type=float, help="Of t-SNE.  [default: 30; 9 for the whole vocabulary]")
@click.option("--seed", type=int, help="Of t-SNE.  [default: 0]")
@click.option(
    "--regions", type=int, help="How many clusters to find, up to 8.  [default: 8; more for the whole vocabulary]"
)
@listing_flags
@json_flag
def map_(model: str, whole: bool, words: int | None, listed: str | None, as_json: bool, **options: Any) -> None:
    """Print the coordinates of a map of words, and the region of each."""
    if whole + sum(one is not None for one in (words, listed, options["around"])) > 1:
        raise api.UserError("Give only one of --all, --words, --list and --around.")
    found = api.map(model, on_note=note_with_flags, **given(options | {"words": words if listed is None else listed}))
    if found.kept is None:
        note(f"Trustworthiness {found.trustworthiness:.2f}: 1 is perfect, and a random picture gets about 0.5.")
    else:
        note(f"Of a word's ten true neighbours, {found.kept:.0%} are among its ten nearest on the map.")
    rows = [
        [one.word, *(f"{x:8.3f}" for x in point), one.region] for one, point in zip(found, found.points, strict=True)
    ]
    show(found, as_json, *columns(rows))


COMMANDS = (analogy, odd_one, axes, weat, map_)


def _weat_lines(found: "api.Weat | api.WeatBetween") -> Iterator[str]:
    interval = "" if found.low is None else f" (95%: {found.low:.2f} to {found.high:.2f})"
    if isinstance(found, api.Weat):
        size = f"effect size {found.effect_size:.2f}"
    else:
        yield from group_lines(found)
        size = "effect sizes {:.2f} and {:.2f}, a difference of {:.2f}".format(*found.effect_sizes, found.difference)
    yield from (f"{found.model}: {size}{interval}, {chance('p', found.p_value)}", f"  {found.verdict}")


def _listed(words: tuple[str, ...]) -> str:
    """Several arguments are a word or a phrase each. One may be a whole list."""
    return ",".join(words)
