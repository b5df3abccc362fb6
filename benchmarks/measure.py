"""What the benchmarks share: a process of its own for each contender, its peak memory, and its quality."""

import argparse
import json
import os
import platform
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from w2v_core.locations import PACKAGE_PARENT

# Set on some machines to hold OpenBLAS to an old CPU's code, which would slow gensim unfairly.
_HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


@dataclass(frozen=True)
class Measured:
    result: Any
    wall_seconds: float
    peak_gb: float


def run_python(*arguments: object, home: Path | None = None) -> Measured:
    """Run `python ARGUMENTS`, which prints one JSON value. Needs Linux or macOS."""
    environment = {name: value for name, value in os.environ.items() if name not in _HANDICAPS}
    environment |= {"W2V_HOME": str(home)} if home else {}
    command, started = [sys.executable, *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(command, cwd=PACKAGE_PARENT, env=environment, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Measured(json.loads(output), time.perf_counter() - started, peak / 1e9)


def run_w2v(checkout: Path, *arguments: object, home: Path) -> Measured:
    """A command of the lab as it is in that folder."""
    start = "import sys; sys.path.insert(0, sys.argv.pop(1)); from w2v_core.cli import main; main()"
    return run_python("-c", start, checkout.absolute(), *arguments, "--json", home=home)


def quality(scorer: Path | None, vectors: Path) -> dict[str, float]:
    scores: dict[str, float] = run_python(scorer.absolute(), vectors).result if scorer else {}
    return scores


def plots_and_vectors(description: str | None) -> tuple[Path, Path]:
    """From the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", type=Path, help="the film plots")
    parser.add_argument("vectors", type=Path, help="pretrained vectors to compare with")
    options = parser.parse_args()
    return options.file.absolute(), options.vectors


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    names = (
        [line.partition(":")[2].strip() for line in info.read_text().splitlines() if "model name" in line]
        if info.exists()
        else []
    )
    return f"{names[0] if names else platform.processor()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
