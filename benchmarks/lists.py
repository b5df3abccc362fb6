"""The neighbour lists that people see, with the floor and without, under two seeds.

python -m benchmarks.lists PLOTS.csv SCORER QUERIES.txt

The scorer takes two JSON files, each of which maps a word to its neighbours, and prints its scores as JSON.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

import w2v_core
from benchmarks.measure import print_table, run_python

OFTEN = 50


def scores(names: list[str], words: list[str], min_count: int | None, scorer: Path, scratch: Path) -> dict[str, float]:
    paths = [scratch / f"{name}.json" for name in names]
    for name, path in zip(names, paths, strict=True):
        lists = {word: [one.word for one in w2v_core.neighbours(name, word, min_count=min_count)] for word in words}
        path.write_text(json.dumps(lists), encoding="utf-8")
    return dict(run_python(scorer.absolute(), *paths).result)


def main(plots: Path, scorer: Path, queries: list[str], scratch: Path) -> None:
    rows = []
    for text, file, preset in (
        ("Plots", plots, "balanced"),
        ("Plots", plots, "best"),
        ("Sample", None, "balanced"),
        ("Sample", None, "best"),
    ):
        names = [w2v_core.train(file, name=f"{text} {preset} {seed}", preset=preset, seed=seed).name for seed in (1, 2)]
        model = w2v_core.load(names[0])
        known = [word for word in queries if word in model]
        often = [word for word in known if (model.count(model.rows[word]) or 0) >= OFTEN]
        for words in [known] if often == known else [known, often]:
            both = [scores(names, words, min_count, scorer, scratch) for min_count in (1, None)]
            rows.append([text, preset, len(words), *(f"{both[0][key]:.3f}, {both[1][key]:.3f}" for key in both[0])])
    print(f"Each score is over all words, then by default. A second row asks only for words seen {OFTEN} times.\n")
    print_table(["Text", "Preset", "Words asked", *both[0]], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("plots", "scorer", "queries"):
        parser.add_argument(argument, type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["W2V_HOME"] = home
        main(options.plots, options.scorer, options.queries.read_text(encoding="utf-8").split(), Path(home))
