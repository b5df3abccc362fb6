"""How quickly a trained model answers, beside the time that pandas takes to read its CSV.

python -m benchmarks.exploring plots.csv googlenews.bin.gz
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from benchmarks.measure import hardware, plots_and_vectors, print_table
from w2v_core import api, caching
from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.model_comparison import compare_models, frequent_places, usual_word_count
from w2v_core.ui.map.colouring import by_cluster
from w2v_core.ui.map.figure import Drawing, map_figure
from w2v_core.ui.map.layouts import Layout

REPEATS = 7
LATE = {"column": "Release Year", "low": 1970}


def seconds(task: Callable[[], object]) -> float:
    started = time.perf_counter()
    task()
    return time.perf_counter() - started


def main(file: Path, vectors: Path) -> None:
    api.train(file, name="own", device="cpu")
    api.import_vectors(vectors, name="other")
    caching.forget_all()
    model, other = api.load("own"), api.load("other")

    def draw(count: int) -> object:
        found, marked = api.map("own", count), ["cell", *(one.word for one in api.neighbours("own", "cell"))]
        return map_figure(Drawing(Layout(found, (810, 410)), by_cluster(found), marked, found.place(marked))).to_json()

    def compare() -> object:
        shared = SharedWords.of(model, other)
        return compare_models(shared, frequent_places(shared, usual_word_count(shared), names=False))

    tasks: dict[str, Callable[[], object]] = {
        "pandas reads the CSV": lambda: pd.read_csv(file),
        "Neighbours": lambda: api.neighbours("own", "cell"),
        "Contexts and six passages: cell, prison": lambda: api.why("own", "cell", "prison"),
        "The same for very common words: he, she": lambda: api.why("own", "he", "she"),
        "Senses of cell": lambda: api.senses("own", "cell"),
        "Senses of a very common word: will": lambda: api.senses("own", "will"),
        "A page of passages: cell": lambda: api.passages("own", "cell", 15),
        "The same for: of the, from 1970": lambda: api.passages("own", "of the", 15, page=900, part=LATE),
        "Films near three words": lambda: api.search("own", "shark beach attack", 12),
        "Films near a film, found by its title": lambda: api.search("own", k=12, like="Alien"),
        "A t-SNE map of 300 words": lambda: draw(300),
        "A t-SNE map of 3,000 words": lambda: draw(3000),
        "Whole models, not cached": compare,
    }
    first = {name: seconds(task) for name, task in tasks.items()}
    rounds = [{name: seconds(task) for name, task in tasks.items()} for _ in range(REPEATS)]
    later = {name: statistics.median(one[name] for one in rounds) for name in tasks}
    peer = later["pandas reads the CSV"]
    print(hardware(), end="\n\n")
    print_table(
        ["", "First time, ms", "Later, ms", "Of pandas's time"],
        [
            [name, f"{first[name] * 1000:,.0f}", f"{later[name] * 1000:,.0f}", f"{later[name] / peer:.1%}"]
            for name in tasks
        ],
    )


if __name__ == "__main__":
    plots, pretrained = plots_and_vectors(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["W2V_HOME"] = home
        main(plots, pretrained)
