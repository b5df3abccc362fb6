"""Are two random words, merged into one before training, told apart again? Is a word with one meaning left whole?

python -m benchmarks.senses PLOTS.csv [--seed 1]
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean, median

import numpy as np

import w2v_core
from benchmarks.measure import print_table
from w2v_core.api.texts import select
from w2v_core.corpus.corpus import Corpus

PAIRS = 100
COUNTS = (200, 1500)  # of each of the two words
EVERY = 10**6
# Model-labelled. None of these was used to set the threshold.
ONE_MEANING = [
    "ambulance",
    "grandmother",
    "pianist",
    "motorcycle",
    "monastery",
    "dentist",
    "volcano",
    "cigarette",
    "rifle",
    "nephew",
    "warehouse",
    "burglar",
    "umbrella",
    "orphanage",
    "telegram",
    "earthquake",
    "waitress",
    "laboratory",
    "necklace",
    "tiger",
    "journalist",
    "hotel",
    "violin",
    "cousin",
    "yacht",
    "cemetery",
    "bandit",
    "apartment",
    "elephant",
    "scientist",
]
SEVERAL = [
    "bark",
    "bass",
    "cast",
    "chest",
    "crane",
    "current",
    "deck",
    "draft",
    "fan",
    "file",
    "fine",
    "firm",
    "grave",
    "jam",
    "lead",
    "light",
    "mole",
    "nail",
    "net",
    "note",
    "organ",
    "palm",
    "park",
    "post",
    "pupil",
    "rose",
    "scale",
    "seal",
    "sentence",
    "tie",
]


def merged_pairs(corpus: Corpus, seed: int) -> list[list[int]]:
    ordinary = (corpus.counts >= COUNTS[0]) & (corpus.counts <= COUNTS[1]) & (corpus.capitals < 0.3)
    ordinary[[corpus.word_ids[word] for word in (*ONE_MEANING, *SEVERAL) if word in corpus.word_ids]] = False
    return list(np.random.default_rng(seed).choice(np.flatnonzero(ordinary), (PAIRS, 2), replace=False).tolist())


def told_apart(corpus: Corpus, pair: list[int], word: str, senses: int | None) -> tuple[float, float, int]:
    """The share of documents in a cluster that is mostly of their own word; the commoner word's share; the clusters.

    Documents that have both words are left out.
    """
    first, second = (set(np.searchsorted(corpus.offsets, corpus.places_of(one), "right").tolist()) for one in pair)
    found, single = w2v_core.senses("merged", word, senses, k=EVERY), first ^ second
    tallies = [Counter(row in first for row in {one.row for one in sense.passages} & single) for sense in found]
    total = sum(tally.total() for tally in tallies)
    right = sum(max(tally.values(), default=0) for tally in tallies)
    return right / total, max(len(first - second), len(second - first)) / len(single), len(found)


def main(plots: Path, seed: int) -> None:
    corpus = select(plots, None, None, {}, None).corpus
    pairs, words = merged_pairs(corpus, seed), np.array(corpus.words, dtype=object)
    for pair in pairs:
        words[pair] = "+".join(words[pair])
    w2v_core.train([words[corpus.document(at)].tolist() for at in range(corpus.documents)], name="merged", seed=seed)
    rows = []
    for name, senses in (("Two", 2), ("From the data", None)):
        right, guessing, found = zip(*(told_apart(corpus, pair, words[pair[0]], senses) for pair in pairs), strict=True)
        split = sum(count > 1 for count in found)
        rows.append(
            [name, f"{fmean(right):.1%}", f"{median(right):.1%}", f"{fmean(guessing):.1%}", f"{split} of {PAIRS}"]
        )
    print_table(["Senses asked for", "Documents told apart", "Median", "By guessing", "Split"], rows)
    for name, listed in (("One meaning", ONE_MEANING), ("Several meanings", SEVERAL)):
        several = [word for word in listed if len(w2v_core.senses("merged", word)) > 1]
        print(f"{name}: {len(several)} of {len(listed)} were split: {', '.join(several)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plots", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["W2V_HOME"] = home
        main(options.plots, options.seed)
