"""What a run will train on, settled before it starts and without PyTorch."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.errors import UserError
from w2v_core.formatting import times
from w2v_core.training.settings import Device, EngineKind, Settings
from w2v_core.training.stages import Stages, rows_per_item

MAX_TABLE_NUMBERS = 500_000_000  # words times dimensions: 2 GB for each of the two tables
MAX_STEP_NUMBERS = 200_000_000  # in the rows that one step gathers; it makes a few copies
_HELD_OUT_SHARE = 0.01
_MOST_SPARED = 0.05  # of the tokens, with the copies of what is held out
_STRETCH = 1000  # tokens
_HELD_OUT_TOKENS = (500, 12_000)  # too few to mean anything; enough
_DOCUMENTS_TRIED = 2000
_FEWEST_PAIRS = 20


class Plan:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self.corpus = corpus
        self.settings = settings
        self.vocabulary = Vocabulary(corpus, settings)
        # Training goes by these stretches: documents, of which long ones are cut. Copies have the same original.
        self.offsets, self._originals = _stretches(corpus)
        self.lengths = np.diff(self.offsets)
        self.keep_chances = self.vocabulary.by_corpus_id(self.vocabulary.keep_chances)

    def checked(self) -> Self:
        """Refuses a new run that has nothing to learn or passes a limit. A stored run is not asked again."""
        self._check_vocabulary()
        self._check_pairs()
        for run in Stages(self.settings).runs:
            self._check_step(run)
        return self

    @cached_property
    def held_out(self) -> NDArray[np.int64]:
        """Documents that are never trained on; the same for every seed, so that losses compare.

        A document is spared only if each of its words keeps half its occurrences. Otherwise a name from that
        one film would be in the model with an untrained vector. Its copies are spared with it.
        """
        fewest, most = _HELD_OUT_TOKENS
        budget = room = min(most, int(self.corpus.tokens * _HELD_OUT_SHARE))
        spare = np.where(self.keep_chances > 0, self.corpus.counts // 2, self.corpus.counts)
        chosen, most_spared = [], self.corpus.tokens * _MOST_SPARED
        copies = np.bincount(self._originals, minlength=len(self.lengths))
        order = np.random.default_rng(0).permutation(len(self.lengths))
        for document in order[copies[order] > 0][:_DOCUMENTS_TRIED]:
            if 1 < self.lengths[document] <= room:
                ids, counts = np.unique(self._stretch(document), return_counts=True)
                if (counts * copies[document] <= spare[ids]).all() and counts.sum() * copies[document] <= most_spared:
                    spare[ids] -= counts * copies[document]
                    most_spared -= counts.sum() * copies[document]
                    room -= self.lengths[document]
                    chosen.append(document)
        return np.array(chosen if budget - room >= fewest else [], np.int64)

    @cached_property
    def trained(self) -> NDArray[np.int64]:
        return np.flatnonzero(~np.isin(self._originals, self.held_out))

    def split(self, documents: NDArray[np.int64], tokens: int) -> Iterator[tuple[NDArray[np.int64], float, float]]:
        """Even parts of at least about `tokens`, each with the share of the text at which it starts and ends."""
        before = np.concatenate([[0], self.lengths[documents].cumsum()])
        shares = before / before[-1]
        edges = np.unique(np.searchsorted(shares, np.linspace(0, 1, max(1, before[-1] // tokens) + 1)))
        for first, last in pairwise(edges):
            yield documents[first:last], float(shares[first]), float(shares[last])

    def _stretch(self, index: int) -> NDArray[np.int32]:
        return self.corpus.ids[self.offsets[index] : self.offsets[index + 1]]

    def _check_vocabulary(self) -> None:
        corpus, settings, size = self.corpus, self.settings, len(self.vocabulary)
        if len(corpus.counts) < 2:
            raise UserError(
                f'The text has only one distinct word, "{corpus.words[0]}". Choose another column or add text.'
            )
        if (frequent := int((corpus.counts >= settings.min_count).sum())) < 2:
            word, occurs = corpus.words[frequent], times(corpus.counts[frequent])
            raise UserError(
                f"{'Only one word' if frequent else 'No word'} reaches the minimum count of {settings.min_count:,}; "
                f'the {"next" if frequent else "most frequent"}, "{word}", occurs {occurs}. '
                "Lower the minimum count or add text."
            )
        if size < 2 and self.vocabulary.too_local.any():
            raise UserError(
                f"Fewer than two words occur in {settings.min_documents:,} of the {corpus.documents:,} documents. "
                "Lower the minimum documents or add text."
            )
        if size < 2:
            raise UserError("Fewer than two words are left without the stop words. Keep them, or add text.")
        if size * settings.dim > MAX_TABLE_NUMBERS:
            raise UserError(
                f"{size:,} words in {settings.dim:,} dimensions pass the limit of {MAX_TABLE_NUMBERS:,} numbers. "
                "Raise the minimum count or lower the dimensions."
            )

    def _check_step(self, settings: Settings) -> None:
        """Refuse here what would fill the memory: on a CPU the system may kill the run without a word."""
        textbook = settings.engine is EngineKind.TEXTBOOK
        batch = min(settings.batch_size, self.corpus.tokens * (2 * settings.window if textbook else 1))
        numbers = batch * rows_per_item(settings) * 64 * -(-settings.dim // 64)  # the fused step pads its rows
        if settings.device is Device.CPU and numbers > MAX_STEP_NUMBERS:
            raise UserError(
                f"One step would hold {numbers:,.0f} numbers, over the limit of {MAX_STEP_NUMBERS:,} on a CPU. "
                "Lower the batch size or the dimensions."
            )

    def _check_pairs(self) -> None:
        pairs, possible = 0.0, False  # expected over the whole run, among the longest documents
        for document in np.argsort(-self.lengths, kind="stable")[: 10 * _DOCUMENTS_TRIED]:
            chances = self.keep_chances[self._stretch(document)]
            pairs += (chances.sum() ** 2 - (chances**2).sum()) * self.settings.epochs
            possible = possible or int(np.count_nonzero(chances)) > 1
            if pairs >= _FEWEST_PAIRS:
                break
        if not possible:
            raise UserError(
                "No document holds two words of the vocabulary, so no word has a context. "
                "Choose a column with running text, or lower the minimum count."
            )
        vocabulary = self.vocabulary
        met = vocabulary.counts @ vocabulary.keep_chances * self.settings.epochs / len(vocabulary)  # by the mean word
        if (pairs < _FEWEST_PAIRS or met < 1) and vocabulary.keep_chances.min() < 1:
            raise UserError(
                f"A subsampling threshold of {self.settings.sample:g} skips nearly all of this text. "
                "Raise the threshold, set it to 0, or add text."
            )


def _stretches(corpus: Corpus) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Their offsets, and each one's original."""
    lengths = np.diff(corpus.offsets)
    counts = np.where(lengths > (corpus.record.longest or corpus.tokens), lengths // _STRETCH, 1)
    firsts, documents = counts.cumsum() - counts, np.repeat(np.arange(corpus.documents), counts)
    within = np.arange(len(documents)) - firsts[documents]
    starts = corpus.offsets[documents] + within * lengths[documents] // counts[documents]
    return np.append(starts, corpus.tokens), firsts[corpus.originals[documents]] + within
