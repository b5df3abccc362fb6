"""How quickly a trained model answers, beside the time that pandas takes to read its CSV.

python -m benchmarks.exploring plots.csv googlenews.bin.gz
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

import w2v_core
from benchmarks.measure import hardware, plots_and_vectors, print_table
from w2v_core.analysis.matching import SharedWords
from w2v_core.analysis.model_comparison import compare_models, frequent_places, usual_word_count
from w2v_core.analysis.neighbours import nearest
from w2v_core.analysis.projection import Method, frequent_words, placed
from w2v_core.ui.map.colouring import by_cluster
from w2v_core.ui.map.figure import Drawing, map_figure
from w2v_core.ui.map.layouts import clusters_of, layout_of
from w2v_core.workspace import models
from w2v_core.workspace.evidence import Evidence

REPEATS = 7


def seconds(task: Callable[[], object]) -> float:
    started = time.perf_counter()
    task()
    return time.perf_counter() - started


def main(file: Path, vectors: Path, workspace: w2v_core.Workspace) -> None:
    w2v_core.train(file, name="own", device="cpu", workspace=workspace)
    w2v_core.import_vectors(vectors, name="other", workspace=workspace)
    entry, other = models.find(workspace, "own"), w2v_core.load("other", workspace=workspace)
    evidence = Evidence(workspace, entry, model := entry.load())

    def passages(first: str, second: str) -> object:
        why = evidence.why(first, second)
        return evidence.passages(why, why.contexts[0].word, 3)

    def draw(count: int) -> object:
        words, marked = frequent_words(model, count, stop_words=False), ["cell", *dict(nearest(model, "cell"))]
        layout, groups = layout_of(entry, words, Method(), (810, 410)), by_cluster(clusters_of(entry, words, 8))
        return map_figure(Drawing(layout, groups, marked, placed(model, layout.projection, marked))).to_json()

    def compare() -> object:
        shared = SharedWords.of(model, other)
        return compare_models(shared, frequent_places(shared, usual_word_count(shared), names=False))

    tasks: dict[str, Callable[[], object]] = {
        "pandas reads the CSV": lambda: pd.read_csv(file),
        "Neighbours": lambda: nearest(model, "cell"),
        "Contexts and six passages: cell, prison": lambda: passages("cell", "prison"),
        "The same for very common words: he, she": lambda: passages("he", "she"),
        "Films near three words": lambda: evidence.near_words(["shark", "beach", "attack"], 12),
        "Films near a film, found by its title": lambda: evidence.near_document(evidence.titled("Alien")[0][0], 12),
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
        main(plots, pretrained, w2v_core.Workspace(Path(home)))
