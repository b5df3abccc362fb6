"""Which documents a map holds, and the words that name its regions."""

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.maps.regions import Name, naming_words
from w2v_core.analysis.maps.words import familiarity, written_words
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.blending import Table, centred
from w2v_core.vectors.model import Model

MOST_DOCUMENTS = 50_000
_NAMING_FROM = 8000  # the most frequent words


def drawn_documents(corpus: Corpus) -> NDArray[np.intp]:
    """No copies, and of very many an even sample."""
    originals = np.flatnonzero(corpus.is_original)
    return originals[np.linspace(0, len(originals) - 1, min(len(originals), MOST_DOCUMENTS)).round().astype(np.intp)]


class DocumentNamer:
    """Names a region by the frequent words that are nearest to it, and seldom by names. It keeps no file open."""

    def __init__(self, model: Model) -> None:
        count = min(len(model), _NAMING_FROM)
        self._words, self._vectors = written_words(model, count), centred(model.unit_vectors(slice(count)))
        self._familiarity = 0.3 * familiarity(model, count) - 0.3 * model.names[:count]

    def __call__(self, members: NDArray[np.intp], direction: Table) -> Name:
        scores = self._vectors @ direction + self._familiarity
        return naming_words(self._words, self._vectors, np.arange(len(scores)), scores)
