"""One tile's loss and gradients: `Objective.gradients`, skipping the products that the band makes zero."""

import numpy as np

from w2v_core.training.fused.shapes import BLOCK, Floats, Ints, Job, Recipe, Scratch
from w2v_core.training.fused.simd import (
    LINE,
    WIDE,
    compiled,
    first,
    fold,
    load,
    matches,
    prefetch,
    repeat,
    store,
    total,
    zeros,
)
from w2v_core.training.settings import CENTRES
from w2v_core.training.tiles import PADDING

_GROUP = WIDE // CENTRES  # dimensions of each centre in one row of `packed`
f32 = np.float32


@compiled
def tile_gradients(
    inputs: Floats, outputs: Floats, job: Job, tile: int, next_tile: int, out: Floats, r: Recipe, s: Scratch
) -> None:
    """Write a gradient to each of the tile's slots in `out`, while the next tile's rows come from memory."""
    rows, ahead = job.rows[tile], job.rows[next_tile]
    targets, span = r.true + r.shared, 2 * r.window
    reach = 0 if r.cbow else span  # centre c meets the true targets c to c + reach
    zero = np.intp(0)  # not a literal, for which Numba would compile each helper again
    _gather(s.given, inputs, rows[: r.given])
    _gather(s.targets, outputs, rows[r.first_target : r.first_target + targets])
    job.totals[tile, 1] = _weigh(job.documents, tile, r, s)

    hidden = s.hidden if r.cbow else s.given
    if r.cbow:
        for row in range(0, CENTRES, BLOCK):
            _multiply(hidden, row, s.averaging.T, row, s.given, row, row + BLOCK + span, zero, zero)
    for k in range(len(s.packed)):
        for centre in range(CENTRES):
            store(s.packed, k, centre * _GROUP, load(hidden, centre, k * _GROUP, _GROUP))

    # The prefetches are spread between the products: a burst would fill the core's queue and stall it.
    fetched, pace = zero, r.slots * BLOCK // (2 * len(s.errors)) + 1
    for row in range(0, targets, BLOCK):
        fetched = _fetch(inputs, outputs, ahead, r.first_target, fetched, pace)
        _score(s.errors, s.targets, row, s.packed)
    job.totals[tile, 0] = _scores_to_errors(s.errors, s.weights, r.signs, s.losses)

    for row in range(0, targets, BLOCK):
        fetched = _fetch(inputs, outputs, ahead, r.first_target, fetched, pace)
        low, high = (max(0, row - reach), min(CENTRES, row + BLOCK)) if row + BLOCK <= r.true else (0, CENTRES)
        _multiply(out, r.first_target + row, s.errors, row, hidden, low, high, zero, zero)
    for row in range(0, CENTRES, BLOCK):
        to = hidden if r.cbow else out
        _multiply(to, row, s.errors.T, row, s.targets, row, row + BLOCK + reach, r.true, targets)
    if r.cbow:
        for row in range(0, r.given, BLOCK):
            _multiply(out, row, s.averaging, row, hidden, max(0, row - span), min(CENTRES, row + BLOCK), zero, zero)


@compiled
def _gather(out: Floats, table: Floats, rows: Ints) -> None:
    dim = table.shape[1]
    whole = dim // LINE * LINE
    for at in range(len(rows)):
        row = rows[at]
        for column in range(0, whole, LINE):
            store(out, at, column, load(table, row, column, LINE))
        for column in range(whole, dim):
            out[at, column] = table[row, column]


@compiled
def _fetch(inputs: Floats, outputs: Floats, rows: Ints, first_target: int, start: int, count: int) -> int:
    for slot in range(start, min(start + count, len(rows))):
        table, row = inputs if slot < first_target else outputs, max(rows[slot], 0)
        for column in range(0, table.shape[1], LINE):
            prefetch(table, row, column, 0)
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


@compiled
def _score(scores: Floats, targets: Floats, row: int, packed: Floats) -> None:
    """Four targets against all the centres."""
    a = b = c = d = zeros(WIDE)
    for k in range(len(packed)):
        centres = load(packed, k, 0, WIDE)
        a += repeat(load(targets, row, k * _GROUP, _GROUP), WIDE) * centres
        b += repeat(load(targets, row + 1, k * _GROUP, _GROUP), WIDE) * centres
        c += repeat(load(targets, row + 2, k * _GROUP, _GROUP), WIDE) * centres
        d += repeat(load(targets, row + 3, k * _GROUP, _GROUP), WIDE) * centres
    store(scores, row, 0, fold(a, CENTRES))
    store(scores, row + 1, 0, fold(b, CENTRES))
    store(scores, row + 2, 0, fold(c, CENTRES))
    store(scores, row + 3, 0, fold(d, CENTRES))


@compiled
def _scores_to_errors(scores: Floats, weights: Floats, signs: Floats, losses: Floats) -> np.float32:
    """Overwrite the scores with the loss's derivatives, and return the loss.

    Polynomials stand in for exp and log, which LLVM can't vectorise. Both are within 0.00002.
    """
    for at in range(scores.size):
        margin = signs.flat[at] * scores.flat[at]
        x = min(abs(margin), f32(20)) * f32(-1 / 32)
        e = f32(1) + x * (f32(1) + x * (f32(1 / 2) + x * (f32(1 / 6) + x * (f32(1 / 24) + x * f32(1 / 120)))))
        for _ in range(5):
            e *= e  # in the end, exp(-|margin|)
        sigmoid = (e if margin > 0 else f32(1)) / (f32(1) + e)  # of minus the margin
        scores.flat[at] = -signs.flat[at] * weights.flat[at] * sigmoid
        # log(1 + e), by a minimax polynomial that is nudged to give exactly ln 2 at 1
        log = f32(0.28947478) + e * (f32(-0.13606275) + e * f32(0.03214855))
        log = e * (f32(0.99949556) + e * (f32(-0.49190896) + e * log))
        losses.flat[at] = weights.flat[at] * (log + max(-margin, f32(0)))
    loss = zeros(CENTRES)
    for row in range(len(losses)):
        loss += load(losses, row, 0, CENTRES)
    return total(loss)


@compiled
def _multiply(
    out: Floats, to: int, left: Floats, row: int, right: Floats, low: int, high: int, also_low: int, also_high: int
) -> None:
    """`out[to:to + 4] = left[row:row + 4, ks] @ right[ks]`, where `ks` is low:high and also_low:also_high."""
    for column in range(0, right.shape[1], WIDE):
        a = b = c = d = zeros(WIDE)
        for start, stop in ((low, high), (also_low, also_high)):
            for k in range(start, stop):
                part = load(right, k, column, WIDE)
                a += first(load(left, row, k, 1)) * part
                b += first(load(left, row + 1, k, 1)) * part
                c += first(load(left, row + 2, k, 1)) * part
                d += first(load(left, row + 3, k, 1)) * part
        store(out, to, column, a)
        store(out, to + 1, column, b)
        store(out, to + 2, column, c)
        store(out, to + 3, column, d)
