"""Summing each row's gradients over a step, clipping the sum and applying it: `TorchEngine._descend`.

About half of a step's slots hold a row that no other slot does. Nobody else reads such a *lone* row in that step, so it
is moved at once, while it is in the cache. The rest wait for the end of the step.

Which slots are which can't be guessed, so no loop here branches on it. Each writes to its list, and steps on only to
keep the entry. Unsigned indices spare Numba its check for negative ones.
"""

import numpy as np

from w2v_core.training.fused.shapes import LONE, Floats, Ints, Job, Recipe, Scratch
from w2v_core.training.fused.simd import (
    LINE,
    WIDE,
    choose,
    compiled,
    load,
    prefetch,
    smaller,
    square_root,
    store,
    total,
    zeros,
)

_AHEAD = 12  # entries of a list
u32 = np.uint32


@compiled
def find_sharers(job: Job, step: int, start: int, stop: int, r: Recipe, seen: Ints) -> None:
    """Fill in the rows, the places and the sharers of the step with these tiles."""
    given_from, true_from = (0, r.window) if r.cbow else (r.window, 0)
    for tile in range(start, stop):
        rows = job.rows[tile * r.slots :]
        _copy(rows[: r.first_target], job.words[tile, given_from : given_from + r.given], np.intp(0))
        _copy(rows[r.first_target :][: r.true], job.words[tile, true_from : true_from + r.true], r.first_output)
        _copy(rows[r.first_target + r.true : r.slots], job.negatives[tile], r.first_output)

    base, slots, one = start * r.slots, u32((stop - start) * r.slots), np.uint64(1)
    rows, places, sharers = job.rows[base:], job.places[base:], job.sharers[base:]
    for slot in range(slots):
        row = u32(rows[slot])
        # An odd row is led by its last slot, or the first thread would lead every frequent word.
        known = seen[row]
        seen[row] = choose(known == 0, 2 * slot + 2, choose(row & one, 2 * slot + 2, known) | 1)
    count = np.uint64(0)
    for slot in range(slots):
        known = seen[u32(rows[slot])]
        places[slot] = choose(known & 1, r.first_place + np.int64(count), LONE)
        sharers[count, 0], sharers[count, 1] = slot, (known >> 1) - 1
        count += np.uint64(known & 1)
    job.sharer_counts[step] = count
    for slot in range(slots):
        seen[u32(rows[slot])] = 0


@compiled
def _copy(rows: Ints, words: Ints, first: int) -> None:
    for at in range(len(words)):
        rows[at] = first + words[at]
    for at in range(len(words), len(rows)):
        rows[u32(at)] = first


@compiled
def place_lone(rows: Ints, places: Ints, s: Scratch) -> int:
    """Give a tile's lone slots places of this thread's own, and list their moves. Returns their number."""
    count = np.uint64(0)
    for slot in range(len(rows)):
        lone, own = places[slot] == LONE, s.first_place + np.int64(count)
        s.places[slot] = choose(lone, own, places[slot])
        s.moves[count, 0], s.moves[count, 1] = own, rows[slot]
        count += np.uint64(lone)
    return int(np.int64(count))


@compiled
def sum_sharers(memory: Floats, job: Job, step: int, low: int, high: int, r: Recipe, s: Scratch) -> int:
    """Sum the rows that are led by the step's slots `low` to `high`, and list their moves. Returns their number."""
    base = step * r.per_step * r.slots
    rows, places, sharers = job.rows[base:], job.places[base:], job.sharers[base:]
    moves = sums = np.uint64(0)
    for at in range(u32(job.sharer_counts[step])):
        slot, lead = u32(sharers[at, 0]), u32(sharers[at, 1])
        ours = (lead >= low) & (lead < high)
        s.moves[moves, 0], s.moves[moves, 1] = places[slot], rows[slot]
        s.sums[sums, 0], s.sums[sums, 1] = places[slot], places[lead]
        moves += np.uint64(ours & (slot == lead))
        sums += np.uint64(ours & (slot != lead))

    for at in range(u32(sums)):
        place, lead, later = s.sums[at, 0], s.sums[at, 1], s.sums[u32(at + _AHEAD), 0]
        for column in range(0, memory.shape[1], WIDE):
            prefetch(memory, later, column, WIDE, 0)  # it may be in another core's cache
            store(memory, lead, column, load(memory, lead, column, WIDE) + load(memory, place, column, WIDE))
    return int(np.int64(moves))


@compiled
def descend(memory: Floats, moves: Ints, rate: np.float32, r: Recipe, scales: Floats) -> None:
    """Each of the `moves` is the place of a summed gradient, and the row that it is for."""
    for start in range(0, len(moves), LINE):
        some = moves[start : start + LINE]
        for at in range(len(some)):
            squares = zeros(WIDE)
            for column in range(0, memory.shape[1], WIDE):
                part = load(memory, some[at, 0], column, WIDE)
                squares += part * part
            scales[0, at], scales[1, at] = (
                total(squares),
                rate * (r.input_boost if some[at, 1] < r.first_output else np.float32(1)),
            )
        store(scales, 0, 0, smaller(r.max_move / square_root(load(scales, 0, 0, LINE)), load(scales, 1, 0, LINE)))
        for at in range(len(some)):
            place, row, scale = some[at, 0], some[at, 1], -scales[0, at]
            for column in range(0, memory.shape[1], WIDE):
                store(memory, row, column, scale * load(memory, place, column, WIDE) + load(memory, row, column, WIDE))
