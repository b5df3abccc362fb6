"""Thirty visitors look up neighbours on Compare, on loopback: first on an idle server, then while a run trains.

python -m benchmarks.classroom plots.csv googlenews.bin.gz

Needs Linux. It takes about three minutes.
"""

import os
import random
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import numpy as np

import w2v_core
from benchmarks.measure import hardware, plots_and_vectors, print_table, server
from benchmarks.visitor import Visitor
from w2v_core import api
from w2v_core.analysis.matching import SharedWords

VISITORS = 30
LOOKUPS = 10
PAUSE = (2, 6)  # seconds of reading between two look-ups
_CODE = "benchmark"


def resident_mb(pid: int) -> str:
    return f"{int(re.findall(r'VmRSS:[^0-9]*([0-9]+)', Path(f'/proc/{pid}/status').read_text())[0]) * 1024 / 1e6:,.0f}"


def browse(visitors: list[Visitor], words: list[str], lookups: int, pause: tuple[float, float]) -> list[float]:
    """Every look-up's seconds. A page that shows an error, or not the word, ends the benchmark."""

    def one(number: int) -> list[float]:
        chance, seconds = random.Random(number), []
        for word in chance.sample(words, lookups):
            time.sleep(chance.uniform(*pause))
            started = time.perf_counter()
            shown = visitors[number].type("Word", word)
            seconds.append(time.perf_counter() - started)
            assert f"<bdi>{word}</bdi>" in shown and "on both lists" in shown, word
        return seconds

    with ThreadPoolExecutor(len(visitors)) as pool:
        return [one for some in pool.map(one, range(len(visitors))) for one in some]


def main(file: Path, vectors: Path) -> None:
    w2v_core.train(file, name="own", device="cpu")
    w2v_core.import_vectors(vectors, name="other")
    shared = SharedWords.of(w2v_core.load("own"), w2v_core.load("other"))
    words = [word for word in map(shared.word, range(min(3000, len(shared)))) if word.isalpha()]
    rows = []
    with server("--classroom", "--address=127.0.0.1") as (address, pid), ExitStack() as stack:
        visitors: list[Visitor] = []

        def phase(name: str, count: int, lookups: int = LOOKUPS, pause: tuple[float, float] = PAUSE) -> None:
            while len(visitors) < count:
                visitors.append(stack.enter_context(Visitor(address, _CODE)))
                visitors[-1].open("compare", model="own", other="other")
            seconds = browse(visitors, words, lookups, pause)
            quantiles = (f"{value:.2f}" for value in np.quantile(seconds, [0.5, 0.95, 1]))
            rows.append([name, len(seconds), *quantiles, resident_mb(pid)])

        phase("One visitor", 1, pause=(0, 0))
        phase(f"{VISITORS} visitors", VISITORS)
        run = api.start_training(file, name="long", epochs=500, device="cpu")
        stack.callback(api.stop, run)
        while not api.progress(run).curve:
            time.sleep(0.5)
        phase(f"{VISITORS} visitors, while a run trains", VISITORS)
        phase("The same, all in one instant", VISITORS, 1, (0, 0))
        speed = (during := api.progress(run)).curve[-1].words_per_second
        assert during.model.active
    while api.progress(run).model.active:
        time.sleep(0.5)
    print(hardware(), end="\n\n")
    print_table(["", "Look-ups", "Median, s", "95th percentile", "Slowest", "Server's MB"], rows)
    models_mb = sum(w2v_core.load(name).vectors.nbytes for name in ("own", "other")) / 1e6
    print(f"No errors. The two models' vectors take {models_mb:.0f} MB. The run kept up {speed:,.0f} words a second.")


if __name__ == "__main__":
    plots, pretrained = plots_and_vectors(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update({"W2V_HOME": home, api.CODE_VARIABLE: _CODE})
        main(plots, pretrained)
