"""The arrays that the compiled step works on.

Every vector is a row of one matrix, the *memory*, padded with zeros to whole registers: the input table, the output
table, the gradients that threads share, and some rows for each thread alone.

A tile has one *slot* for each table row that it touches: first its rows of the input table, then its true targets and
its noise words. Both parts are padded to whole blocks. A slot's *place* is the row to which its gradient goes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.training.fused.simd import LINE, WIDE
from w2v_core.training.memory import aligned_zeros
from w2v_core.training.settings import CENTRES, Architecture, Settings
from w2v_core.training.tiles import window_band
from w2v_core.training.torch_engine import MAX_MOVE, input_boost

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

BLOCK = 4  # rows of a product that are computed together
LONE = -1  # the place of a slot whose row no other slot of the step has


class Recipe(NamedTuple):
    """What is the same for every tile."""

    cbow: bool
    window: int
    given: int  # how many rows of the input table
    true: int  # how many true targets
    shared: int  # how many noise words
    first_target: int  # a slot
    slots: int
    per_step: int  # tiles
    first_output: int  # a row of the memory
    first_place: int  # likewise
    pace: int  # rows to prefetch between two products
    band: Floats  # (L + 2 window, L)
    signs: Floats  # (M, L): 1 for a true target, -1 for noise
    noise_weight: np.float32
    input_boost: np.float32
    max_move: np.float32


class Scratch(NamedTuple):
    """One thread's own."""

    first_place: int  # for lone slots
    hidden: Ints  # (2, L): for CBOW, the rows of the hidden vectors and of their gradients
    averaging: Floats  # (L + 2 window, L), for CBOW
    packed: Floats  # the hidden vectors, in rows that hold a few dimensions of every centre
    errors: Floats  # (M, L)
    weights: Floats  # (M, L)
    weighed: Floats  # whether the weights are of a tile within one document, and its number of examples
    places: Ints  # (slots,): of the tile at hand
    sums: Ints  # (a step's slots, 2): a place, and the place that it is added to
    moves: Ints  # (a step's slots, 2): a place and a row
    scales: Floats  # of a few moves
    seen: Ints  # for each table row: 0, or twice the number of the slot that leads it, from 1; plus 1 if it is shared


class Job(NamedTuple):
    """Some steps' tiles, and what the threads tell each other about them."""

    words: Ints  # (tiles, L + 2 window)
    documents: Ints
    negatives: Ints  # (tiles, K)
    rates: Floats  # (steps,)
    totals: Floats  # (tiles, 2): the loss and the number of examples
    sharer_counts: Ints  # (steps,)
    rows: Ints  # (tiles x slots,), or longer
    places: Ints  # likewise
    sharers: Ints  # (tiles x slots, 2): a step's slots that share their row, each with the slot that leads it


def padded(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


def recipe_for(settings: Settings, words: int, per_step: int) -> Recipe:
    cbow, shared = settings.architecture is Architecture.CBOW, settings.shared_negatives
    given, true = (CENTRES + 2 * settings.window, CENTRES)[:: 1 if cbow else -1]
    signs = aligned_zeros((padded(true + shared, BLOCK), CENTRES))
    signs[:true], signs[true:] = 1, -1
    slots = padded(given, BLOCK) + len(signs)
    return Recipe(
        cbow=cbow,
        window=settings.window,
        given=given,
        true=true,
        shared=shared,
        first_target=padded(given, BLOCK),
        slots=slots,
        per_step=per_step,
        first_output=words,
        first_place=2 * words,
        pace=-(-slots * BLOCK // (2 * len(signs) + CENTRES)),
        band=window_band(settings).T.contiguous().numpy(),
        signs=signs,
        noise_weight=np.float32(settings.negatives / shared),
        input_boost=np.float32(input_boost(settings)),
        max_move=np.float32(MAX_MOVE),
    )


def memory_for(recipe: Recipe, dim: int, threads: int) -> Floats:
    return aligned_zeros((_own_rows(recipe, threads), padded(dim, WIDE)))


def scratch_for(recipe: Recipe, dim: int, thread: int) -> Scratch:
    first, targets, slots = _own_rows(recipe, thread), len(recipe.signs), (recipe.per_step + 1) * recipe.slots
    return Scratch(
        first_place=first + 2 * CENTRES,
        hidden=np.arange(first, first + 2 * CENTRES, dtype=np.int32).reshape(2, CENTRES),
        averaging=aligned_zeros((padded(len(recipe.band), BLOCK), CENTRES)),
        packed=aligned_zeros((padded(dim, LINE) * CENTRES // WIDE, WIDE)),
        errors=aligned_zeros((targets, CENTRES)),
        weights=aligned_zeros((targets, CENTRES)),
        weighed=aligned_zeros((1, LINE)),
        places=aligned_zeros((padded(recipe.slots, LINE),)).view(np.int32),
        sums=np.zeros((slots, 2), np.int32),
        moves=np.zeros((slots, 2), np.int32),
        scales=aligned_zeros((2, LINE)),
        seen=np.zeros(recipe.first_place, np.int32),
    )


def _own_rows(recipe: Recipe, thread: int) -> int:
    """The first of a thread's."""
    return recipe.first_place + recipe.per_step * recipe.slots + thread * (2 * CENTRES + recipe.slots)
