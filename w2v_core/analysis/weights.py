"""How much each word counts, where the vectors of a stretch of text are added up."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import name_shares
from w2v_core.vectors.model import Model

_SMOOTHING = 1e-3


def rarity(model: Model) -> NDArray[np.float32]:
    """a / (a + frequency), so that common words count little."""
    assert model.counts is not None
    return np.asarray(_SMOOTHING / (_SMOOTHING + model.counts / model.counts.sum()), np.float32)


def word_weights(model: Model) -> NDArray[np.float32]:
    """Names count little too: a Tom in each makes no two films alike."""
    assert model.counts is not None and model.capitals is not None
    return np.asarray(rarity(model) * (1 - 0.9 * name_shares(model.counts, model.capitals)), np.float32)


def corpus_ids(model: Model, corpus: Corpus) -> NDArray[np.intp]:
    """For each row of a model that was trained on this corpus."""
    return np.fromiter(map(corpus.word_ids.__getitem__, model.words), np.intp, len(model))
