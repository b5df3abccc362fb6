"""The arrays that the compiled step works on.

A tile has one *slot* for each table row that it touches: first its rows of the input table, then its true targets and
its noise words. Both parts are padded to whole blocks, and the dimensions to whole vectors, with zeros.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.training.fused.simd import WIDE
from w2v_core.training.memory import aligned_zeros
from w2v_core.training.settings import CENTRES, Architecture, Settings
from w2v_core.training.tiles import window_band
from w2v_core.training.torch_engine import MAX_MOVE, input_boost

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

BLOCK = 4  # rows of a product that are computed together
NONE = -1  # the row of a padding slot, and the end of a chain


class Recipe(NamedTuple):
    """What is the same for every tile."""

    cbow: bool
    window: int
    given: int  # how many rows of the input table
    true: int  # how many true targets
    shared: int  # how many noise words
    first_target: int  # a slot
    slots: int
    band: Floats  # (L + 2 window, L)
    signs: Floats  # (M, L): 1 for a true target, -1 for noise
    noise_weight: np.float32
    input_boost: np.float32
    max_move: np.float32


class Scratch(NamedTuple):
    """One thread's own memory."""

    given: Floats  # (given, dim)
    targets: Floats  # (M, dim)
    hidden: Floats  # (L, dim), for CBOW
    averaging: Floats  # (L + 2 window, L), for CBOW
    packed: Floats  # the hidden vectors again, in rows that hold a few dimensions of every centre
    errors: Floats  # (M, L)
    weights: Floats  # (M, L)
    losses: Floats  # (M, L)
    last_slot: Ints  # (2, words): where in the step a row of each table was last seen


class Job(NamedTuple):
    """Some steps' tiles, and what the threads tell each other about them."""

    words: Ints  # (tiles, L + 2 window)
    documents: Ints
    negatives: Ints  # (tiles, K)
    rates: Floats  # (steps,)
    rows: Ints  # (tiles, slots)
    following: Ints  # (tiles x slots,): the step's next slot with the same row
    leads: NDArray[np.bool_]  # (tiles x slots,): whether this slot starts its row's chain
    totals: Floats  # (tiles, 2): the loss and the number of examples


def padded(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


def recipe_for(settings: Settings) -> Recipe:
    cbow, places, shared = (
        settings.architecture is Architecture.CBOW,
        CENTRES + 2 * settings.window,
        settings.shared_negatives,
    )
    given, true = (places, CENTRES) if cbow else (CENTRES, places)
    signs = aligned_zeros((padded(true + shared, BLOCK), CENTRES))
    signs[:true], signs[true:] = 1, -1
    return Recipe(
        cbow=cbow,
        window=settings.window,
        given=given,
        true=true,
        shared=shared,
        first_target=padded(given, BLOCK),
        slots=padded(given, BLOCK) + len(signs),
        band=window_band(settings).T.contiguous().numpy(),
        signs=signs,
        noise_weight=np.float32(settings.negatives / shared),
        input_boost=np.float32(input_boost(settings)),
        max_move=np.float32(MAX_MOVE),
    )


def scratch_for(recipe: Recipe, words: int, dim: int) -> Scratch:
    width, targets = padded(dim, WIDE), len(recipe.signs)
    return Scratch(
        given=aligned_zeros((recipe.first_target, width)),
        targets=aligned_zeros((targets, width)),
        hidden=aligned_zeros((CENTRES, width)),
        averaging=aligned_zeros((padded(len(recipe.band), BLOCK), CENTRES)),
        packed=aligned_zeros((width * CENTRES // WIDE, WIDE)),
        errors=aligned_zeros((targets, CENTRES)),
        weights=aligned_zeros((targets, CENTRES)),
        losses=aligned_zeros((targets, CENTRES)),
        last_slot=np.full((2, words), NONE, np.int32),
    )
