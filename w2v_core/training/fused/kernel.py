"""Many training steps in one compiled call, which every thread makes.

A step has two phases. First every tile's gradients are computed from the frozen tables, each into slots of its own.
Then each row's slots are summed in a fixed order, clipped and applied. No two threads write the same memory, and no
sum depends on who computes it, so any number of threads gives the same bytes.
"""

from numba import njit

from w2v_core.training.fused.cache_key import named_by_sources
from w2v_core.training.fused.gradients import tile_gradients
from w2v_core.training.fused.shapes import Floats, Job, Recipe, Scratch
from w2v_core.training.fused.teamwork import Board, current_phase, finish_part, take_part
from w2v_core.training.fused.updates import chain_slots, descend

_PATIENCE = 200_000  # looks at the board: a fraction of a millisecond


@njit(nogil=True, cache=True, error_model="numpy", _nrt=False)
@named_by_sources
def work(
    inputs: Floats, outputs: Floats, gradients: Floats, job: Job, board: Board, own: int, r: Recipe, s: Scratch
) -> bool:
    """True once the job is done. False if another thread seems held up: sleep, which frees a core, and call again."""
    parts, steps, tiles, per_step = len(board) - 1, len(job.rates), len(job.words), len(gradients) // r.slots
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
                chain_slots(job, step * per_step, min(tiles, (step + 1) * per_step), r, s.last_slot)
        else:
            step = (phase - 1) // 2
            start = step * per_step
            size = min(per_step, tiles - start)
            low, high = start + size * part // parts, start + size * (part + 1) // parts
            if phase % 2:
                for tile in range(low, high):
                    next_tile = min(tile + 1 if tile + 1 < high else low + per_step, tiles - 1)
                    tile_gradients(inputs, outputs, job, tile, next_tile, gradients[(tile - start) * r.slots :], r, s)
            elif job.rates[step]:
                descend(inputs, outputs, job, start, low, high, gradients, job.rates[step], r)
        finish_part(board)
