"""A generated file of GoogleNews's shape: import, reopening, a query and shared memory, beside gensim.

python -m benchmarks.pretrained [--words N]

Needs Linux, 8 GB of disk and, for gensim, 12 GB of memory.
"""

import argparse
import json
import re
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.measure import hardware, print_table, run_python
from w2v_core.analysis.neighbours import nearest
from w2v_core.locations import app_folder
from w2v_core.workspace import models
from w2v_core.workspace.home import Workspace

DIM = 300
VISITORS = 10
QUERIES = 51
_BLOCK = 50_000

Query = Callable[[str], list[str]]


def word(row: int) -> str:
    """As in GoogleNews, most keys are capitalised phrases of about 14 letters."""
    return f"word{row:x}" if row % 10 < 3 else f"Phrase_{row:07x}"


def generate(path: Path, words: int) -> None:
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(f"{words} {DIM}\n".encode())
        for start in range(0, words, _BLOCK):
            block = random.standard_normal((min(_BLOCK, words - start), DIM), np.float32)
            file.writelines(f"{word(start + at)} ".encode() + row.tobytes() + b"\n" for at, row in enumerate(block))


def open_with_gensim(file: str) -> Query:
    keyed = KeyedVectors.load_word2vec_format(file, binary=True)
    return lambda key: [found for found, _ in keyed.most_similar(key)]


def open_ours(file: str) -> Query:
    model = models.find(Workspace.default(), "whole").load()
    model[word(len(model.words) - 1)]  # ready to answer, with no index left to build
    return lambda key: [found.word for found in nearest(model, key)]


def first_answer(open_model: Callable[[str], Query], file: str) -> dict[str, object]:
    """The time to open, and the memory that the first query allocates."""
    started = time.perf_counter()
    query = open_model(file)
    seconds = time.perf_counter() - started
    tracemalloc.start()
    return {"open": seconds, "first": query(word(0)), "allocated": tracemalloc.get_traced_memory()[1]}


def query_times(file: str) -> list[float]:
    """Medians. The two take turns, because the memory's speed drifts by more than they differ."""
    times: dict[Query, list[float]] = {open_ours(file): [], open_with_gensim(file): []}
    for row in range(QUERIES):
        for query, own in times.items():
            started = time.perf_counter()
            query(word(row))
            own.append(time.perf_counter() - started)
    return [statistics.median(own) for own in times.values()]


def with_visitors(file: str) -> list[int]:
    """The server's memory after each visitor, in a session of their own, has looked up a word on Compare."""
    from streamlit.testing.v1 import AppTest

    sessions, resident = [], []
    for visitor in range(VISITORS):
        session = AppTest.from_file(app_folder() / "pages" / "compare.py", default_timeout=300)
        session.query_params.update(model="whole", word=word(visitor), whole="true")
        sessions.append(session.run())
        assert not session.exception and "both lists" in "".join(part.value for part in session.markdown)
        resident.append(1024 * int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]))
    return resident


TRIALS: dict[str, Callable[[str], object]] = {
    "gensim": partial(first_answer, open_with_gensim),
    "ours": partial(first_answer, open_ours),
    "queries": query_times,
    "visitors": with_visitors,
}


def main(words: int) -> None:
    print(hardware(), end="\n\n")
    with tempfile.TemporaryDirectory() as folder:
        home, file = Path(folder), Path(folder) / "vectors.bin"
        generate(file, words)
        importing = ["-m", "w2v_core", "import", file, "--json", "--name"]
        whole = run_python(*importing, "whole", home=home)
        part = run_python(*importing, "part", "--limit", 200_000, home=home)
        gensim, ours, queries, visitors = (
            run_python("-m", "benchmarks.pretrained", "--trial", trial, file, home=home) for trial in TRIALS
        )
    assert ours.result["first"] == gensim.result["first"], "the two disagree on the neighbours"
    peer, own, resident = gensim.result, ours.result, visitors.result
    print_table(
        [f"{words:,} by {DIM}", "Word2Vec Lab", "gensim"],
        [
            ["Import, all words", f"{whole.wall_seconds:.0f} s, peak {whole.peak_gb:.2f} GB", ""],
            ["Import, 200,000 words", f"{part.wall_seconds:.1f} s, peak {part.peak_gb:.2f} GB", ""],
            ["Opening", f"{own['open']:.2f} s ({peer['open'] / own['open']:.0f}x)", f"{peer['open']:.1f} s"],
            ["A query", *(f"{seconds * 1000:.0f} ms" for seconds in queries.result)],
            ["Allocated by the first query", *(f"{one['allocated'] / 1e6:,.0f} MB" for one in (own, peer))],
            ["Peak, opening and querying", *(f"{one.peak_gb:.1f} GB" for one in (ours, gensim))],
            [f"The app with 1 and {VISITORS} visitors", f"{resident[0] / 1e9:.2f} and {resident[-1] / 1e9:.2f} GB", ""],
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=3_000_000)
    parser.add_argument("--trial", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.trial:
        json.dump(TRIALS[options.trial[0]](options.trial[1]), sys.stdout)
    else:
        main(options.words)
