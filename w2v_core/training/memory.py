"""Getting memory for the tables, and running out of it."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.training.settings import Device, Settings

_CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Starts on a cache line. It comes from NumPy, which unlike PyTorch asks Linux for huge pages."""
    size = math.prod(shape)
    buffer = np.zeros(size + _CACHE_LINE // 4, np.float32)
    start = -buffer.ctypes.data % _CACHE_LINE // 4
    return buffer[start : start + size].reshape(shape)


@contextmanager
def shortage_explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # CUDA has an exception of its own, but MPS and the CPU raise a plain RuntimeError.
        if not isinstance(error, MemoryError) and not re.search(
            "out of memory|allocate memory|not enough memory", str(error)
        ):
            raise
        raise UserError(
            f"The {'machine' if settings.device is Device.CPU else 'GPU'} ran out of memory. Lower the batch size from "
            f"{settings.batch_size:,}. If that is not enough, lower the dimensions or raise the minimum count."
        ) from error
