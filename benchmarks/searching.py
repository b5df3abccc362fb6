"""Document search on two million short rows, cut from the plots: its time, its memory and what it leaves on disk.

python -m benchmarks.searching PLOTS.csv [--beside CHECKOUT]
"""

import argparse
import csv
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import hardware, print_table, run_w2v

ROWS = 2_000_000
WORDS = 12
SEARCHES = {"Words, first": ["shark beach"], "Words, again": ["ghost house"], "A title": ["--like", "Note 1234567"]}


def write_rows(plots: Path, path: Path) -> None:
    """Line by line, because a child process's peak is at least its parent's."""
    with plots.open(encoding="utf-8", newline="") as source, path.open("w", encoding="utf-8", newline="") as file:
        texts = [row["Plot"] for row in csv.DictReader(source)]
        stretches = (
            " ".join(words[at : at + WORDS]) for words in map(str.split, cycle(texts)) for at in range(0, len(words), 5)
        )
        writer = csv.writer(file)
        writer.writerow(["Title", "Text"])
        writer.writerows([f"Note {at}", text] for at, text in enumerate(islice(stretches, ROWS)))


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path)
    parser.add_argument("--beside", type=Path, help="another checkout")
    options, rows = parser.parse_args(), []
    checkouts = {"this": Path(__file__).parents[1]} | ({"other": options.beside} if options.beside else {})
    with tempfile.TemporaryDirectory() as folder:
        write_rows(options.plots, file := Path(folder) / "rows.csv")
        for name, checkout in checkouts.items():
            run_w2v(checkout, "train", file, "--name=rows", "--epochs=1", home=(home := Path(folder) / name))
            for label, arguments in SEARCHES.items():
                before, done = size_of(home), run_w2v(checkout, "search", "rows", *arguments, home=home)
                left = (size_of(home) - before) / 1e9
                rows.append([name, label, f"{done.wall_seconds:.1f}", f"{done.peak_gb:.2f}", f"{left:.2f}"])
    print(hardware())
    print_table(["Checkout", "Search", "Seconds", "Peak GB", "GB left on disk"], rows)


if __name__ == "__main__":
    main()
