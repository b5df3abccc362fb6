"""Summing each row's gradients over a step, clipping the sum and applying it: `TorchEngine._descend`."""

import numpy as np

from w2v_core.training.fused.shapes import NONE, Floats, Ints, Job, Recipe
from w2v_core.training.fused.simd import LINE, WIDE, compiled, load, prefetch, store, total, zeros


@compiled
def chain_slots(job: Job, start: int, stop: int, r: Recipe, last_slot: Ints) -> None:
    """List the rows of one step's tiles, and link the slots that hold the same row."""
    given_from, true_from = (0, r.window) if r.cbow else (r.window, 0)
    base = start * r.slots
    for tile in range(start, stop):
        rows = job.rows[tile]
        rows[:] = NONE
        for at in range(r.given):
            rows[at] = job.words[tile, given_from + at]
        for at in range(r.true):
            rows[r.first_target + at] = job.words[tile, true_from + at]
        for at in range(r.shared):
            rows[r.first_target + r.true + at] = job.negatives[tile, at]
        for at in range(r.slots):
            slot, row, table = (tile - start) * r.slots + at, rows[at], np.intp(at >= r.first_target)
            job.following[base + slot] = NONE
            job.leads[base + slot] = row != NONE
            if row != NONE:
                before = last_slot[table, row]
                last_slot[table, row] = slot
                if before != NONE:
                    # Odd rows chain backwards, or the first thread would lead every frequent word.
                    lead, follower = (slot, np.intp(before)) if row & 1 else (np.intp(before), slot)
                    job.following[base + lead] = follower
                    job.leads[base + follower] = False
    for tile in range(start, stop):
        for at in range(r.slots):
            last_slot[np.intp(at >= r.first_target), max(job.rows[tile, at], 0)] = NONE


@compiled
def descend(
    inputs: Floats,
    outputs: Floats,
    job: Job,
    start: int,
    low: int,
    high: int,
    gradients: Floats,
    rate: np.float32,
    r: Recipe,
) -> None:
    """Move the rows whose chains start in tiles `low` to `high`, of the step that begins at tile `start`."""
    dim, width = inputs.shape[1], gradients.shape[1]
    wide, whole = dim // WIDE * WIDE, dim // LINE * LINE
    following, leads = job.following[start * r.slots :], job.leads[start * r.slots :]
    for tile in range(low, high):
        for at in range(r.slots):
            slot = (tile - start) * r.slots + at
            # What the same slot of the next tile needs may be in another core's cache.
            if tile + 1 < high and leads[slot + r.slots]:
                table, row = inputs if at < r.first_target else outputs, job.rows[tile + 1, at]
                for column in range(0, dim, LINE):
                    prefetch(table, row, column, 1)
                other = following[slot + r.slots]
                while other != NONE:
                    for column in range(0, width, LINE):
                        prefetch(gradients, other, column, 0)
                    other = following[other]
            if not leads[slot]:
                continue

            other = following[slot]
            while other != NONE:
                for column in range(0, width, WIDE):
                    store(
                        gradients,
                        slot,
                        column,
                        load(gradients, slot, column, WIDE) + load(gradients, other, column, WIDE),
                    )
                other = following[other]

            squares = zeros(WIDE)
            for column in range(0, width, WIDE):
                part = load(gradients, slot, column, WIDE)
                squares += part * part
            square = total(squares)
            table, scale = (inputs, rate * r.input_boost) if at < r.first_target else (outputs, rate)
            if scale * scale * square > r.max_move * r.max_move:
                scale = r.max_move / np.sqrt(square)

            row = job.rows[tile, at]
            for column in range(0, wide, WIDE):
                store(table, row, column, -scale * load(gradients, slot, column, WIDE) + load(table, row, column, WIDE))
            for column in range(wide, whole, LINE):
                store(table, row, column, -scale * load(gradients, slot, column, LINE) + load(table, row, column, LINE))
            for column in range(whole, dim):
                table[row, column] -= scale * gradients[slot, column]
