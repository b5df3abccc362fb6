"""Many training steps in one compiled call, which every thread makes.

A step has two phases. First every tile's gradients are computed from the rows as the step found them. Then those of a
row that several slots share are summed in a fixed order, clipped and applied. No two threads write the same memory, and
no sum depends on who computes it, so any number of threads gives the same bytes.
"""

from numba import njit

from w2v_core.training.fused.cache_key import named_by_sources
from w2v_core.training.fused.gradients import tile_errors, tile_gradients
from w2v_core.training.fused.shapes import Floats, Job, Recipe, Scratch
from w2v_core.training.fused.teamwork import Board, current_phase, finish_part, take_part
from w2v_core.training.fused.updates import descend, find_sharers, place_lone, sum_sharers

_PATIENCE = 200_000  # looks at the board: a fraction of a millisecond


@njit(nogil=True, cache=True, error_model="numpy", _nrt=False)
@named_by_sources
def work(memory: Floats, job: Job, board: Board, own: int, r: Recipe, s: Scratch) -> bool:
    """True once the job is done. False if another thread seems held up: sleep, which frees a core, and call again."""
    parts, steps, tiles = len(board) - 1, len(job.rates), len(job.words)
    while True:
        phase = current_phase(board)
        if phase > 2 * steps:
            return True
        part = take_part(board, phase, own)
        if part < 0:
            for _ in range(_PATIENCE):
                if current_phase(board) != phase:
                    break
            else:
                return False
            continue

        if phase == 0:
            for step in range(part, steps, parts):
                find_sharers(job, step, step * r.per_step, min(tiles, (step + 1) * r.per_step), r, s.seen)
        else:
            step = (phase - 1) // 2
            start, rate = step * r.per_step, job.rates[step]
            size = min(r.per_step, tiles - start)
            low, high = size * part // parts, size * (part + 1) // parts
            if phase % 2:
                for tile in range(start + low, start + high):
                    next_tile = tile + 1 if tile + 1 < start + high else start + low + r.per_step
                    rows = job.rows[tile * r.slots : (tile + 1) * r.slots]
                    first, last = next_tile * r.slots, min(next_tile + 1, tiles) * r.slots
                    ahead = job.rows[first:last], job.places[first:last]
                    fetched = tile_errors(memory, job, tile, rows, ahead, r, s)
                    if rate:
                        moves = place_lone(rows, job.places[tile * r.slots :], s)
                        tile_gradients(memory, rows, (ahead[0][fetched:], ahead[1][fetched:]), r, s)
                        descend(memory, s.moves[:moves], rate, r, s.scales)
            elif rate:
                moves = sum_sharers(memory, job, step, low * r.slots, high * r.slots, r, s)
                descend(memory, s.moves[:moves], rate, r, s.scales)
        finish_part(board)
