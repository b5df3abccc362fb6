"""What share of a default run goes on reporting, and how far the run is from the CPU's arithmetic limit."""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from w2v_core import api
from w2v_core.training.fused.engine import FusedEngine
from w2v_core.training.loop import Trainer
from w2v_core.workspace import models, runs
from w2v_core.workspace.jobs.checkpoints import Checkpointer
from w2v_core.workspace.jobs.observer import Observer
from w2v_core.workspace.jobs.training import RunLog
from w2v_core.workspace.snapshots import Recorder

PARTS = {
    "held-out loss": (Trainer, "_held_out_loss"),
    "watched words": (Observer, "_watched_lists"),
    "writing reports": (RunLog, "add"),
    "snapshots": (Recorder, "take"),
    "checkpoints": (Checkpointer, "save"),
    "test scores": (Observer, "_scores"),
    "sampling": (FusedEngine, "tiles"),
}


def timed(function: Callable[..., Any], part: str, spent: Counter[str]) -> Callable[..., Any]:
    def wrapper(*arguments: Any) -> Any:
        started = time.perf_counter()
        result = function(*arguments)
        spent[part] += round((time.perf_counter() - started) * 1e6)
        return result

    return wrapper


def peak_flops() -> float:
    square, best = np.ones((3000, 3000), np.float32), float("inf")
    for _ in range(5):
        started = time.perf_counter()
        square @ square
        best = min(best, time.perf_counter() - started)
    return 2 * 3000**3 / best


def main(file: Path) -> None:
    spent: Counter[str] = Counter()
    for part, (owner, method) in PARTS.items():
        setattr(owner, method, timed(getattr(owner, method), part, spent))
    seconds = api.train(file, name="overhead", device="cpu").train_seconds
    plan = runs.plan_of(models.find(api.Workspace.default(), "overhead"))
    settings = plan.settings
    # Three products, of two operations a number, for each centre with each of its contexts and shared negatives.
    kept = float(plan.vocabulary.counts @ plan.vocabulary.keep_chances) * settings.epochs
    flops = kept * 3 * 2 * settings.dim * (2 * settings.window + settings.shared_negatives)
    shares = {part: microseconds / 1e6 / seconds for part, microseconds in spent.items()}
    print(json.dumps({"seconds": seconds, "shares": shares, "flops": flops, "peak_flops": peak_flops()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
