"""The words that stand near some of a word's uses, and set those apart from the rest."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import Numbers, Places
from w2v_core.analysis.usage import Features

WINDOW = 6
_TYPICAL_WORDS = 8


def typical_ids(
    features: Features,
    places: Places,
    around: NDArray[np.int32],
    stretches: Numbers,
    own: NDArray[np.bool_],
    fewest: int = 2,
) -> list[int]:
    """The words near many of these uses, and far fewer of the word's other uses or of the text's: by p log(p / q)."""
    corpus, size = features.corpus, len(features.corpus.counts)

    def counted(which: NDArray[np.bool_]) -> tuple[Numbers, int]:
        """In how many stretches each word is near; and the stretches."""
        pairs = (stretches[which, None] * size + around[which])[around[which] >= 0]
        return np.bincount(np.unique(pairs) % size, minlength=size), max(1, len(np.unique(stretches[which])))

    (here, ours), (elsewhere, others) = counted(own), counted(~own)
    ids = np.flatnonzero(here >= min(fewest, ours))
    by_chance = corpus.counts[ids] / corpus.tokens * around[own].size / ours
    shares, rows = here[ids] / ours, features.rows[ids]
    scores = shares * np.log(shares / (by_chance + elsewhere[ids] / others))
    scores *= np.where(rows >= 0, features.weights[rows], 0)
    itself = set(corpus.ids[places.starts[0] : places.ends[0]].tolist())
    ranked = ids[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]].tolist()
    telling = (at for at in ranked if at not in itself and corpus.words[at].lower() not in corpus.stop_words)
    return list(islice(telling, _TYPICAL_WORDS))
