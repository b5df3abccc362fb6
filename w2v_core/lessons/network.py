"""Word2vec's network, small enough to follow by hand. Every step keeps each number that it worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from w2v_core.errors import UserError
from w2v_core.lessons.examples import Window, tokens_of

CORPUS = "the dog saw a cat\nthe dog chased the cat\nthe cat climbed a tree"
HIDDEN = 3
MOST_WORDS = 14
MOST_TOKENS = 60
_WINDOW = 2

Numbers = NDArray[np.float64]


class Example(NamedTuple):
    given: tuple[str, ...]  # one word for skip-gram, several for CBOW
    target: str


@dataclass(frozen=True, eq=False)
class Network:
    sentences: list[list[str]]
    words: list[str]  # in alphabetical order
    wi: Numbers  # (words, HIDDEN)
    wo: Numbers  # (HIDDEN, words)

    @classmethod
    def of(cls, corpus: str) -> "Network":
        """One sentence on each line. The starting weights are random, but the same each time."""
        sentences = [words for words in map(tokens_of, corpus.splitlines()) if words]
        words, tokens = sorted({word for one in sentences for word in one}), sum(map(len, sentences))
        if len(words) > MOST_WORDS or tokens > MOST_TOKENS:
            raise UserError(
                f"The corpus has {tokens:,} words, {len(words):,} of them different. To be drawn, it may have "
                f"{MOST_TOKENS}, and {MOST_WORDS} different ones. Shorten it."
            )
        if len(words) < 2 or max(map(len, sentences)) < 2:
            raise UserError("The corpus needs a sentence with two different words, so that one can predict the other.")
        wi, wo = np.random.default_rng(1).uniform(-0.5, 0.5, (2, len(words), HIDDEN))
        return cls(sentences, words, wi, wo.T)

    def examples(self, *, cbow: bool) -> list[Example]:
        """All that the corpus holds, with a window of two."""
        found = []
        for words in self.sentences:
            for centre, word in enumerate(words):
                context = tuple(words[at] for at in Window(words, centre, frozenset(), _WINDOW).context)
                found += (
                    [Example(context, word)] * bool(context) if cbow else [Example((word,), one) for one in context]
                )
        return found

    def step(self, example: Example, rate: float, negatives: Sequence[str] | None = None) -> "Step":
        """With the full softmax, or if `negatives` are given, with negative sampling."""
        rows, target = [self.words.index(word) for word in example.given], self.words.index(example.target)
        given = np.bincount(rows, minlength=len(self.words)) / len(rows)  # one-hot, or the mean of several
        wanted = np.eye(len(self.words))[target]
        hidden = given @ self.wi
        scores = hidden @ self.wo
        if negatives is None:
            probabilities = softmax(scores)
            errors = probabilities - wanted
            losses = wanted * (np.logaddexp.reduce(scores) - scores)
        else:
            drawn = np.bincount([self.words.index(word) for word in negatives], minlength=len(self.words))
            probabilities = sigmoid(scores)
            errors = wanted * (probabilities - 1) + drawn * probabilities
            losses = wanted * np.logaddexp(0, -scores) + drawn * np.logaddexp(0, scores)
        to_wi, to_wo = np.outer(given, self.wo @ errors), np.outer(hidden, errors)
        after = replace(self, wi=self.wi - rate * to_wi, wo=self.wo - rate * to_wo)
        return Step(self, after, target, given, hidden, scores, probabilities, errors, losses, to_wi, to_wo)


@dataclass(frozen=True, eq=False)
class Step:
    before: Network
    after: Network
    target: int
    given: Numbers
    hidden: Numbers
    scores: Numbers
    probabilities: Numbers
    errors: Numbers  # the loss's gradient for each score
    losses: Numbers  # each word's part of the loss
    to_wi: Numbers
    to_wo: Numbers

    @property
    def probability(self) -> float:
        return float(self.probabilities[self.target])


def softmax(scores: Numbers) -> Numbers:
    probabilities: Numbers = np.exp(scores - np.logaddexp.reduce(scores))
    return probabilities


def sigmoid(scores: Numbers) -> Numbers:
    return np.exp(-np.logaddexp(0, -scores))


def replay(start: Network, moves: Sequence[tuple[Sequence[Example], float]]) -> list[Network]:
    """The network at the start and after each move: some examples, learned in turn at one rate."""
    networks = [start]
    for examples, rate in moves:
        network = networks[-1]
        for example in examples:
            network = network.step(example, rate).after
        networks.append(network)
    return networks
