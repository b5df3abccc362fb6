"""The GPU tests and benchmark, for a machine with only the few packages that docs/performance.md lists.

python -m benchmarks.gpu PLOTS.csv[.xz] [--out FOLDER]

The fused engine on the same machine's CPU is the peer. Each run's vectors are left in the folder as float16, and
`python -m benchmarks.score` scores them on a machine that has gensim.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measure import hardware, print_table
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.encoding import write_corpus
from w2v_core.corpus.readers.layout import Contents
from w2v_core.corpus.settings import Cleaning
from w2v_core.corpus.table import Table, write_table
from w2v_core.corpus.words.rules import NUMBERS
from w2v_core.locations import PACKAGE_PARENT
from w2v_core.storage.integrity import Seal
from w2v_core.training.defaults import choose_settings
from w2v_core.training.devices import Devices, found_devices
from w2v_core.training.loop import Trainer
from w2v_core.training.plan import Plan
from w2v_core.training.proof import prove
from w2v_core.training.settings import Device

GPU_BATCHES = (16_384, 32_768, 65_536, 131_072)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path)
    parser.add_argument("--out", type=Path, default=Path("benchmarks/out"))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    tests = subprocess.call([sys.executable, "-m", "pytest", "-q", "tests/test_gpu.py"], cwd=PACKAGE_PARENT)

    found = found_devices()
    gpus = [device for device, one in found.items() if device is not Device.CPU and not one.problem]
    devices = Devices(found, {gpu: list(prove(gpu))[-1] for gpu in gpus})
    print(f"\n{hardware()}; {devices}. Medians of {options.repeats}.\n")
    trials: list[dict[str, Any]] = [{"device": "cpu", "architecture": name} for name in ("skipgram", "cbow")]
    for device in gpus:
        trials += [{"device": device, "batch_size": size} for size in GPU_BATCHES]
        trials += [{"device": device, "architecture": "cbow"}]
    options.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        corpus = encode(options.plots, Path(scratch))
        plans = [Plan(corpus, choose_settings(values, corpus, devices)) for values in trials]
        print_table(
            ["Run", "Seconds", "Corpus words a second"],
            [trial(plan, devices, options.repeats, options.out) for plan in plans],
        )
    sys.exit(tests)


def encode(plots: Path, scratch: Path) -> Corpus:
    """pandas reads the file, because the lab's reader needs chardet."""
    frame = pd.read_csv(plots, dtype=str, keep_default_na=False)
    for name in ("table", "corpus"):
        (scratch / name).mkdir()
    write_table(scratch / "table", plots.name, Contents(list(frame.columns), frame.to_numpy().tolist(), []), sha256="")
    Seal(scratch / "table").make()
    table = Table(scratch / "table")
    write_corpus(scratch / "corpus", table, table.text_column, Cleaning(), NUMBERS[Cleaning().tokens])
    return Corpus(scratch / "corpus")


def trial(plan: Plan, devices: Devices, repeats: int, out: Path) -> list[str]:
    reports = []
    for _ in range(repeats):
        trainer = Trainer(
            plan, graph=plan.settings.device in devices.proofs and devices.proofs[plan.settings.device].graph
        )
        reports.append(list(trainer.run())[-1])
    name = f"{plan.settings.device}-{plan.settings.architecture}-{plan.settings.batch_size}"
    np.savez_compressed(out / f"{name}.npz", words=plan.vocabulary.words, vectors=trainer.inputs().astype(np.float16))
    return [
        name,
        f"{median(one.seconds for one in reports):.2f}",
        f"{median(one.words_per_second for one in reports):,.0f}",
    ]


if __name__ == "__main__":
    main()
