"""How words lean between two poles: axes made of word pairs, and the Word Embedding Association Test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.analogy import parse_sum
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model

PERMUTATIONS = 20_000  # all 12,870 of two lists of eight; for longer lists, this many at random


@dataclass(frozen=True)
class Weat:
    effect_size: float
    p_value: float
    exact: bool  # every split of the target words was tried
    leanings: tuple[NDArray[np.float64], NDArray[np.float64]]  # each target word's, towards the first attribute


def parse_pairs(text: str, known: Callable[[str], bool]) -> list[tuple[str, str]]:
    """`he - she, man - woman`"""
    pairs = []
    for part in filter(str.strip, text.replace(";", ",").split(",")):
        spaced = part.replace("-", " - ") if part.count("-") == 1 else part  # GloVe knows "he-she" as a word
        terms = parse_sum(spaced, known) if part.strip(" -+") == part.strip() else []
        if [term.sign for term in terms] != [1, -1]:
            raise UserError(f'"{part.strip()}" is not a pair. Write an axis as in "he - she, man - woman".')
        pairs.append((terms[0].word, terms[1].word))
    if not pairs:
        raise UserError('An axis needs a pair of words, as in "he - she".')
    return pairs


def along_axis(model: Model, pairs: Sequence[tuple[str, str]], words: Sequence[str]) -> NDArray[np.float64]:
    """Each word's cosine with the direction from the pairs' first words to their second."""
    direction = (_unit(model, [second for _, second in pairs]) - _unit(model, [first for first, _ in pairs])).mean(0)
    if (length := np.linalg.norm(direction)) < 1e-6:
        raise UserError("The two ends of an axis are the same. Choose different words for them.")
    cosines: NDArray[np.float64] = _unit(model, words) @ (direction / length)
    return cosines


def weat(model: Model, targets: Sequence[Sequence[str]], attributes: Sequence[Sequence[str]]) -> Weat:
    """As Caliskan, Bryson and Narayanan (2017) define it, with the sample standard deviation and a one-sided p."""
    from scipy.stats import permutation_test

    for first, second in (targets, attributes):
        if both := {word.lower() for word in first} & {word.lower() for word in second}:
            raise UserError(f'"{min(both)}" is on both of two lists that are set against each other. Take it off one.')
    if min(map(len, targets)) < 2 or min(map(len, attributes)) < 1:
        raise UserError(
            f'"{model.name}" has too few of these words. The test needs two from each target list '
            "and one from each attribute list. Put commas between a list's words."
        )
    poles = _unit(model, attributes[0]).mean(0) - _unit(model, attributes[1]).mean(0)
    x, y = (_unit(model, words) @ poles for words in targets)
    if (spread := np.concatenate([x, y]).std(ddof=1)) < 1e-9:
        raise UserError("Every target word leans alike, so there is nothing to test. Check that the lists differ.")
    test = permutation_test(
        (x, y),
        lambda first, second, axis: first.mean(axis) - second.mean(axis),
        n_resamples=PERMUTATIONS,
        alternative="greater",
        rng=0,
    )
    exact = comb(len(x) + len(y), len(x)) <= PERMUTATIONS
    return Weat(float((x.mean() - y.mean()) / spread), float(test.pvalue), exact, (x, y))


def _unit(model: Model, words: Sequence[str]) -> NDArray[np.float64]:
    return model.units_of(words).astype(np.float64)
