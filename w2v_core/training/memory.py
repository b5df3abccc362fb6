"""Getting memory for the tables, and running out of it or losing the GPU."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import Remedy, UserError
from w2v_core.training.devices import first_line
from w2v_core.training.settings import Device, Settings

_CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Starts on a cache line. It comes from NumPy, which unlike PyTorch asks Linux for huge pages."""
    size = math.prod(shape)
    buffer = np.zeros(size + _CACHE_LINE // 4, np.float32)
    start = -buffer.ctypes.data % _CACHE_LINE // 4
    return buffer[start : start + size].reshape(shape)


def is_shortage(error: BaseException) -> bool:
    """CUDA has an exception of its own, but MPS and the CPU raise a plain RuntimeError."""
    return isinstance(error, MemoryError) or bool(
        re.search("out of memory|allocate memory|not enough memory", str(error))
    )


@contextmanager
def failure_explained(settings: Settings, name: str | None) -> Iterator[None]:
    """Of the memory, or of a GPU. A run with a `name` can be finished on the CPU."""
    on_gpu = settings.device is not Device.CPU
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        remedy = Remedy.finish_on_cpu(name) if on_gpu and name else None
        if is_shortage(error):
            raise UserError(
                f"The {'GPU' if on_gpu else 'machine'} ran out of memory. Lower the batch size from "
                f"{settings.batch_size:,}. If that is not enough, lower the dimensions or raise the minimum count.",
                remedy,
            ) from error
        if on_gpu:
            raise UserError(f"The GPU failed ({first_line(error)}).", remedy) from error
        raise
