"""How two models differ: in one word, as wholes and on the standard tests."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis import word_comparison
from w2v_core.analysis.model_comparison import FEWEST_SHARED, MOST_WORDS, ModelComparison, Overlap, usual_word_count
from w2v_core.analysis.neighbours import Guess, Query
from w2v_core.analysis.scoring.scorecard import Evaluation, gap_sentences, scorecard
from w2v_core.analysis.scoring.standard import not_scored
from w2v_core.analysis.word_comparison import Ranked
from w2v_core.api.arguments import OnNote, check_count, note_unused, silent, verb
from w2v_core.api.pairs import Pair
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.steadiness import train_other_seeds
from w2v_core.api.words import listing_of, note_floor, query_in
from w2v_core.caching import remembered
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = ["Evaluation", "Overlap", "Ranked", "gap_sentences"]


class AgainstNoise(Overlap):
    neighbours: int  # how many the overlap is of
    among: int  # frequent words that those were drawn from


class ComparedWord(Result, unlisted=("links", "seeds", "tested_on")):
    forms: list[str]
    a: list[Ranked]
    b: list[Ranked]
    overlap: float
    against_noise: AgainstNoise | None  # None unless both models have the word
    min_counts: list[int]  # each list's floor
    guesses: list[Guess | None]  # for a model that lacks the word
    links: list[tuple[int, int]]  # the two ranks of each neighbour that is on both lists
    seeds: list[int]  # how many other seeds each model has
    tested_on: str | None  # in words; None where their documents can't be tested


class ComparedModels(Result):
    shared_words: int
    coverage: list[float]
    compared_words: int
    neighbours: int
    mean_overlap: float
    tested: int | None  # of the compared words; None where the models' documents can't be tested
    found: int | None  # to differ
    tested_on: str | None
    most_different: list[Overlap]
    most_alike: list[Overlap]
    _found: ModelComparison

    @property
    def overlaps(self) -> NDArray[np.float64]:
        """Of every word that was compared."""
        return self._found.overlaps

    @property
    def seed_overlaps(self) -> NDArray[np.float64] | None:
        return self._found.steadiness


class Shared(Result):
    words: int
    coverage: list[tuple[float, float | None]]  # for each model: the share of its words, and of its text
    usual: int  # how many of them are compared by default
    most: int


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

    Only models from two parts of one text get a verdict, from the test of `differences`. `seeds` first trains each
    model again under a few other seeds, unless that has been done. That shows how steady its lists are, and no more.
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
        note_unused(on_note, "without a word", whole_vocabulary=whole_vocabulary)
        return compare_models(
            a,
            b,
            k,
            words=words,
            names=names,
            min_count=min_count,
            hide_names=hide_names,
            workspace=workspace,
            on_note=on_note,
        )
    note_unused(on_note, "on one word's lists", words=words, names=names)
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
    repeats = [[], []] if any(query.guess for query in queries) else pair.repeats
    found = word_comparison.compare_word(pair.shared, queries, k, listing, whole=whole_vocabulary, repeats=repeats)
    for entry, floor in zip(pair.entries, found.floors, strict=True):
        note_floor(entry, listing, floor, on_note)
    if found.place is not None and len(pair.shared) >= FEWEST_SHARED:
        judged = pair.alone(found.place)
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
        seeds=list(map(len, repeats)),
        tested_on=pair.tested_on,
    )


def compare_models(
    a: Ref,
    b: Ref,
    k: int,
    *,
    words: int | None = None,
    names: bool = False,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> ComparedModels:
    """A word that `min_count` or `hide_names` leaves out is neither compared nor counted as a neighbour."""
    pair = Pair.of(a, b, workspace)
    all_shared = pair.shared
    if min_count or hide_names:
        listing = listing_of(min_count, hide_names)
        pair = Pair(pair.entries, listing)
        for entry in pair.entries:
            note_floor(entry, listing, 1, on_note)
        if len(pair.shared) < FEWEST_SHARED <= len(all_shared):
            raise UserError(f"That leaves {len(pair.shared)} words to compare. Lower `min_count`, or show the names.")
    shared = pair.shared
    found = pair.compared(words or usual_word_count(shared), names)
    return ComparedModels(
        shared_words=len(all_shared),
        coverage=[all_shared.coverage(side)[0] for side in (0, 1)],
        compared_words=len(found.places),
        neighbours=found.k,
        mean_overlap=float(found.overlaps.mean()),
        tested_on=pair.tested_on,
        most_different=found.rows(shared, found.most_different()[:k]),
        most_alike=found.rows(shared, found.most_alike()[:k]),
        tested=sum(one.differs is not None for one in found.verdicts) if found.verdicts else None,
        found=sum(bool(one.differs) for one in found.verdicts) if found.verdicts else None,
        _found=found,
    )


def shared_words(a: Ref, b: Ref, *, at_least: int = 0, workspace: Workspace | None = None) -> Shared:
    shared = Pair.of(a, b, workspace).shared
    shared.require(at_least)
    coverage = [shared.coverage(side) for side in (0, 1)]
    return Shared(
        words=len(shared), coverage=coverage, usual=usual_word_count(shared), most=min(len(shared), MOST_WORDS)
    )


@verb
def evaluate(*models: Ref, workspace: Workspace | None = None, on_note: OnNote = silent) -> list[Evaluation]:
    """WordSim-353, SimLex-999 and the Google analogies, on the items that all of `models` know."""
    if not models:
        raise UserError("Name at least one model to evaluate.")
    entries = {entry.folder: entry for entry in (entry_of(model, workspace) for model in models)}
    for entry in entries.values():
        if why := not_scored(entry.load()):
            on_note(why)
    return _scorecard(list(entries.values()))


@remembered(16, lambda entries: tuple(entry.version for entry in entries))
def _scorecard(entries: list[Entry]) -> list[Evaluation]:
    return scorecard([entry.load() for entry in entries])


def _queries(pair: Pair, word: str, on_note: OnNote) -> tuple[Query, Query]:
    first, second = pair.entries
    return query_in(first, word, on_note, [second.load()]), query_in(second, word, on_note, [first.load()])
