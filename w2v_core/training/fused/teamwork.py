"""Sharing a job among threads that may be interrupted at any moment.

A job is a series of phases, each in as many parts as there are threads. A thread takes its own part of the current
phase, then any that nobody has taken. OpenMP's barriers would wait for every thread, some 100,000 times a run: on a
busy machine that made training many times slower. Here nobody waits for a thread that holds no work.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from w2v_core.training.fused.simd import address, compiled

Board = NDArray[np.int64]  # for each part, the phases taken; last, the parts finished. One cache line each.

_COUNTER = ir.IntType(64)


def new_board(parts: int) -> Board:
    return np.zeros((parts + 1, 16), np.int64)


@compiled
def current_phase(board: Board) -> int:
    return _read(board, len(board) - 1, 0) // (len(board) - 1)


@compiled
def take_part(board: Board, phase: int, own: int) -> int:
    """A part of this phase that is now the caller's, or -1."""
    parts = len(board) - 1
    for offset in range(parts):
        part = (own + offset) % parts
        if _read(board, part, 0) == phase and _advance_from(board, part, 0, phase):
            return part
    return -1


@compiled
def finish_part(board: Board) -> None:
    _advance(board, len(board) - 1, 0)


@intrinsic
def _read(typing: Any, board: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(
            address(context, builder, signature, arguments, _COUNTER), "acquire", 8, typ=_COUNTER
        )

    return types.int64(board, types.intp, types.intp), generate


@intrinsic
def _advance(typing: Any, board: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.atomic_rmw("add", address(context, builder, signature, arguments, _COUNTER), _COUNTER(1), "acq_rel")

    return types.void(board, types.intp, types.intp), generate


@intrinsic
def _advance_from(typing: Any, board: Any, row: Any, column: Any, value: Any) -> Any:
    """Add one if the counter still holds `value`, and say whether it did."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counter, old = address(context, builder, signature, arguments, _COUNTER), arguments[3]
        swap = builder.cmpxchg(counter, old, builder.add(old, _COUNTER(1)), "acq_rel", "acquire")
        return builder.extract_value(swap, 1)

    return types.boolean(board, types.intp, types.intp, types.int64), generate
