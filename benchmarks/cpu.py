"""The CPU benchmark: the lab beside gensim and fastText, on the same tokens and settings, in one run.

python -m benchmarks.cpu PLOTS.csv [--scorer SCRIPT] [--repeats 3] [--only NAME ...]

In place of the file, `sample` is the built-in one. `--words N` draws documents at random up to about so many words.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.measure import hardware, print_table, quality, run_python, text_file

CONTENDERS = {
    "gensim skip-gram": ["gensim", "skipgram"],
    "fused skip-gram": ["--engine=fused"],
    "torch skip-gram": ["--engine=torch"],
    "fastText skip-gram": ["fasttext", "skipgram"],
    "fastText with subwords": ["subwords", "skipgram"],
    "gensim CBOW": ["gensim", "cbow"],
    "fused CBOW": ["--engine=fused", "--architecture=cbow"],
    "torch CBOW": ["--engine=torch", "--architecture=cbow"],
    "Quick preset": ["--preset=quick"],
    "Best preset": ["--preset=best"],
}
EXTRAS = ["overhead"]
W2V = ["-m", "w2v_core"]


class Trial(NamedTuple):
    seconds: float
    peak_gb: float
    scores: dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path, help="an uncompressed CSV")
    parser.add_argument("--scorer", type=Path, help="a script that takes VECTORS.bin and prints its scores as JSON")
    parser.add_argument("--words", type=int)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=[*CONTENDERS, *EXTRAS], default=[*CONTENDERS, *EXTRAS])
    options = parser.parse_args()
    rounds = range(1, options.repeats + 1)
    print(f"{hardware()}. Medians of {options.repeats}.\n")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        home, plots = scratch / "home", text_file(options.plots, options.words, scratch)
        run_python(*W2V, "train", "--name=compile", "--epochs=1", "--device=cpu", "--json", home=home)
        defaults = run_python("-m", "benchmarks.tokens", scratch / "tokens.txt", plots, home=home).result
        (scratch / "tokens.json").write_text(json.dumps(defaults), encoding="utf-8")

        trials: dict[str, list[Trial]] = {name: [] for name in CONTENDERS if name in options.only}
        for seed in rounds:  # in turns, so that a slow spell of the machine falls on all alike
            for name, done in trials.items():
                done.append(trial(name, plots, scratch, seed, options.scorer))
                print(name, done[-1], file=sys.stderr)
        print_trials(trials)
        if "overhead" in options.only:
            print_overhead(plots, scratch, rounds)


def trial(name: str, plots: Path, scratch: Path, seed: int, scorer: Path | None) -> Trial:
    arguments, vectors, home = CONTENDERS[name], scratch / "vectors.bin", scratch / "home"
    if arguments[0].startswith("--"):
        model = f"{name} {seed}"
        done = run_python(
            *W2V, "train", plots, "--name", model, "--device=cpu", "--seed", seed, *arguments, "--json", home=home
        )
        run_python(*W2V, "export", model, vectors, "--force", "--json", home=home)
    else:
        done = run_python("-m", "benchmarks.peers", arguments[0], scratch / "tokens.txt", arguments[1], vectors)
    return Trial(done.result["train_seconds"], done.peak_gb, quality(scorer, vectors))


def print_trials(trials: dict[str, list[Trial]]) -> None:
    seconds = {name: median(one.seconds for one in done) for name, done in trials.items()}
    tests = [test for done in list(trials.values())[:1] for test in done[0].scores]
    rows = []
    for name, done in trials.items():
        peer = seconds.get("gensim CBOW" if "CBOW" in name else "gensim skip-gram")
        spread = f"{min(one.seconds for one in done):.1f} to {max(one.seconds for one in done):.1f}"
        scores = [f"{median(one.scores[test] for one in done):.3f}" for test in tests]
        speed = f"{peer / seconds[name]:.1f}x" if peer else ""
        rows.append([name, f"{seconds[name]:.1f}", spread, speed, f"{max(one.peak_gb for one in done):.2f}", *scores])
    print_table(["Trainer", "Seconds", "Range", "Speed over gensim", "Peak GB", *tests], rows)


def print_overhead(plots: Path, scratch: Path, rounds: range) -> None:
    results = [run_python("-m", "benchmarks.overhead", plots, home=scratch / f"overhead-{at}").result for at in rounds]
    shares = [[part, f"{median(one['shares'][part] for one in results):.1%}"] for part in results[0]["shares"]]
    print_table(["Part of a default run", "Share"], shares)
    flops, peak = results[0]["flops"], max(one["peak_flops"] for one in results)
    seconds = median(one["seconds"] for one in results)
    print(
        f"{flops / 1e9:.0f} GFLOP at {peak / 1e9:.0f} GFLOP/s would take {flops / peak:.1f} s;",
        f"the run took {seconds:.1f} s.\n",
    )


if __name__ == "__main__":
    main()
