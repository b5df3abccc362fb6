"""One tile's loss and gradients: `Objective.gradients`, skipping the products that the band makes zero."""

from collections.abc import Callable

import numpy as np

from w2v_core.training.fused.shapes import BLOCK, LONE, Floats, Ints, Job, Recipe, Scratch
from w2v_core.training.fused.simd import (
    WIDE,
    choose,
    compiled,
    first,
    fold,
    larger,
    load,
    matches,
    prefetch,
    repeat,
    smaller,
    store,
    total,
    zeros,
)
from w2v_core.training.settings import CENTRES
from w2v_core.training.tiles import PADDING

Ahead = tuple[Ints, Ints]  # the rows and the places of the next tile

_GROUP = WIDE // CENTRES  # dimensions of each centre in one row of `packed`
_HALF = CENTRES // 2
f32 = np.float32


@compiled
def tile_errors(memory: Floats, job: Job, tile: int, rows: Ints, ahead: Ahead, r: Recipe, s: Scratch) -> int:
    """The forward pass. Meanwhile the first of the rows `ahead` are fetched: returns how many."""
    # Most tiles lie within one document, and all of those have the same weights.
    document = job.documents[tile, 0]
    within = document != PADDING and document == job.documents[tile, len(r.band) - 1]
    if not (within and s.weighed[0, 0]):
        s.weighed[0, 0], s.weighed[0, 1] = within, _weigh(job.documents, tile, r, s)
    job.totals[tile, 1] = s.weighed[0, 1]
    hidden, targets = s.hidden[0] if r.cbow else rows, rows[r.first_target :]
    fetched = zero = _zero()
    if r.cbow:
        for row in range(0, CENTRES, BLOCK):
            _multiply(memory, hidden, s.averaging.T, row, rows, row, row + BLOCK + 2 * r.window, zero, zero)
    for centre in range(0, CENTRES, BLOCK):
        a, b, c, d = hidden[centre], hidden[centre + 1], hidden[centre + 2], hidden[centre + 3]
        for k in range(len(s.packed)):
            store(s.packed, k, centre * _GROUP, load(memory, a, k * _GROUP, _GROUP))
            store(s.packed, k, (centre + 1) * _GROUP, load(memory, b, k * _GROUP, _GROUP))
            store(s.packed, k, (centre + 2) * _GROUP, load(memory, c, k * _GROUP, _GROUP))
            store(s.packed, k, (centre + 3) * _GROUP, load(memory, d, k * _GROUP, _GROUP))

    for row in range(0, len(targets), BLOCK):
        fetched = _fetch(memory, ahead, fetched, r.pace)
        low, high = _centres_of(row, r)
        if high <= _HALF or low >= _HALF:
            _score_half(s.errors, memory, targets, row, s.packed, low // _HALF * _HALF)
        else:
            _score_all(s.errors, memory, targets, row, s.packed, zero)
    job.totals[tile, 0] = _scores_to_errors(s.errors, s.weights, r.signs)
    return fetched


@compiled
def tile_gradients(memory: Floats, rows: Ints, ahead: Ahead, r: Recipe, s: Scratch) -> None:
    """The backward pass: each slot's gradient goes to its place. Meanwhile the rows `ahead` are fetched."""
    hidden, targets, span = s.hidden[0] if r.cbow else rows, rows[r.first_target :], 2 * r.window
    fetched = zero = _zero()
    for row in range(0, len(targets), BLOCK):
        fetched = _fetch(memory, ahead, fetched, r.pace)
        low, high = _centres_of(row, r)
        _multiply(memory, s.places[r.first_target :], s.errors, row, hidden, low, high, zero, zero)
    to, reach = (s.hidden[1], 0) if r.cbow else (s.places, span)
    for row in range(0, CENTRES, BLOCK):
        fetched = _fetch(memory, ahead, fetched, r.pace)
        _multiply(memory, to, s.errors.T, row, targets, row, row + BLOCK + reach, r.true, r.true + r.shared)
    if r.cbow:
        for row in range(0, r.given, BLOCK):
            low, high = max(0, row - span), min(CENTRES, row + BLOCK)
            _multiply(memory, s.places, s.averaging, row, to, low, high, zero, zero)


@compiled
def _zero() -> int:
    """Not a literal, for which Numba would compile each helper again."""
    return int(np.intp(0))


@compiled
def _centres_of(row: int, r: Recipe) -> tuple[int, int]:
    """Those that meet any target of the block that starts at this row."""
    if row + BLOCK > r.true:
        return 0, CENTRES
    return max(0, row - (0 if r.cbow else 2 * r.window)), min(CENTRES, row + BLOCK)


@compiled
def _fetch(memory: Floats, ahead: Ahead, start: int, count: int) -> int:
    """A few slots at a time, between the products: a burst would fill the core's queue and stall it.

    What a slot will write is also taken from the other cores: its row if that is lone, or else its place.
    """
    rows, places = ahead
    for at in range(start, min(start + count, len(rows))):
        row, place = rows[np.uint32(at)], places[np.uint32(at)]
        written, read = choose(place == LONE, row, place), choose(place == LONE, rows[0], row)
        for column in range(0, memory.shape[1], WIDE):
            prefetch(memory, written, column, WIDE, 1)
            prefetch(memory, read, column, WIDE, 0)
    return start + count


@compiled
def _weigh(documents: Ints, tile: int, r: Recipe, s: Scratch) -> np.float32:
    """Fill in the weights, and for CBOW the averaging. Returns the number of examples."""
    context = s.averaging if r.cbow else s.weights
    examples = zeros(CENTRES)  # for each centre
    for place in range(len(r.band)):
        document = documents[tile, place]
        weight = (
            f32(document != PADDING) * load(r.band, place, 0, CENTRES) * matches(documents, tile, r.window, document)
        )
        store(context, place, 0, weight)
        examples += weight
    if r.cbow:
        inverse = f32(1) / (f32(1e-20) + examples)
        for place in range(len(r.band)):
            store(context, place, 0, inverse * load(context, place, 0, CENTRES))
        examples = examples / (f32(1e-20) + examples)  # 1, or 0 for a centre without context
        store(s.errors, 0, 0, examples)
        for centre in range(CENTRES):
            s.weights[centre, centre] = s.errors[0, centre]
    for target in range(r.true, r.true + r.shared):
        store(s.weights, target, 0, r.noise_weight * examples)
    return total(examples)


def _scorer(count: int) -> Callable[[Floats, Floats, Ints, int, Floats, int], None]:
    size = count * _GROUP

    @compiled
    def score(scores: Floats, memory: Floats, targets: Ints, row: int, packed: Floats, centre: int) -> None:
        """Four targets against `count` centres, from this one on."""
        a = b = c = d = zeros(size)
        four = targets[row:]
        for k in range(len(packed)):
            centres = load(packed, k, centre * _GROUP, size)
            a += repeat(load(memory, four[0], k * _GROUP, _GROUP), size) * centres
            b += repeat(load(memory, four[1], k * _GROUP, _GROUP), size) * centres
            c += repeat(load(memory, four[2], k * _GROUP, _GROUP), size) * centres
            d += repeat(load(memory, four[3], k * _GROUP, _GROUP), size) * centres
        store(scores, row, centre, fold(a, count))
        store(scores, row + 1, centre, fold(b, count))
        store(scores, row + 2, centre, fold(c, count))
        store(scores, row + 3, centre, fold(d, count))

    return score


_score_all, _score_half = _scorer(CENTRES), _scorer(_HALF)


@compiled
def _scores_to_errors(scores: Floats, weights: Floats, signs: Floats) -> np.float32:
    """Overwrite the scores with the loss's derivatives, and return the loss. A score that was skipped has no weight.

    Polynomials stand in for exp and log, which LLVM can't vectorise. Both are within 0.00002.
    """
    loss = zeros(WIDE)
    for row in range(0, len(scores), WIDE // CENTRES):
        sign, weight = load(signs, row, 0, WIDE), load(weights, row, 0, WIDE)
        margin = sign * load(scores, row, 0, WIDE)
        wrong = larger(f32(0), f32(-1) * margin)
        x = f32(-1 / 32) * smaller(f32(20), margin + f32(2) * wrong)
        e = f32(1) + x * (f32(1) + x * (f32(1 / 2) + x * (f32(1 / 6) + x * (f32(1 / 24) + f32(1 / 120) * x))))
        for _ in range(5):
            e = e * e  # in the end, exp(-|margin|)
        sigmoid = larger(e, smaller(f32(1), f32(1e30) * wrong)) / (f32(1) + e)  # of minus the margin
        store(scores, row, 0, f32(-1) * sign * weight * sigmoid)
        # log(1 + e), by a minimax polynomial that is nudged to give exactly ln 2 at 1
        log = f32(0.28947478) + e * (f32(-0.13606275) + f32(0.03214855) * e)
        loss += weight * (wrong + e * (f32(0.99949556) + e * (f32(-0.49190896) + e * log)))
    return total(loss)


@compiled
def _multiply(
    memory: Floats, to: Ints, left: Floats, row: int, right: Ints, low: int, high: int, also_low: int, also_high: int
) -> None:
    """`memory[to[rows]] = left[rows, ks] @ memory[right[ks]]` for four rows. `ks` is low:high, also_low:also_high."""
    four = to[row:]
    for column in range(0, memory.shape[1], WIDE):
        a = b = c = d = zeros(WIDE)
        for start, stop in ((low, high), (also_low, also_high)):
            for k in range(start, stop):
                part = load(memory, right[np.uint64(k)], column, WIDE)
                a += first(load(left, row, k, 1)) * part
                b += first(load(left, row + 1, k, 1)) * part
                c += first(load(left, row + 2, k, 1)) * part
                d += first(load(left, row + 3, k, 1)) * part
        store(memory, four[0], column, a)
        store(memory, four[1], column, b)
        store(memory, four[2], column, c)
        store(memory, four[3], column, d)
