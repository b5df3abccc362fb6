"""How two models differ: in one word, as wholes, on one map and on the standard tests."""

from copy import copy

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis import word_comparison
from w2v_core.analysis.evaluation import Evaluation, not_scored, scorecard
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.model_comparison import MOST_WORDS, ModelComparison, Overlap, frequent_places, usual_word_count
from w2v_core.analysis.neighbours import Guess, Query
from w2v_core.analysis.noise import Chance
from w2v_core.analysis.word_comparison import Ranked
from w2v_core.api.arguments import OnNote, check_count, silent, verb
from w2v_core.api.noise import train_other_seeds
from w2v_core.api.pairs import Pair
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import listing_of, note_floor, query_in
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = ["Evaluation", "Overlap", "Ranked"]


class AgainstNoise(Overlap):
    neighbours: int  # how many it was judged on
    among: int  # frequent words that those were drawn from


class ComparedWord(Result, unlisted=("links", "seeds", "chance")):
    forms: list[str]
    a: list[Ranked]
    b: list[Ranked]
    overlap: float
    against_noise: AgainstNoise | None
    min_counts: list[int]  # each list's floor
    guesses: list[Guess | None]  # for a model that lacks the word
    links: list[tuple[int, int]]  # the two ranks of each neighbour that is on both lists
    seeds: list[int]  # how many other seeds each model has
    chance: str  # what the noise is measured between


class ComparedModels(Result, unlisted=("chance", "shuffled")):
    shared_words: int
    coverage: list[float]
    compared_words: int
    neighbours: int
    mean_overlap: float
    most_different: list[Overlap]
    most_alike: list[Overlap]
    chance: str
    shuffled: bool  # that is two random halves, and not two seeds
    _found: ModelComparison

    @property
    def overlaps(self) -> NDArray[np.float64]:
        """Of every word that was compared."""
        return self._found.overlaps

    @property
    def noise_overlaps(self) -> NDArray[np.float64] | None:
        return None if self._found.noise is None else self._found.noise.expected

    @property
    def beyond_noise(self) -> int:
        return int(self._found.beyond_noise.sum())


class Shared(Result):
    words: int
    coverage: list[tuple[float, float | None]]  # for each model: the share of its words, and of its text
    usual: int  # how many of them are compared by default
    most: int


class AlignedMap(Result):
    words: list[str]
    a: NDArray[np.float64]  # (words, 2) in each model
    b: NDArray[np.float64]
    cosines: NDArray[np.float64]  # between each word's two positions
    fit: float  # their mean over the frequent words


