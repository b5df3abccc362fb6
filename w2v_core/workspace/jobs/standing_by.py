"""A worker before it has work: it loads and compiles what a run will need, so that Start waits for neither."""

import json
import os
import sys
import threading
from collections.abc import Callable

from w2v_core.workspace.jobs.job import Job

_NOTE_SECONDS = 0.1


def wait_for_orders() -> tuple[list[str], Callable[[Job], None]]:
    """The paths of the work, which may come at any time; and what that work calls when its turn has come."""
    # On Windows a library may look at the standard input as it loads, and would wait for this read to end.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    notes = ["Loading PyTorch."]
    warming = threading.Thread(target=_warm_up, args=[notes.append], daemon=True)
    warming.start()
    if not (line := orders.readline()):  # the server has ended
        os._exit(0)
    paths, log, threads = json.loads(line)
    with open(log, "ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())

    def prepare(job: Job) -> None:
        while warming.is_alive():
            if notes:
                job.show(notes.pop(0))
            warming.join(_NOTE_SECONDS)
        if threads:
            import torch
            from threadpoolctl import threadpool_limits

            torch.set_num_threads(threads)
            threadpool_limits(threads)

    return paths, prepare


def _warm_up(on_note: Callable[[str], None]) -> None:
    from w2v_core.analysis.scoring.measures import TESTS
    from w2v_core.analysis.scoring.standard import items_of
    from w2v_core.training.loop import Trainer
    from w2v_core.training.made_corpus import MadeCorpus
    from w2v_core.training.plan import Plan
    from w2v_core.training.settings import Device, EngineKind, Settings
    from w2v_core.workspace.jobs import sweeping, training  # noqa: F401

    Trainer(Plan(MadeCorpus(10_000, 100), Settings(device=Device.CPU, engine=EngineKind.FUSED)), on_note=on_note)
    for test in TESTS:
        items_of(test)


if __name__ == "__main__":  # `make run` does this as it installs
    _warm_up(print)
