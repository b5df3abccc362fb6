"""What a run will train on, settled before it starts and without PyTorch."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import UserError, times
from w2v_core.training.settings import Settings

MAX_TABLE_NUMBERS = 500_000_000  # words times dimensions: 2 GB for each of the two tables
_HELD_OUT_SHARE = 0.01
_HELD_OUT_TOKENS = (500, 20_000)  # too few to mean anything; enough
_DOCUMENTS_TRIED = 2000


class Plan:
    """Making one refuses settings that leave nothing to learn."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self.corpus = corpus
        self.settings = settings
        self.vocabulary = Vocabulary(corpus, settings.min_count)
        self.lengths = np.diff(corpus.offsets)
        self._check_vocabulary()
        self.keep_chances = self.vocabulary.by_corpus_id(self.vocabulary.keep_chances(settings.sample))
        self._check_pairs()

    @cached_property
    def held_out(self) -> NDArray[np.int64]:
        """Documents that are never trained on; the same for every seed, so that losses compare.

        A document is spared only if each of its words keeps half its occurrences. Otherwise a name from that
        one film would be in the model with an untrained vector.
        """
        fewest, most = _HELD_OUT_TOKENS
        budget = room = min(most, int(self.corpus.tokens * _HELD_OUT_SHARE))
        spare = np.where(self.keep_chances > 0, self.corpus.counts // 2, self.corpus.counts)
        chosen = []
        for document in np.random.default_rng(0).permutation(self.corpus.documents)[:_DOCUMENTS_TRIED]:
            if 1 < self.lengths[document] <= room:
                ids, counts = np.unique(self.corpus.document(document), return_counts=True)
                if (counts <= spare[ids]).all():
                    spare[ids] -= counts
                    room -= self.lengths[document]
                    chosen.append(document)
        return np.array(chosen if budget - room >= fewest else [], np.int64)

    @cached_property
    def trained(self) -> NDArray[np.int64]:
        return np.delete(np.arange(self.corpus.documents), self.held_out)

    def _check_vocabulary(self) -> None:
        corpus, settings, size = self.corpus, self.settings, len(self.vocabulary)
        if len(corpus.counts) < 2:
            raise UserError(
                f'The text has only one distinct word, "{corpus.words[0]}". Choose another column or add text.'
            )
        if size < 2:
            word, occurs = corpus.words[size], times(corpus.counts[size])
            raise UserError(
                f"{'Only one word' if size else 'No word'} reaches the minimum count of {settings.min_count:,}; the "
                f'{"next" if size else "most frequent"}, "{word}", occurs {occurs}. '
                "Lower the minimum count or add text."
            )
        if size * settings.dim > MAX_TABLE_NUMBERS:
            raise UserError(
                f"{size:,} words in {settings.dim:,} dimensions pass the limit of {MAX_TABLE_NUMBERS:,} numbers. "
                "Raise the minimum count or lower the dimensions."
            )

    def _check_pairs(self) -> None:
        pairs = 0.0  # expected in one epoch, among the longest documents
        for document in np.argsort(-self.lengths, kind="stable")[: 10 * _DOCUMENTS_TRIED]:
            chances = self.keep_chances[self.corpus.document(document)]
            pairs += chances.sum() ** 2 - (chances**2).sum()
            if pairs >= 20 or pairs * self.settings.epochs >= 100:
                return
        if pairs < 1e-12:
            raise UserError(
                "No document holds two words that reach the minimum count, so no word has a context. "
                "Choose a column with running text, or lower the minimum count."
            )
        if self.keep_chances[self.vocabulary.ids].min() < 1:
            raise UserError(
                f"A subsampling threshold of {self.settings.sample:g} skips nearly all of this small corpus. "
                "Raise the threshold, set it to 0, or add text."
            )