@verb
def compare(
    a: Ref,
    b: Ref,
    word: str | None = None,
    k: int = 10,
    *,
    whole_vocabulary: bool = False,
    min_count: int | None = None,
    hide_names: bool = False,
    words: int | None = None,
    names: bool = False,
    seeds: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> ComparedWord | ComparedModels:
    """One word's `k` neighbours in two models; with no word, the `k` words that they use least and most alike.

    `seeds` first trains each model that can be trained again under a few other seeds, unless that has been done.
    """
    check_count("k", k)
    listing_of(min_count, hide_names)
    if words is not None:
        check_count("words", words, 1, MOST_WORDS)
    if seeds:
        pair = Pair.of(a, b, workspace)
        if word is not None:
            _queries(pair, word, silent)  # a missing word is refused before the wait
        train_other_seeds(pair.entries, on_note)
    if word is None:
        return compare_models(a, b, k, words=words, names=names, workspace=workspace)
    return compare_word(
        a,
        b,
        word,
        k,
        whole_vocabulary=whole_vocabulary,
        min_count=min_count,
        hide_names=hide_names,
        workspace=workspace,
        on_note=on_note,
    )


def compare_word(
    a: Ref,
    b: Ref,
    word: str,
    k: int,
    *,
    whole_vocabulary: bool = False,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> ComparedWord:
    pair = Pair.of(a, b, workspace)
    queries, listing, against = _queries(pair, word, on_note), listing_of(min_count, hide_names), None
    chance = Chance() if any(query.guess for query in queries) else pair.chance
    found = word_comparison.compare_word(pair.shared, queries, k, listing, whole=whole_vocabulary, chance=chance)
    for entry, floor in zip(pair.entries, found.floors, strict=True):
        note_floor(entry, listing, floor, on_note)
    if judged := found.judged:
        against = AgainstNoise(neighbours=judged.k, among=judged.pool, **judged.rows(pair.shared, [0])[0])
    return ComparedWord(
        forms=[query.text for query in queries],
        a=found.lists[0],
        b=found.lists[1],
        overlap=found.overlap,
        against_noise=against,
        min_counts=found.floors,
        guesses=[query.guess for query in queries],
        links=found.links,
        seeds=[len(repeats) for repeats in chance.repeats],
        chance=chance.name,
    )


def compare_models(
    a: Ref, b: Ref, k: int, *, words: int | None = None, names: bool = False, workspace: Workspace | None = None
) -> ComparedModels:
    pair = Pair.of(a, b, workspace)
    shared = pair.shared
    found = pair.compared(words or usual_word_count(shared), names)
    return ComparedModels(
        shared_words=len(shared),
        coverage=[shared.coverage(side)[0] for side in (0, 1)],
        compared_words=len(found.places),
        neighbours=found.k,
        mean_overlap=float(found.overlaps.mean()),
        most_different=found.rows(shared, found.most_different()[:k]),
        most_alike=found.rows(shared, found.most_alike()[:k]),
        chance=pair.chance.name,
        shuffled=bool(pair.chance.shuffled),
        _found=found,
    )


def shared_words(a: Ref, b: Ref, *, at_least: int = 0, workspace: Workspace | None = None) -> Shared:
    shared = Pair.of(a, b, workspace).shared
    shared.require(at_least)
    coverage = [shared.coverage(side) for side in (0, 1)]
    return Shared(
        words=len(shared), coverage=coverage, usual=usual_word_count(shared), most=min(len(shared), MOST_WORDS)
    )


def aligned_map(
    a: Ref,
    b: Ref,
    drawn: str,
    count: int,
    *,
    word: str = "",
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
) -> AlignedMap:
    """Both models on one plane. It draws a `word` and its neighbours, the least or most alike, or the most frequent."""
    pair = Pair.of(a, b, workspace)
    alignment, shared = pair.alignment, pair.shared
    if drawn == "word":
        places = _around(pair, word, count, listing_of(min_count, hide_names))
    elif drawn == "frequent":
        places = frequent_places(shared, usual_word_count(shared), names=False)[:count]
    else:
        found = pair.compared(usual_word_count(shared), False)
        places = found.places[(found.most_different() if drawn == "different" else found.most_alike())[:count]]
    if not len(places):
        raise UserError("All the shared words are names or stop words. Type a word instead.")
    first, second = alignment.flattened(places)
    words = [shared.word(place, 0) for place in places]
    return AlignedMap(words=words, a=first, b=second, cosines=alignment.cosines(places), fit=alignment.fit)


@verb
def evaluate(*models: Ref, workspace: Workspace | None = None, on_note: OnNote = silent) -> list[Evaluation]:
    """WordSim-353, SimLex-999 and the Google analogies, on the items that all of `models` know."""
    if not models:
        raise UserError("Name at least one model to evaluate.")
    entries = {entry.folder: entry for entry in (entry_of(model, workspace) for model in models)}
    for entry in entries.values():
        if why := not_scored(entry.load()):
            on_note(why)
    return list(map(copy, _scorecard(list(entries.values()))))


@remembered(16, lambda entries: tuple(entry.version for entry in entries))
def _scorecard(entries: list[Entry]) -> list[Evaluation]:
    return scorecard([entry.load() for entry in entries])


def _queries(pair: Pair, word: str, on_note: OnNote) -> tuple[Query, Query]:
    first, second = pair.entries
    return query_in(first, word, on_note, [second.load()]), query_in(second, word, on_note, [first.load()])


def _around(pair: Pair, word: str, count: int, listing: Listing) -> NDArray[np.intp]:
    shared, queries = pair.shared, _queries(pair, word, silent)
    lists = word_comparison.compare_word(shared, queries, count, listing).lists
    words = [
        *((side, query.text) for side, query in enumerate(queries) if not query.guess),
        *((side, one.word) for both in zip(*lists, strict=False) for side, one in enumerate(both)),
    ]
    places = (shared.place(side, shared.models[side].rows[form]) for side, form in words)
    return np.array([place for place in dict.fromkeys(places) if place is not None][:count], np.intp)
