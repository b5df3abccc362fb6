"""`Sampler.block` and `tiles.cut` in one compiled pass. In PyTorch they would take as long as half the training."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from w2v_core.training.fused.cache_key import named_by_sources
from w2v_core.training.fused.shapes import Floats, Ints
from w2v_core.training.settings import CENTRES
from w2v_core.training.tiles import PADDING

_UNIT = np.float32(2**-24)


@njit(inline="always")
def _random(counter: np.uint64) -> np.uint64:
    """SplitMix64: the random bits at this place in a sequence."""
    bits = counter * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@njit(inline="always")
def _uniform(bits: np.uint64) -> np.float32:
    return np.float32(np.int32(bits & np.uint64(0xFFFFFF))) * _UNIT


@njit(inline="always")
def _below(bits: np.uint64, limit: int) -> np.uint64:
    return ((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)


@njit(cache=True, nogil=True, error_model="numpy")
@named_by_sources
def sample_tiles(
    ids: Ints,
    starts: NDArray[np.int64],
    lengths: NDArray[np.int64],
    keep: Floats,
    rows: Ints,
    stay: Floats,
    alias: Ints,
    window: int,
    shared: int,
    seed: int,
) -> tuple[Ints, Ints, Ints]:
    """The `words`, `documents` and `negatives` of shuffled tiles, from the documents at `starts`."""
    counter, one = np.uint64(seed), np.uint64(1)
    room = CENTRES + 2 * window
    for length in lengths:  # `sum` would take Numba a while to compile
        room += length
    kept, kept_documents = np.zeros(room, np.int32), np.empty(room, np.int32)
    kept_documents[:window] = PADDING
    size = np.uint64(window)  # unsigned indices spare Numba its check for negative ones
    for document in range(len(starts)):
        for word_id in ids[starts[document] : starts[document] + lengths[document]]:
            # Always write, and step on only for a kept word: a branch here would be guessed wrong half the time.
            kept[size], kept_documents[size] = rows[np.uint32(word_id)], document
            counter += one
            size += np.uint64(_uniform(_random(counter)) < keep[np.uint32(word_id)])
    end = int(np.int64(size))
    kept[end], kept_documents[end : end + CENTRES + window] = 0, PADDING

    count, places = max(1, -((window - end) // CENTRES)), CENTRES + 2 * window
    order = np.empty(count, np.int64)
    for tile in range(count):  # Fisher and Yates
        counter += one
        other = _below(_random(counter), tile + 1)
        order[tile] = order[other]
        order[other] = tile

    words, documents = np.empty((count, places), np.int32), np.empty((count, places), np.int32)
    negatives = np.empty((count, shared), np.int32)
    for tile in range(count):
        for place in range(places):
            at = np.uint64(order[tile] * CENTRES + place)
            words[tile, place], documents[tile, place] = kept[at], kept_documents[at]
        for draw in range(shared):
            counter += one
            bits = _random(counter)
            word = _below(bits, len(stay))
            moves = np.int32(_uniform(bits) >= stay[word])
            negatives[tile, draw] = np.int32(word) + moves * (alias[word] - np.int32(word))
    return words, documents, negatives
