"""Score the vectors that `benchmarks.gpu` left behind.

python -m benchmarks.score SCORER VECTORS.npz ...
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import quality
from w2v_core.vectors.exporting import write_vectors
from w2v_core.vectors.model import Model

if __name__ == "__main__":
    scorer, *files = map(Path, sys.argv[1:])
    for file in files:
        with np.load(file) as saved, tempfile.TemporaryDirectory() as scratch:
            model = Model.of(file.stem, saved["words"].tolist(), saved["vectors"].astype(np.float32))
            write_vectors(model, [Path(scratch) / "vectors.bin"])
            print(file.stem, quality(scorer, Path(scratch) / "vectors.bin"))
