"""A corpus that is made up on the spot, to try a device on."""

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.records import CorpusRecord
from w2v_core.corpus.settings import Cleaning

_LENGTH = 400  # tokens in a usual document


class MadeCorpus(Corpus):
    """Words by Zipf's law, in documents of uneven length. It has no folder."""

    def __init__(self, tokens: int, words: int) -> None:
        random = np.random.default_rng(0)
        chances = 1 / np.arange(2, words + 2) ** 1.1
        self.counts = np.sort(random.multinomial(tokens, chances / chances.sum()))[::-1]
        self.ids = random.permutation(np.arange(words, dtype=np.int32).repeat(self.counts))
        self.offsets = np.unique([0, *random.integers(tokens, size=tokens // _LENGTH), tokens])
        self.tokens, self.documents, self.document_counts = tokens, len(self.offsets) - 1, self.counts
        self.record = CorpusRecord("", "", Cleaning(), 0, None, self.documents, 0, None, [], tokens)
