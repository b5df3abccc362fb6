"""From a sentence to training examples, with the trainer's own cleaning and chances."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.settings import Cleaning, Tokens
from w2v_core.corpus.table import Table
from w2v_core.corpus.vocabulary import Vocabulary
from w2v_core.corpus.words.languages import ENGLISH
from w2v_core.corpus.words.rules import NUMBERS, rules_for
from w2v_core.errors import UserError

FOX = "the quick brown fox jumped over the lazy dog"
MOST_WORDS = 30


@dataclass(frozen=True)
class Window:
    words: list[str]
    centre: int
    skipped: frozenset[int]  # by subsampling
    size: int

    @property
    def context(self) -> list[int]:
        """Skipped words are gone before the window is laid, so it reaches past them."""
        if self.centre in self.skipped:
            return []
        kept = [at for at in range(len(self.words)) if at not in self.skipped]
        middle = kept.index(self.centre)
        return kept[max(0, middle - self.size) : middle] + kept[middle + 1 : middle + 1 + self.size]


def tokens_of(text: str) -> list[str]:
    return rules_for(NUMBERS[Tokens.WORDS], Cleaning(language=ENGLISH)).words_of(text)


def sentence_of(text: str) -> list[str]:
    words = tokens_of(text)
    if not 2 <= len(words) <= MOST_WORDS:
        raise UserError(f"The sentence needs 2 to {MOST_WORDS} words, and it has {len(words):,}.")
    return words


def corpus_sentence(table: Table, corpus: Corpus, random: np.random.Generator) -> str:
    for row in random.choice(corpus.rows, 50):
        sentences = re.split(r"(?<=[.!?])\s+|\n", table.row(int(row))[corpus.column][:20_000])
        if fitting := [one for one in sentences if 6 <= len(one.split()) <= 14 and len(tokens_of(one)) >= 2]:
            return " ".join(fitting[random.integers(len(fitting))].split())
    raise UserError("This text has no sentence of 6 to 14 words. Type one instead.")


def keep_chances(vocabulary: Vocabulary, words: list[str]) -> list[float]:
    """A word that the corpus lacks is taken for a rare one, and kept."""
    chances = dict(zip(vocabulary.words, vocabulary.keep_chances.tolist(), strict=True))
    return [chances.get(word, 1.0) for word in words]


def noise_chances(counts: NDArray[np.int64], exponent: float) -> NDArray[np.float64]:
    weights = counts.astype(np.float64) ** exponent
    chances: NDArray[np.float64] = weights / weights.sum()
    return chances
