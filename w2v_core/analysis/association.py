"""How words lean between two poles: axes made of word pairs."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from w2v_core.analysis.analogy import parse_sum
from w2v_core.errors import UserError
from w2v_core.vectors.model import Model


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


def axis_of(model: Model, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
    """The unit vector from the pairs' first words to their second."""
    direction = (_unit(model, [second for _, second in pairs]) - _unit(model, [first for first, _ in pairs])).mean(0)
    if (length := np.linalg.norm(direction)) < 1e-6:
        raise UserError("The two ends of an axis are the same. Choose different words for them.")
    return np.asarray(direction / length)


def along_axis(model: Model, pairs: Sequence[tuple[str, str]], words: Sequence[str]) -> NDArray[np.float64]:
    cosines: NDArray[np.float64] = _unit(model, words) @ axis_of(model, pairs)
    return cosines


def _unit(model: Model, words: Sequence[str]) -> NDArray[np.float64]:
    return model.units_of(words).astype(np.float64)
