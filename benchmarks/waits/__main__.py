"""Every wait that a user meets: in Chromium, by command and in a notebook.

python -m benchmarks.waits PLOTS.csv [--beside CHECKOUT] [--only headline sample plots tenfold]

In place of the file, `sample` is the built-in text. Needs Linux, and `chromium` on the PATH.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import hardware, text_file
from benchmarks.waits import features, headline
from w2v_core.locations import PACKAGE_PARENT

_PARTS = ("headline", "sample", "plots", "tenfold")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path, help="an uncompressed CSV")
    parser.add_argument("--beside", type=Path, help="a checkout of another version, for the headline")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--repeats", type=int, default=3, help="of the headline")
    options = parser.parse_args()
    print(f"{hardware()}\n")
    with tempfile.TemporaryDirectory() as folder:
        plots = text_file(options.plots, None, scratch := Path(folder))
        if "headline" in options.only:
            others = [options.beside.absolute()] if options.beside else []
            headline.run(plots, [PACKAGE_PARENT, *others], options.repeats)
        texts: dict[str, Callable[[], Path]] = {
            "sample": lambda: text_file(Path("sample"), None, scratch),
            "plots": lambda: plots,
            "tenfold": lambda: _tenfold(plots, scratch / "tenfold.csv"),
        }
        features.run({name: text() for name, text in texts.items() if name in options.only})


def _tenfold(plots: Path, out: Path) -> Path:
    header, _, body = plots.read_bytes().partition(b"\n")
    with out.open("wb") as file:
        file.writelines([header + b"\n", *[body.rstrip(b"\n") + b"\n"] * 10])
    return out


if __name__ == "__main__":
    main()
