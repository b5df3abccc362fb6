"""Directions in the space: sums, the odd one out and axes.

Each asks one model at a time, and takes a word in that model alone. So no answer depends on what stands beside it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis import analogy as sums
from w2v_core.analysis import association
from w2v_core.analysis.analogy import Term
from w2v_core.analysis.lookup import typed_list
from w2v_core.analysis.maps.projection import principal_axes
from w2v_core.analysis.matching import form_of
from w2v_core.analysis.neighbours import Neighbour, Neighbours
from w2v_core.api.arguments import OnNote, Words, check_count, silent, verb
from w2v_core.api.refs import Ref, entry_of
from w2v_core.api.words import MOST_LISTED, form_in, forms_in, listing_of, note_floor
from w2v_core.errors import UserError
from w2v_core.results import Result
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.home import Workspace

__all__ = ["Term"]


class Plane(NamedTuple):
    words: list[str]  # the sum's own, then some answers
    points: NDArray[np.float64]  # one for each, and last the sum


class Sum(Result):
    terms: list[Term]  # with the model's own forms
    nearest: Neighbours
    expected: str | None  # the model's form of the answer that was hoped for
    expected_rank: int | None  # None too if it is one of the terms, and those are barred
    expected_hidden: bool  # as too rare, or as a name
    _entry: Entry
    _vector: NDArray[np.float32]

    def plane(self, answers: int) -> Plane:
        """The plane of the sum's words, with the shadows of the first answers on it."""
        given = [term.word for term in self.terms]
        shown = [*(one.word for one in self.nearest[:answers]), *filter(None, [self.expected])]
        words = list(dict.fromkeys([*given, *shown]))
        weights = [1 if word in given else 1e-3 for word in words]
        return Plane(
            words, principal_axes(np.vstack([self._entry.load().units_of(words), self._vector]), 2, [*weights, 1])
        )


class Placed(Result):
    word: str
    across: float
    up: float | None


class Axes(list[Placed]):
    ends: list[tuple[str, str]]  # of each axis: its first pair, as the model has it


@verb
def analogy(
    model: Ref,
    expression: str,
    k: int = 10,
    *,
    inputs: bool = False,
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Neighbours:
    """The words nearest to a sum such as "king - man + woman". `inputs` lets its own words be answers."""
    return solve(
        model,
        expression,
        k,
        inputs=inputs,
        min_count=min_count,
        hide_names=hide_names,
        workspace=workspace,
        on_note=on_note,
    ).nearest


def solve(
    model: Ref,
    expression: str,
    k: int = 10,
    *,
    inputs: bool = False,
    expected: str = "",
    min_count: int | None = None,
    hide_names: bool = False,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Sum:
    check_count("k", k)
    entry = entry_of(model, workspace)
    vectors = entry.load()
    terms = [Term(sign, form_in(entry, word, on_note)) for sign, word in sums.parse_sum(expression, vectors.knows)]
    hoped = form_of(vectors, expected) if expected.strip() else None
    listing = listing_of(min_count, hide_names)
    answer = sums.solve(vectors, terms, k, listing, inputs=inputs, expected=hoped)
    note_floor(entry, listing, answer.nearest.min_count, on_note)
    return Sum(
        terms=terms,
        nearest=answer.nearest,
        expected=hoped,
        expected_rank=answer.expected_rank,
        expected_hidden=answer.expected_hidden,
        _entry=entry,
        _vector=answer.vector,
    )


@verb
def odd_one(
    model: Ref, words: Words, *, workspace: Workspace | None = None, on_note: OnNote = silent
) -> list[Neighbour]:
    """Each word's cosine with the mean of all, lowest first: the first is the odd one out."""
    vectors = entry_of(model, workspace).load()
    return sums.by_fit(vectors, forms_in(vectors, typed_list(words, MOST_LISTED), on_note))


@verb
def axes(
    model: Ref,
    words: Words,
    across: str,
    up: str | None = None,
    *,
    workspace: Workspace | None = None,
    on_note: OnNote = silent,
) -> Axes:
    """Each word's cosine with one or two axes. An axis is a pair or several, as in "he - she, man - woman"."""
    entry = entry_of(model, workspace)
    vectors = entry.load()
    if not (typed := typed_list(words, MOST_LISTED)):
        raise UserError("There are no words to place. Give a few, with commas between.")
    pairs = [pairs_in(entry, axis, on_note) for axis in (across, up) if axis is not None]
    if not (forms := forms_in(vectors, typed, on_note)):
        raise UserError(f'"{entry.name}" has none of the words to place. Give others.')
    cosines = [association.along_axis(vectors, axis, forms).tolist() for axis in pairs]
    found = Axes(
        Placed(word=word, across=cosines[0][at], up=None if up is None else cosines[1][at])
        for at, word in enumerate(forms)
    )
    found.ends = [axis[0] for axis in pairs]
    return found


def pairs_in(entry: Entry, axis: str, on_note: OnNote) -> list[tuple[str, str]]:
    typed = association.parse_pairs(axis, entry.load().knows)
    return [(form_in(entry, first, on_note), form_in(entry, second, on_note)) for first, second in typed]
