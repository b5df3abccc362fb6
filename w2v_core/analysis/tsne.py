"""scikit-learn's t-SNE. It reports only by printing, so a slow one runs as a process, which can also be ended."""

import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from w2v_core.errors import UserError
from w2v_core.locations import PACKAGE_PARENT

QUICK_POINTS = 400  # about a second in two dimensions
_ITERATIONS = 1000
_AT_ONCE = threading.Semaphore(2)  # a whole class may ask for a map in the same minute


def tsne(
    vectors: NDArray[np.float32], dims: int, perplexity: float, seed: int, on_progress: Callable[[float], object]
) -> NDArray[np.float64]:
    if not np.ptp(vectors, axis=0).any():
        return np.zeros((len(vectors), dims))
    if len(vectors) * (dims - 1) <= QUICK_POINTS:
        return _fit(vectors, dims, perplexity, seed, verbose=0)
    with _AT_ONCE, tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder) / "points.npy", vectors)
        command = [sys.executable, "-u", "-m", __name__, *map(str, (path, dims, perplexity, seed))]
        with subprocess.Popen(command, cwd=PACKAGE_PARENT, stdout=subprocess.PIPE, text=True) as process:
            try:
                for line in process.stdout or ():
                    if step := re.search(r"Iteration (\d+): error", line):
                        on_progress(int(step[1]) / _ITERATIONS)
            except BaseException:  # such as Streamlit's, when the user has asked for something else
                process.kill()
                raise
        if process.returncode:
            raise UserError("t-SNE ended without a result, perhaps for lack of memory. Draw fewer words, or use PCA.")
        points: NDArray[np.float64] = np.load(path)
        return points


def _fit(vectors: NDArray[np.float32], dims: int, perplexity: float, seed: int, verbose: int) -> NDArray[np.float64]:
    from sklearn.manifold import TSNE

    # From PCA's layout every seed would give the same map, so only seed 0 starts there.
    start = "pca" if seed == 0 and vectors.shape[1] >= dims else "random"
    method = TSNE(dims, perplexity=perplexity, init=start, max_iter=_ITERATIONS, random_state=seed, verbose=verbose)
    # More threads gain little on a small map, and while a run trains they mostly wait for each other.
    with threadpool_limits(1 if len(vectors) <= 1000 else None):
        return np.asarray(method.fit_transform(vectors), np.float64)


if __name__ == "__main__":
    file, dimensions, chosen_perplexity, chosen_seed = sys.argv[1:]
    np.save(file, _fit(np.load(file), int(dimensions), float(chosen_perplexity), int(chosen_seed), verbose=2))
