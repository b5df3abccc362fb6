"""A server keeps things ready while it is used, and gives their memory back when it is not."""

import gc
import os
import threading
import time

from w2v_core.caching import forget_all
from w2v_core.workspace.devices import probe_early
from w2v_core.workspace.jobs.launching import STANDBY

REST_SECONDS = float(os.environ.get("W2V_REST_SECONDS", 300))
_TRIM_SECONDS = 2
_PAUSE_SECONDS = 10


class Readiness:
    def __init__(self) -> None:
        self._used_at, self._resting = time.monotonic(), False

    def begin(self) -> None:
        """It waits for nothing."""
        STANDBY.start()
        for task in (probe_early, self._watch):
            threading.Thread(target=task, daemon=True).start()

    def used(self) -> None:
        self._used_at = time.monotonic()
        if self._resting:
            self._resting = False
            STANDBY.start()

    def _watch(self) -> None:
        import pyarrow as pa

        pa.set_memory_pool(pool := pa.system_memory_pool())  # the one that NumPy and Python use too
        collected_after = 0.0
        while True:
            time.sleep(_TRIM_SECONDS)
            if (idle := time.monotonic() - self._used_at) > REST_SECONDS:
                STANDBY.dismiss()
                if not self._resting:
                    forget_all()
                    gc.collect()
                self._resting = True
            elif idle > _PAUSE_SECONDS and collected_after != self._used_at:
                collected_after = self._used_at
                gc.collect()
            pool.release_unused()  # after reading a large file, that is hundreds of megabytes


SERVER = Readiness()
