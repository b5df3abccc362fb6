"""The waits of training, with the checkouts in turns."""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, median

from benchmarks.measure import print_table, run_w2v
from benchmarks.waits.browsing import App, app_of, shows
from w2v_core.locations import PACKAGE_PARENT

Figures = Iterator[tuple[str, float]]

_WINDOWS, _SEEDS = (2, 5, 10), 2
_IDLE_MS = 5000


def run(plots: Path, checkouts: Sequence[Path], repeats: int) -> None:
    found: dict[str, dict[Path, list[float]]] = defaultdict(lambda: defaultdict(list))
    # A shared host may move the cores apart for seconds at a time, so the short runs get more turns.
    for measure, turns in ((_in_the_browser, repeats), (_training, 2 * repeats + 1), (_six_runs, -(-repeats // 2))):
        for seed, checkout in product(range(1, turns + 1), checkouts):
            with tempfile.TemporaryDirectory() as folder:
                for label, figure in measure(plots, checkout, Path(folder), seed):
                    found[label][checkout].append(figure)
                    print(checkout.name, label, f"{figure:.3f}", file=sys.stderr)
    rows = []
    for label, own in found.items():
        middle, form = (fmean, ".3f") if "score" in label else (median, ".2f")
        cells = [f"{middle(own[one]):{form}} ({min(own[one]):{form}} to {max(own[one]):{form}})" for one in checkouts]
        ratios = [f"{middle(own[checkouts[0]]) / middle(own[other]):.2f}" for other in checkouts[1:]]
        rows.append([label, *cells, *ratios])
    print_table(["", "This version", *["The other", "Ratio"] * (len(checkouts) > 1)], rows)


def _in_the_browser(plots: Path, checkout: Path, scratch: Path, seed: int) -> Figures:
    """An empty cache for Numba stands for a fresh install."""
    with app_of(checkout, scratch / "at once", NUMBA_CACHE_DIR=str(scratch / "unused")) as app:
        app.page.goto("/train")
        yield "Start to a curve, clicking as soon as a fresh install is up, s", app.start(pause_ms=0)
        _finish(app)
    for home, first in (("first", True), ("later", False)):
        with app_of(checkout, scratch / home, NUMBA_CACHE_DIR=str(scratch / "compiled")) as app:
            uploading = app.upload(plots)
            app.menu("Train")
            starting = app.start()
            _finish(app)
            if first:
                yield "Start to a curve, the first time after installing, s", starting
                continue
            app.page.wait_for_timeout(_IDLE_MS)
            yield from (("Start to a curve, s", starting), ("An upload to its counts, s", uploading))
            yield "The idle app after that, GB", app.resident_gb()


def _finish(app: App) -> None:
    app.timed(lambda: None, shows("Finished in"))


def _training(plots: Path, checkout: Path, home: Path, seed: int) -> Figures:
    """This version scores the models of both."""
    for name, label in (("skipgram", "Skip-gram"), ("cbow", "CBOW")):
        flags = f"--name={name}", f"--architecture={name}", f"--seed={seed}", "--device=cpu"
        yield f"{label}, s of training", run_w2v(checkout, "train", plots, *flags, home=home).result["train_seconds"]
        tests = run_w2v(PACKAGE_PARENT, "evaluate", name, home=home).result
        yield f"{label}, mean score", fmean(one["score"] for one in tests if "/" not in one["test"])


def _six_runs(plots: Path, checkout: Path, home: Path, seed: int) -> Figures:
    """By command, on a text that has been read. A version without sweeps starts six times."""
    run_w2v(checkout, "inspect", plots, home=home)
    if (checkout / "w2v_core/api/sweeps.py").exists():
        vary = f"--vary=window={','.join(map(str, _WINDOWS))}", f"--seeds={_SEEDS}"
        done = run_w2v(checkout, "sweep", plots, "--name=sweep", "--device=cpu", *vary, home=home)
        whole, training = done.wall_seconds, sum(one["train_seconds"] for row in done.result for one in row["runs"])
    else:
        runs = [
            run_w2v(checkout, "train", plots, f"--name={at}", "--device=cpu", f"--window={window}", home=home)
            for at, window in enumerate(_WINDOWS * _SEEDS)
        ]
        whole, training = sum(one.wall_seconds for one in runs), sum(one.result["train_seconds"] for one in runs)
    yield from (("Six runs, s", whole), ("Six runs, over their training time", whole / training))
