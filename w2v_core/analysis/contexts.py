"""Why two words are close: the words that stand near both of them in the corpus."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.concordance import Places, surroundings
from w2v_core.analysis.listing import Listing
from w2v_core.analysis.neighbours import highest
from w2v_core.corpus.corpus import Corpus
from w2v_core.results import Result
from w2v_core.vectors.model import Model

_MOST_OCCURRENCES = 10_000  # of a more frequent word, an even sample is read
_FEW_DOCUMENTS = 2
_MOST_OF_THEM = 0.8


class Occurrences:
    """Where one word stands in a corpus, and what stands within `window` of it."""

    def __init__(self, corpus: Corpus, word: str, window: int) -> None:
        self.word, self.word_id = word, corpus.word_ids[word]
        self.count, self.document_count = int(corpus.counts[self.word_id]), int(corpus.document_counts[self.word_id])
        places = Places.of_word(corpus, self.word_id, _MOST_OCCURRENCES)
        self.positions, self.documents = places.starts, places.documents
        self.sources = corpus.originals[self.documents]  # copies are one source
        self.offsets = np.array([step * sign for step in range(1, window + 1) for sign in (-1, 1)])  # nearest first
        self.windows = surroundings(corpus, places, window)
        self._vocabulary_size = len(corpus.counts)

    @cached_property
    def context_counts(self) -> NDArray[np.intp]:
        return np.bincount(self.windows[self.windows >= 0], minlength=self._vocabulary_size)

    @property
    def sampled(self) -> bool:
        return len(self.positions) < self.count

    def near(self, word_id: int) -> tuple[int, int]:
        """How often a word is in the windows, and in how many documents. For a sample, an estimate and a floor."""
        documents = self.sources[np.flatnonzero(self.windows == word_id) // len(self.offsets)]
        return round(len(documents) * self.count / len(self.positions)), len(np.unique(documents))

    @property
    def rests_on_few(self) -> bool:
        """Nearly all that was learned of the word comes from one or two documents."""
        most = np.sort(np.unique(self.sources, return_counts=True)[1])[-_FEW_DOCUMENTS:].sum()
        return bool(most >= _MOST_OF_THEM * len(self.documents))


class Context(Result):
    word: str
    counts: tuple[int, int]  # near the first word, and near the second
    documents: tuple[int, int]  # in which it is so
    rests_on_few: bool


class Prediction(Result):
    word: str
    probability: float  # that a pair with it is a true one and not noise


def shared_contexts(corpus: Corpus, pair: tuple[Occurrences, Occurrences], k: int = 10) -> list[Context]:
    """Those that are both common and telling near each of the two: by the lesser of p log(p / p in the corpus)."""
    candidates = np.flatnonzero(np.minimum(pair[0].context_counts, pair[1].context_counts))
    shares = np.array([one.context_counts[candidates] / max(1, one.context_counts.sum()) for one in pair])
    scores = (shares * np.log(shares * corpus.tokens / corpus.counts[candidates])).min(0)
    contexts = []
    for word_id in candidates[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]].tolist():
        word = corpus.words[word_id]
        if word.lower() not in corpus.stop_words and word not in (pair[0].word, pair[1].word):
            (a, in_a), (b, in_b) = (one.near(word_id) for one in pair)
            few = min(in_a, in_b) <= _FEW_DOCUMENTS
            contexts.append(Context(word=word, counts=(a, b), documents=(in_a, in_b), rests_on_few=few))
            if len(contexts) == k:
                break
    return contexts


def predicted_contexts(model: Model, word: str, k: int = 10) -> list[Prediction]:
    """What the model itself expects near a word: the sigmoid of its input vector times each output vector."""
    assert model.outputs is not None
    row, listing = model.rows[word], Listing()
    scores = model.outputs @ (model[word] if model.inputs is None else model.inputs[row])
    listing.hide(model, scores, listing.floor(model, [row], k))[row] = -np.inf
    return [
        Prediction(word=model.words[at], probability=float(0.5 + np.tanh(scores[at] / 2) / 2))
        for at in highest(scores, k)
    ]
