"""Python's garbage collector, in a process that is the lab's own."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def collect_rarely() -> None:
    """PyTorch and Numba make a million objects as they load. Looking them over, then and at exit, took a second."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
