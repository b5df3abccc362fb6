"""Joining words that mostly occur together, with gensim's Phrases."""

from collections.abc import Callable, Iterable

from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

# Normalised pointwise mutual information: 1 if two words only occur together, 0 if by chance. gensim's default
# score grows with the corpus, so that no one threshold would suit every file.
_THRESHOLD = 0.6
_FEWEST_OCCURRENCES = 10
_MOST_COUNTED = 10_000_000  # words and pairs; past this gensim forgets the rarest, which bounds its memory


def learn_phrases(documents: Iterable[list[str]]) -> Callable[[list[str]], list[str]]:
    """A function that joins the phrases in a document: `new york` becomes `new_york`."""
    phrases = Phrases(
        documents,
        min_count=_FEWEST_OCCURRENCES,
        threshold=_THRESHOLD,
        scoring="npmi",
        connector_words=ENGLISH_CONNECTOR_WORDS,
        max_vocab_size=_MOST_COUNTED,
    ).freeze()
    return lambda words: list(phrases[words]) if words else []
