"""How long `w2v differences` takes: beside an earlier version's `w2v split`, and on ten times the text.

python -m benchmarks.groups_time PLOTS.csv CHECKOUT
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks.measure import hardware, print_table, run_w2v
from w2v_core.locations import PACKAGE_PARENT

GROUPS = ("--by", "Release Year", "--at", 1970)
TIMES, REPEATS = 10, 3


def write_larger(plots: Path, file: Path) -> None:
    """Each copy starts with another word, or it would be left out as a duplicate."""
    films = pd.read_csv(plots, keep_default_na=False)
    for copy in range(TIMES):
        films.assign(Plot=f"copy{copy} " + films.Plot).to_csv(file, mode="a", header=not copy, index=False)


def main(plots: Path, checkout: Path, scratch: Path) -> None:
    rows = []
    run_w2v(checkout, "train", "--name", "compiled", "--epochs", 1, home=scratch / "earlier")
    splits = [
        run_w2v(checkout, "split", plots, "--name", at, *GROUPS, home=scratch / "earlier") for at in range(1 + REPEATS)
    ]
    measured = {"The earlier split": splits}
    write_larger(plots, larger := scratch / "larger.csv")
    for name, file in (("Differences", plots), (f"Differences, {TIMES} times the text", larger)):
        run_w2v(PACKAGE_PARENT, "train", file, "--name", file.stem, "--epochs", 1, home=scratch / "now")
        measured[name] = [
            run_w2v(PACKAGE_PARENT, "differences", file.stem, *GROUPS, home=scratch / "now") for _ in splits
        ]
    for name, (first, *later) in measured.items():
        seconds = f"{first.wall_seconds:.1f}", f"{median(one.wall_seconds for one in later):.1f}"
        rows.append([name, *seconds, f"{first.peak_gb:.2f}"])
    print(hardware(), end="\n\n")
    print_table(["", "First time, s", "Later, s", "Peak memory, GB"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path)
    parser.add_argument("checkout", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        main(options.plots.absolute(), options.checkout, Path(home))
