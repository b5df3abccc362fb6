"""From a file to a corpus, beside another checkout of the lab; and how a folder's cost grows with its files."""

import argparse
import tempfile
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks.measure import Measured, hardware, print_table, run_w2v

_TURNS = 3
_FILES = (10_000, 100_000)


def inspected(checkout: Path, file: Path, *flags: str) -> Measured:
    """In an empty workspace."""
    with tempfile.TemporaryDirectory() as home:
        return run_w2v(checkout, "inspect", file, *flags, home=Path(home))


def row(label: str, runs: list[Measured]) -> list[str]:
    seconds, peak = median(one.wall_seconds for one in runs), max(one.peak_gb for one in runs)
    return [label, f"{runs[0].result['tokens']:,}", f"{seconds:.1f}", f"{peak:.2f}"]


def write_folder(folder: Path, plots: list[str], count: int) -> None:
    """Each file holds the start of one plot and the end of another, so that none is a copy."""
    for at in range(count):
        (path := folder / str(at // 1000) / f"{at}.txt").parent.mkdir(parents=True, exist_ok=True)
        first, second = plots[at * 7 % len(plots)], plots[(at * 7 + 1 + at // 1000) % len(plots)]
        path.write_text(f"{first[:1000]} {second[-1000:]}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the film plots")
    parser.add_argument("--beside", type=Path, help="the other checkout")
    options = parser.parse_args()
    file, here = options.file.absolute(), Path(__file__).parents[1]
    checkouts, rows = {"this": here} | ({"other": options.beside} if options.beside else {}), []
    for label, flags in (("CSV", []), ("CSV, phrases joined", ["--phrases"])):
        turns = [[inspected(one, file, *flags) for one in checkouts.values()] for _ in range(_TURNS)]
        rows += [row(f"{label}, {name}", [turn[at] for turn in turns]) for at, name in enumerate(checkouts)]
    plots = pd.read_csv(file)["Plot"].tolist()
    for count in _FILES:
        with tempfile.TemporaryDirectory() as folder:
            write_folder(Path(folder), plots, count)
            rows.append(row(f"Folder of {count:,} files", [inspected(here, Path(folder)) for _ in range(_TURNS)]))
    print(hardware())
    print_table(["Input", "Tokens", "Seconds", "Peak GB"], rows)


if __name__ == "__main__":
    main()
